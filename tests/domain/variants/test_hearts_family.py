import pytest

from domain.cards import RANKS
from domain.deal import Trick
from domain.moves import Pass, Play
from tests.support.stacked import choice, finish_deal, first_move, play, refusal, rules_of, stacked, types
from tests.support.tables import Table

HEARTS = [rank + "H" for rank in RANKS]


def points(rules, *taken):
    """What each seat scores for taking these cards."""
    tricks = [Trick(0, tuple(cards), seat) for seat, cards in enumerate(taken)]
    lines = rules.lines_for(tricks, [0] * rules.sides, 1)
    return [sum(line.points for line in lines if line.side == side) for side in range(rules.sides)]


@pytest.mark.parametrize("variant", ["black_maria", "dirty_lady"])
@pytest.mark.parametrize(("players", "cards"), [(3, 17), (4, 13), (5, 10), (6, 8)])
def test_the_hands_are_even_and_everyone_deals_twice(variant, players, cards):
    game = Table(variant, players).game
    assert [len(hand) for hand in game.deal.hands] == [cards] * players
    assert game.created.options["deals"] == 2 * players


def test_black_maria_charges_for_hearts_and_the_three_top_spades():
    assert points(rules_of("black_maria"), ["QS", "KS", *HEARTS[:4]], ["AS"], HEARTS[4:]) == [27, 7, 9]


def test_dirty_lady_charges_more_for_the_high_hearts():
    taken = ["QS", "AS", "KS"], ["AH"], ["KH"], ["QH"], ["JH", *HEARTS[:9]]
    assert points(rules_of("dirty_lady", 5), *taken) == [13, 5, 4, 3, 11]


def test_hearts_charges_for_hearts_and_the_queen_of_spades():
    assert points(rules_of("hearts"), ["QS"], ["AS", "KS", "JD"], HEARTS[:3], HEARTS[3:]) == [13, 0, 3, 10]


@pytest.mark.parametrize(
    ("variant", "players", "options", "scores"),
    [
        ("black_maria", 3, {}, [43, 0, 0]),
        ("black_maria", 3, {"moon": "subtract"}, [-43, 0, 0]),
        ("black_maria", 3, {"moon": "add"}, [0, 43, 43]),
        ("black_maria", 6, {"moon": "subtract"}, [-42, 0, 0, 0, 0, 0]),
        ("dirty_lady", 3, {}, [-36, 0, 0]),
        ("dirty_lady", 6, {}, [-35, 0, 0, 0, 0, 0]),
        ("hearts", 4, {}, [0, 26, 26, 26]),
        ("hearts", 4, {"moon": "off"}, [26, 0, 0, 0]),
    ],
    ids=str,
)
def test_taking_every_penalty_card_scores_by_the_moon_option(variant, players, options, scores):
    rules = rules_of(variant, players, **options)
    assert points(rules, rules.pack) == scores


def test_all_the_hearts_and_the_queen_are_no_moon_in_black_maria():
    assert points(rules_of("black_maria", moon="subtract"), [*HEARTS, "QS"], ["AS", "KS"]) == [26, 17, 0]


def test_the_jack_of_diamonds_scores_minus_ten_apart_from_the_moon():
    rules = rules_of("hearts", jack_of_diamonds=True)
    assert points(rules, HEARTS, ["QS", "JD"]) == [13, 3, 0, 0]
    assert points(rules, [*HEARTS, "QS"], ["JD"]) == [0, 16, 26, 26]
    assert points(rules, [*HEARTS, "QS", "JD"]) == [-10, 26, 26, 26]


def test_a_moon_played_out_is_recorded_as_one():
    scored = finish_deal(stacked("hearts", "C", "D", "H", "S", pass_direction="none", jack_of_diamonds=True))
    assert [(line.seat, line.reason, line.points) for line in scored.lines] == [
        *((seat, "moon", 26) for seat in (1, 2, 3)),
        (0, "jack_of_diamonds", -10),
    ]
    assert (scored.bids, scored.bags, scored.tricks) == ((), (), (13, 0, 0, 0))


def test_discards_never_win_a_trick():
    table = stacked("black_maria", "5D", "AC -D", "KS -D", "D", players=4, pass_direction="none")
    assert play(table, "5D AC KS 2D").game.to_move == (0,)


@pytest.mark.parametrize(
    ("variant", "players", "options", "offsets"),
    [
        ("black_maria", 3, {}, [2, 2, 2, 2, 2]),
        ("dirty_lady", 3, {}, [1, 1, 1, 1, 1]),
        ("hearts", 4, {}, [1, 3, 2, 0, 1]),
        ("hearts", 4, {"pass_direction": "none"}, [0, 0, 0, 0, 0]),
        ("black_maria", 3, {"pass_direction": "rotate"}, [1, 2, 0, 1, 2]),
        ("black_maria", 5, {"pass_direction": "rotate"}, [1, 4, 0, 1, 4]),
        ("black_maria", 6, {"pass_direction": "rotate"}, [1, 5, 3, 0, 1]),
    ],
    ids=str,
)
def test_the_pass_goes_so_many_seats_to_the_left_deal_by_deal(variant, players, options, offsets):
    assert [rules_of(variant, players, **options).plan(deal).pass_offset for deal in range(1, 6)] == offsets


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_players_pass_in_any_order_and_the_cards_arrive_when_all_have(count):
    table = stacked("black_maria", pass_count=count)
    passes = {seat: first_move(table, seat) for seat in (2, 0, 1)}
    assert types(table.move(2, passes[2]) + table.move(0, passes[0])) == ["cards_passed"] * 2
    assert [len(hand) for hand in table.game.deal.hands] == [17 - count, 17, 17 - count]
    assert refusal(table.move, 0, first_move(table, 1)).code == "not_your_turn"
    assert types(table.move(1, passes[1])) == ["cards_passed", "passes_exchanged"]
    for seat, right in ((0, 2), (1, 0), (2, 1)):
        assert set(passes[seat].cards) <= set(table.game.deal.hands[right])
    assert (table.game.to_move, len(choice(table).cards)) == ((0,), 17)


def test_the_queen_of_spades_may_not_be_passed_in_dirty_lady_alone():
    move, table = Pass(("QS", "AS", "KS")), stacked("dirty_lady", "QS AS KS")
    assert refusal(table.move, 0, move).rule == "card_not_passable"
    assert "QS" not in choice(table).cards
    for variant in ("black_maria", "hearts"):
        assert types(stacked(variant, "QS AS KS").move(0, move)) == ["cards_passed"]


def test_whoever_holds_the_two_of_clubs_after_the_pass_must_lead_it():
    table = stacked("hearts", "", "2C 3C 4C")
    for seat in range(4):
        table.move(seat, first_move(table, seat))
    assert (table.game.to_move, choice(table).cards) == ((2,), ("2C",))
    assert refusal(table.move, 2, Play("3C")).rule == "must_lead_card"


def test_the_fourth_deal_of_hearts_has_no_pass():
    table = Table("hearts")
    for _ in range(3):
        finish_deal(table)
    assert (table.game.deal.number, table.game.deal.phase, choice(table).cards) == (4, "playing", ("2C",))
    assert "2C" in table.game.deal.hands[table.game.to_move[0]]


def test_no_penalty_card_is_discarded_on_the_first_trick():
    hands = "2C AC", "QS AH JD -C", "3C 5C", "4C 6C"
    table = play(stacked("hearts", *hands, pass_direction="none", jack_of_diamonds=True), "2C")
    assert {refusal(table.move, 1, Play(card)).rule for card in ("QS", "AH")} == {"no_points_on_first_trick"}
    assert {"QS", "AH"} <= set(choice(play(table, "JD 3C 4C 6C AC")).cards)

    table = play(stacked("hearts", *hands, pass_direction="none", first_trick_points=True), "2C")
    assert len(choice(table).cards) == 13


def test_a_hand_of_nothing_but_penalty_cards_may_discard_any_on_the_first_trick():
    table = stacked("hearts", "2C", " ".join(["QS", *HEARTS[1:]]), pass_direction="none")
    assert len(choice(play(table, "2C")).cards) == 13


def test_only_a_heart_breaks_hearts():
    hands = "AC KC AH", "QS 2H -C", "3C 4C", "5C 6C"
    table = stacked("black_maria", *hands, players=4, pass_direction="none", must_break=True)
    play(table, "AC QS 3C 5C")
    assert refusal(table.move, 0, Play("AH")).rule == "suit_not_broken"
    assert "AH" in choice(play(table, "KC 2H 4C 6C")).cards


def test_a_leader_with_only_hearts_may_lead_one():
    assert (
        len(choice(stacked("dirty_lady", "H", players=4, pass_direction="none", must_break=True)).cards) == 13
    )


@pytest.mark.parametrize(
    ("variant", "options", "scores", "deals", "winners"),
    [
        ("hearts", {}, (99, 20, 30, 40), 9, ()),
        ("hearts", {}, (100, 20, 30, 40), 9, (1,)),
        ("hearts", {}, (100, 20, 30, 20), 9, (1, 3)),
        ("hearts", {"target": 0}, (900, 20, 30, 20), 99, ()),
        ("black_maria", {}, (200, 10, 5), 5, ()),
        ("black_maria", {}, (200, 10, 5), 6, (2,)),
        ("dirty_lady", {"target": 50}, (50, -36, 5), 2, (1,)),
    ],
    ids=str,
)
def test_the_lowest_score_wins_at_the_target_or_the_last_deal(variant, options, scores, deals, winners):
    assert rules_of(variant, **options).winners(scores, deals) == winners
