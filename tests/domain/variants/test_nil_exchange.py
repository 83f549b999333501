import pytest

from domain.creation import Setup
from domain.moves import Blind, Pass
from domain.timing.schedule import Due, deadline, next_due
from domain.visibility import shown_event, view
from domain.visibility.whose_turn import newly_expected
from tests.support.stacked import bid, choice, first_move, refusal, stacked, types
from tests.support.tables import Table


def suit_each(**options):
    """Seat 0 holds the clubs and bids first, and its partner holds the hearts."""
    return stacked("spades", "C", "D", "H", "S", **{"nil_exchange": 2} | options)


def passers(table):
    """Who passes, in order, before the first card is led."""
    seats = []
    while choice(table).type == "pass":
        (seat,) = table.game.to_move
        assert types(table.move(seat, first_move(table, seat))) == ["cards_passed", "passes_exchanged"]
        seats.append(seat)
    assert (table.game.to_move, set(map(len, table.game.deal.hands))) == ((table.game.deal.leader,), {13})
    return seats


@pytest.mark.parametrize(
    ("bids", "order"),
    [
        ((3, 3, 3, 3), []),
        ((0, 3, 3, 3), [0, 2]),
        ((3, 3, 0, 3), [2, 0]),
        ((3, 0, 0, 3), [1, 3, 2, 0]),
        ((0, 3, 0, 3), [0, 2]),
        ((0, 0, 0, 0), [0, 2, 1, 3]),
    ],
)
def test_nils_exchange_in_the_order_of_their_bids_and_two_partners_only_once(bids, order):
    assert passers(bid(suit_each(), *bids)) == order


def test_the_order_begins_on_the_dealers_left():
    table = bid(Table(options={"nil_exchange": 1}, setup=Setup(dealer=1)), 3, 0, 0, 3)
    assert (passers(table), table.game.to_move) == ([3, 1, 0, 2], (2,))


def test_by_default_there_is_no_exchange():
    assert passers(bid(suit_each(nil_exchange=0), 0, 3, 3, 3)) == []


@pytest.mark.parametrize("count", [1, 4])
def test_each_leg_is_of_as_many_cards_as_the_option_says(count):
    table = bid(suit_each(nil_exchange=count), 0, 3, 3, 3)
    for seat in (0, 2):
        assert refusal(table.move, seat, Pass(choice(table).cards[:2])).rule == "wrong_pass_count"
        table.move(seat, Pass(choice(table).cards[:count]))


@pytest.mark.parametrize(("which", "order"), [("any", [0, 2, 1, 3]), ("blind", [1, 3])])
def test_the_exchange_may_be_only_for_a_blind_nil_whose_bidder_then_sees_the_hand(which, order):
    table = bid(suit_each(scores=(100, 0), blind_nil=True, nil_exchange_for=which), 0)
    table.move(1, Blind(True))
    bid(table, 3).move(3, Blind(False))
    assert len(view(bid(table, 3).game, "game", "p1", {})["hand"]) == 13
    assert passers(table) == order


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"partners": False}, "partners"),
        ({"nil_exchange_for": "blind"}, "blind_nil"),
        ({"nil_exchange": 5}, "0 to 4"),
    ],
)
def test_what_the_options_need(options, words):
    assert words in refusal(Table, options={"nil_exchange": 2} | options).detail


def test_what_each_seat_is_shown_at_each_leg_and_a_card_may_go_back():
    table = bid(suit_each(), 0, 3, 3, 3)

    def views():
        seen = (view(table.game, "game", f"p{seat}", {}) for seat in range(4))
        return [(len(own["hand"]), own["pass_to"], own["passed"], own["received"]) for own in seen]

    def told(recorded):
        return [shown_event(recorded, seat, table.game.rules).get("cards") for seat in (0, 1, 2, 3, None)]

    out, back, other = ["KC", "AC"], ["AC", "2H"], (13, None, [], [])
    assert views() == [(13, 2, [], []), other, (13, 0, [], []), other]
    assert refusal(table.move, 2, Pass(("2H", "3H"))).code == "not_your_turn"
    table.move(0, Pass(("AC", "KC")))
    assert list(map(told, table.log[-2:])) == [[out, None, None, None, None], [[], [], out, [], None]]
    assert views() == [(11, 2, out, []), other, (15, 0, [], out), other]
    table.move(2, Pass(("2H", "AC")))
    assert list(map(told, table.log[-2:])) == [[None, None, back, None, None], [back, [], [], [], None]]
    assert views() == [(13, 2, out, back), other, (13, 0, back, out), other]
    hands = table.game.deal.hands
    assert ({"AC", "2H"} <= set(hands[0]), "KC" in hands[2], choice(table).type) == (True, True, "play")


def test_each_leg_is_a_turn_with_a_clock_of_its_own():
    table = bid(Table(options={"nil_exchange": 2}, setup=Setup(dealer=3), turn_seconds=30), 0, 3, 3, 3)
    for seat, following in ((0, "p2"), (2, "p0")):
        assert next_due(table.game) == Due(table.now + 30_000, "clock", seat)
        before, table.now = table.game, deadline(table.game)
        events = table.move(seat, first_move(table, seat), by="clock")
        assert newly_expected(before, table.game, events) == [following]
    assert deadline(table.game) == table.now + 30_000
