import pytest

from domain.creation import Plan, Setup, first_event
from domain.dealing.shuffle import deal_from_seed
from domain.events import Occupant
from tests.support.stacked import finish_deal, hands_with, refusal, rules_of
from tests.support.tables import Table

SUITED = hands_with(rules_of(), "C", "D", "H", "S")


def fault(variant="spades", **details):
    (only,) = refusal(Table, variant, **details).faults
    return only


def test_with_only_a_variant_the_creator_sits_first_against_normal_bots():
    created = first_event(Plan("black_maria", "ann"), "seed")
    assert created.seats == (Occupant("human", "ann"), *[Occupant("bot", level="normal")] * 2)
    assert (created.visibility, created.practice, created.scores, created.bags) == (
        "private",
        False,
        (0, 0, 0),
        (),
    )


def test_only_a_public_game_has_a_clock_unless_asked():
    plans = {}, {"visibility": "public"}, {"visibility": "public", "turn_seconds": 0}, {"turn_seconds": 9}
    assert [Table(**plan).game.created.turn_seconds for plan in plans] == [0, 60, 0, 9]


@pytest.mark.parametrize(
    ("variant", "players", "wanted"),
    [("spades", 3, "4"), ("hearts", 7, "3 to 6"), ("black_maria", 2, "3 to 6"), ("dirty_lady", 7, "3 to 6")],
)
def test_the_number_of_seats_must_suit_the_game(variant, players, wanted):
    found = fault(variant, players=players)
    assert (found.pointer, found.detail) == ("/seats", f"This game is for {wanted} players, not {players}.")


def test_a_player_holds_at_most_one_seat():
    assert fault(seats=tuple(Occupant("human", name) for name in "abac")).pointer == "/seats/2"


@pytest.mark.parametrize(
    "setup",
    [Setup(seed=""), Setup(dealer=0), Setup(deals=(SUITED,)), Setup(scores=(0, 0)), Setup(bags=(0, 0))],
)
def test_any_part_of_a_setup_makes_a_practice_game(setup):
    assert Table(setup=setup).game.created.practice


def test_preset_deals_come_first_and_later_ones_are_shuffled():
    backwards = tuple(hand[::-1] for hand in SUITED)
    table = Table(setup=Setup(dealer=0, deals=(backwards, SUITED[::-1])))
    assert (table.game.deal.dealer, table.game.deal.hands) == (0, SUITED)
    finish_deal(table)
    assert table.game.deal.hands == SUITED[::-1]
    finish_deal(table)
    shuffled, _ = deal_from_seed(table.game.rules, "seed", deal=3, dealer=2)
    assert list(map(set, table.game.deal.hands)) == list(map(set, shuffled))


def test_tables_with_one_supplied_seed_get_the_same_cards():
    first, second = (Table(seed=own, setup=Setup(seed="club night")) for own in "ab")
    assert first.game.deal == second.game.deal != Table(seed="a").game.deal


def swapped_in(card):
    return ((card, *SUITED[0][1:]), *SUITED[1:])


@pytest.mark.parametrize(
    ("setup", "pointer", "words"),
    [
        (Setup(seed="\ud83c"), "/setup/seed", "UTF-8"),
        (Setup(dealer=4), "/setup/dealer", "0 to 3"),
        (Setup(dealer=-1), "/setup/dealer", "0 to 3"),
        (Setup(scores=(1, 2, 3, 4)), "/setup/scores", "Expected 2 scores"),
        (Setup(scores=()), "/setup/scores", "Expected 2 scores"),
        (Setup(bags=(1,)), "/setup/bags", "Expected 2 counts"),
        (Setup(bags=(10, 0)), "/setup/bags", "0 to 9"),
        (Setup(bags=(0, -1)), "/setup/bags", "0 to 9"),
        (Setup(deals=(SUITED[:3],)), "/setup/deals/0", "Expected 4 hands"),
        (
            Setup(deals=(SUITED, swapped_in("AS"))),
            "/setup/deals/1",
            "more than once: AS (seat 0 and seat 3); missing: 2C",
        ),
        (Setup(deals=(swapped_in("BJ"),)), "/setup/deals/0", "not in this game's pack: BJ"),
        (Setup(deals=((SUITED[0][1:], (*SUITED[1], "2C"), *SUITED[2:]),)), "/setup/deals/0", "seat 0 has 12"),
        (Setup(deals=(SUITED,) * 101), "/setup/deals", "at most 100"),
    ],
)
def test_a_bad_setup_is_pointed_at(setup, pointer, words):
    found = fault(setup=setup)
    assert found.pointer == pointer
    assert words in found.detail


def test_a_setup_is_judged_by_the_games_own_options():
    assert "missing: LJ BJ" in fault(options={"jokers": "high"}, setup=Setup(deals=(SUITED,))).detail
    assert "Expected 4" in fault(options={"partners": False}, setup=Setup(scores=(0, 0))).detail
    assert "no bags" in fault("hearts", setup=Setup(bags=(0, 0, 0, 0))).detail
    assert Table(options={"bag_limit": 0}, setup=Setup(bags=(30, 0))).game.bags == (30, 0)


def test_all_the_faults_of_a_setup_are_reported_at_once():
    refused = refusal(Table, setup=Setup(dealer=9, scores=(1,)))
    assert [found.pointer for found in refused.faults] == ["/setup/dealer", "/setup/scores"]
    assert (refused.code, refused.detail) == (
        "invalid_request",
        "/setup/dealer: Expected a seat from 0 to 3. (and 1 more)",
    )
