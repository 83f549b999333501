"""Positions in which any other move would look foolish."""

import random

import pytest

from domain.moves import Bid, Blind, Play
from tests.workers.bots.positions import set_table, to_move
from workers.bots import choose

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("level", ["normal", "strong"])]


def move(level, *table, **details):
    return choose(level, to_move(set_table(*table, **details)), random.Random(1))


def test_a_hand_of_low_cards_bids_nil(level):
    assert move(level, "spades", ["2S 3S 2H 3H 5H 7H 2D 4D 6D 2C 3C 5C 8C", "", "", ""]) == Bid(0)


def test_the_ace_of_trumps_never_bids_nil(level):
    assert move(level, "spades", ["AS 3S 2H 3H 5H 7H 2D 4D 6D 2C 3C 5C 8C", "", "", ""]) in (Bid(1), Bid(2))


def test_jokers_are_counted_as_tricks(level):
    hands = ["BJ LJ 2D 2S 3H 5H 7H 3D 4D 6D 3C 5C 8C", "", "", ""]
    assert move(level, "spades", hands, options={"jokers": "deuces"}) == Bid(4)


def test_a_trump_that_guards_an_honour_is_not_also_counted_as_a_ruff(level):
    assert move(level, "spades", ["QS JS 8S 7S 5S 8H 6H 5H AD 9D 4D QC 9C", "", "", ""]) in (Bid(3), Bid(4))


def test_long_trumps_are_worth_less_when_jokers_add_to_the_suit(level):
    hands = ["KS QS TS 9S 7S 6S 3S 3H 9D 6D 3D TC 3C", "", "", ""]
    assert move(level, "spades", hands, options={"jokers": "deuces"}) in (Bid(3), Bid(4))


def test_a_side_that_is_only_a_little_behind_looks_at_its_cards(level):
    assert move(level, "spades", [""] * 4, options={"blind_nil": True}, scores=(0, 100)) == Blind(False)


@pytest.mark.parametrize("scores", [(0, 0), (450, 300)])
def test_a_side_that_is_not_behind_declines_a_blind_nil_that_is_always_offered(level, scores):
    options = {"blind_nil": True, "blind_nil_deficit": 0}
    assert move(level, "spades", [""] * 4, options=options, scores=scores) == Blind(False)


def test_blind_nil_is_tried_when_nothing_else_can_win(level):
    """A blind nil made can close 150 points. Much further behind, the others would have to be set as well."""
    options = {"blind_nil": True, "deals": 1}
    assert move(level, "spades", [""] * 4, options=options, scores=(0, 150)) == Blind(True)


def test_a_nil_bidder_plays_the_highest_card_that_loses(level):
    hands = ["QH", "KH JH 2H 3S 2D 3D 4D 5D 6D 2C 3C 4C 5C", "", ""]
    assert move(level, "spades", hands, "4 0 4 4 QH") == Play("JH")


def test_a_partners_nil_is_covered(level):
    hands = ["3H", "9H", "4H", "KH 2H 3S 4S 5S 2D 3D 4D 5D 2C 3C 4C 5C"]
    assert move(level, "spades", hands, "4 0 4 2 3H 9H 4H") == Play("KH")


def test_a_partners_nil_is_not_led_into_the_last_card_of_a_suit(level):
    """Only the king of hearts is out, and whoever holds it must win the four."""
    ours = "TH AH JH 4H AS 8S KD QD 2D TC 4C 3C 2C"
    hands = ["3H 7H 5S 6S", "5H QH 9H 3S", "2H 6H 8H KH KS", ours]
    moves = "5 0 3 3 3H 5H 2H TH AH 7H QH 6H JH 5S 9H 8H 6S 3S KS AS"
    assert move(level, "spades", hands, moves) != Play("4H")


@pytest.mark.parametrize("options", [{}, {"jokers": "deuces"}])
def test_a_partners_nil_is_never_left_for_an_opponent_to_cover(level, options):
    hands = ["9D", "3D", "AS KS 7S 5S 3S 2S TH 7H QD 7D JC 6C 4C", ""]
    known = to_move(set_table("spades", hands, "0 3 3 4 9D 3D", options=options))
    assert {choose(level, known, random.Random(seed), 0.02) for seed in range(20)} == {Play("QD")}


def test_a_nil_that_looks_lost_is_still_not_given_away(level):
    hands = ["QH", "TH", "JH", "KS JS TS 9S KH 9H 6H 5H 4H 9D 8D 3D 2D"]
    known = to_move(set_table("spades", hands, "5 4 0 0 QH TH JH", options={"bidding": "suicide"}))
    assert Play("KH") not in {choose(level, known, random.Random(seed), 0.02) for seed in range(20)}


def test_an_opponents_nil_is_left_to_take_the_trick(level):
    hands = ["3H", "4H", "9H", "KH 2H 3S 4S 5S 2D 3D 4D 5D 2C 3C 4C 5C"]
    assert move(level, "spades", hands, "4 4 0 1 3H 4H 9H") == Play("2H")


def test_a_partners_winner_is_not_trumped(level):
    hands = ["3H", "AH", "4H", "3S 4S 5S KD 3D 4D 5D 6D AC 2C 3C 4C 5C"]
    assert move(level, "spades", hands, "3 3 3 4 3H AH 4H").card[1] != "S"


def test_the_queen_of_spades_is_dropped_under_the_ace(level):
    hands = ["AS", "QS 3S 4S 2H 3H 9H JH KH 2D 4D 8D TD KD 3C 7C 9C QC", ""]
    assert move(level, "dirty_lady", hands, "AS") == Play("QS")


def test_the_queen_of_spades_is_shed_when_void(level):
    hands = ["AC", "QS 3S 2H 3H 4H 6H 9H JH KH 2D 3D 4D 6D 8D TD QD KD", ""]
    assert move(level, "black_maria", hands, "AC") == Play("QS")


def test_unguarded_high_spades_are_passed(level):
    hands = ["QS KS 2H 3H 4H 6H 9H 2D 3D 4D 6D 8D 3C 4C 5C 7C 9C", "", ""]
    assert {"QS", "KS"} <= set(move(level, "black_maria", hands, options={"pass_direction": "right"}).cards)


def test_the_jack_of_diamonds_is_taken(level):
    hands = ["4D", "5D", "JD 2D 3S 4S 5S 6S 7S 2H 3H 4H 5H 6H 3C 4C 5C 6C 7C"]
    assert move(level, "black_maria", hands, "4D 5D", options={"jack_of_diamonds": True}) == Play("JD")


def test_a_moon_that_is_there_for_the_taking_is_shot(level):
    hands = ["AH KH QH JH TH 9H 4H AS KS QS AD KD QD AC KC QC JC", "2H 8H 6H", "3H 5H 7H"]
    table, rng = set_table("dirty_lady", hands, "AH 2H 3H"), random.Random(1)
    while table.game.last_deal is None:
        known = to_move(table)
        table.move(known.seat, choose("normal" if known.seat else level, known, rng, 0.1))
    assert table.game.scores == (-36, 0, 0)


def test_the_card_that_stops_a_moon_is_not_thrown_to_the_shooter(level):
    hands = ["AS KH QH AC", "QS 2H 3H 4H AH 2D 3D 4D 5D 6D 7D 8D 9D 2S 3S 4S 5S", "6S 5H"]
    assert move(level, "dirty_lady", hands, "AS QS 6S KH 2H 5H AC") != Play("AH")
