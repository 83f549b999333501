"""Positions in which the score of the game decides the move."""

import random

import pytest

from domain.frozen import replace
from domain.moves import NIL, Blind, Play
from tests.workers.bots.positions import ending, recorded, set_table, to_move
from workers.bots import choose

pytestmark = pytest.mark.slow


THREE_TRICKS = "AS 8S 4S AH 7H 5H 3H AD 8D 4D 9C 6C 3C"


def move(known, level="normal", **changes):
    return choose(level, replace(known, **changes), random.Random(1))


def last_bid(hand, bids, scores, **details):
    return move(to_move(set_table("spades", ["", "", "", hand], bids, scores=scores, **details))).bid


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_the_last_bid_is_enough_to_win(level):
    assert move(recorded("last_bid_must_reach_the_target"), level).bid >= 4


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_a_won_game_is_not_risked_on_a_high_bid(level):
    assert 1 <= move(recorded("won_game_needs_no_risk"), level).bid <= 4


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_the_last_chance_to_stop_a_moon_is_taken(level):
    assert move(recorded("last_chance_to_stop_a_moon"), level) == Play("AD")


@pytest.mark.parametrize(
    ("scores", "options", "bid"),
    [
        ((0, 0), {}, 3),
        ((15, 0), {"deals": 1}, 4),
        ((25, 0), {"deals": 1}, 5),
        ((170, 155), {"target": 200}, 4),
    ],
)
def test_the_last_bid_stretches_as_far_as_the_end_of_any_game_needs(scores, options, bid):
    assert last_bid(THREE_TRICKS, "3 3 2", scores, options=options) == bid


def test_a_player_alone_also_bids_enough_to_win():
    assert last_bid(THREE_TRICKS, "3 3 2", (475, 0, 0, 470), options={"partners": False}) == 4


def test_a_won_game_is_not_risked_on_a_nil():
    hand = "2S 9S 2H 3H 5H 7H 2D 4D 6D 2C 3C 5C 8C"
    assert last_bid(hand, "3 4 3", (0, 0)) == NIL
    assert last_bid("2S 3S QS 2H 3H 5H AD 4D 6D 2D 3C 5C 8C", "3 3 3", (300, 480)) == 1


def test_a_doubtful_nil_is_bid_when_nothing_else_can_win():
    hand = "JS 8S 9H 6H 3H KD 7D 5D 4D 3D KC TC 6C"
    assert last_bid(hand, "2 4 3", (0, 0)) != NIL
    assert last_bid(hand, "2 4 3", (480, 410)) == NIL


def contracts_made(scores, bags=(0, 0), bids=(3, 3, 2, 3), won=(3, 3, 2, 3), **options):
    """Seat 3 is last to the twelfth trick, which it can take with the ace or leave to seat 0."""
    return ending("spades", "AH 2H", "KH 3H 4H", scores, won=won, bids=bids, bags=bags, options=options)


def test_a_bag_is_taken_if_it_wins_the_game():
    assert move(contracts_made((0, 0))) == Play("2H")
    assert move(contracts_made((450, 440))) == Play("AH")


def test_a_set_is_not_tried_for_if_its_bags_would_lose_a_won_game():
    details = {"bags": (0, 9), "bids": (3, 3, 3, 3)}
    assert move(contracts_made((0, 0), **details)) == Play("AH")
    assert move(contracts_made((380, 445), **details)) == Play("2H")


def test_a_nil_is_not_attacked_at_the_risk_of_a_contract_that_wins_the_game():
    hands = ["3H", "4H", "9H", "KH 2H 3S 4S 5S 2D 3D 4D 5D 2C 3C 4C 5C"]
    table = set_table("spades", hands, "4 4 0 1 3H 4H 9H", scores=(100, 470))
    assert move(to_move(table)) == Play("KH")


@pytest.mark.parametrize("variant", ["hearts", "black_maria", "dirty_lady"])
@pytest.mark.parametrize(
    ("scores", "ends"), [((90, 20, 50, 60), False), ((90, 60, 50, 20), True), ((9, 2, 5, 6), True)]
)
def test_the_queen_ends_a_game_only_if_that_does_not_lose_it(variant, scores, ends):
    known = ending(variant, "QS 3D 4D", "AC 3C 4C", scores, options={"target": 100, "moon": "off"})
    assert (move(known) == Play("QS")) == ends


def test_a_heart_is_taken_to_keep_a_lost_game_going():
    def card(scores):
        return move(ending("hearts", "AC 2C 3D", "KC 3C 4H", scores, options={"moon": "off"}))

    assert card((50, 20, 50, 60)) == Play("2C")
    assert card((99, 20, 50, 60)) == Play("AC")


@pytest.mark.parametrize(
    ("hand", "trick", "card"),
    [
        ("AC 2C", "KC QS 3C", "AC"),  # The last penalty is on the table.
        ("QS 2S", "AS 3S 4S", "2S"),  # The last penalty is not played under the shooter's ace.
        ("QS 2D", "3C AC 4C", "QS"),  # It is given to anyone else.
    ],
)
def test_a_moon_is_not_handed_over(hand, trick, card):
    hearts = " ".join(rank + "H" for rank in "23456789TJQKA")
    assert move(ending("hearts", hand, trick, (0, 0, 0, 0), taken={0: hearts})) == Play(card)


def test_a_moon_is_not_shot_if_it_would_end_the_game_with_another_seat_ahead():
    def card(scores, **options):
        taken = {3: "QS 2H 3H 4H 5H 6H 7H 8H 9H TH JH"}
        return move(ending("hearts", "AH KH 2C", "", scores, taken=taken, out="QH AC KC QC", options=options))

    assert card((50, 20, 50, 30)) in (Play("AH"), Play("KH"))
    assert card((80, 20, 50, 60)) == card((74, 20, 50, 60)) == Play("2C")
    assert card((80, 20, 50, 60), moon="best") in (Play("AH"), Play("KH"))
    assert card((74, 20, 50, 60), exact_target=True) in (Play("AH"), Play("KH"))


def test_the_last_heart_is_led_to_stop_a_moon():
    rest = "QS " + " ".join(rank + "H" for rank in "23456789TJQK")
    assert move(ending("hearts", "AH 2C 3D", "", (0, 0, 0, 0), taken={0: rest})) == Play("AH")


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_a_bot_that_plays_for_its_lead_takes_no_notice_of_the_score(level):
    for scores in ((25, 0), (0, 90), (150, 0)):
        known = to_move(set_table("spades", ["", "", "", THREE_TRICKS], "3 3 2", {"deals": 1}, scores))
        assert move(known, level, for_lead=True) == move(known, level, for_lead=True, scores=(0, 0))
    table = set_table("spades", [""] * 4, options={"blind_nil": True, "deals": 1}, scores=(0, 150))
    assert move(to_move(table), level, for_lead=True) == Blind(False)


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_a_board_is_bid_for_points_where_a_game_of_one_deal_is_bid_to_win(level):
    known = to_move(
        set_table("spades", ["", "", "", "AS KS QS JS 9S AH KH 5H AD KD 4D AC 3C"], "1 1 1", {"deals": 1})
    )
    assert move(known, level).bid < move(known, level, for_lead=True).bid
