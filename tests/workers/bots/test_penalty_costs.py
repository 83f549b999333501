"""How `normal` weighs a card in the Hearts family."""

import random
from itertools import product

import pytest

from domain.frozen import replace
from tests.workers.bots.positions import set_table, to_move
from workers.bots import choose
from workers.bots.normal.penalty_odds import win_chance


def card(known):
    return choose("normal", known, random.Random(1)).card


@pytest.mark.parametrize(("holders", "waiting"), [(1, 1), (2, 1), (2, 2), (3, 2), (3, 3)])
def test_the_chance_of_winning_is_the_share_of_layouts_in_which_nobody_must_go_over(holders, waiting):
    for lower, higher in product(range(4), repeat=2):
        layouts = list(product(range(holders), repeat=lower + higher))
        won = sum(
            all(seat in layout[:lower] or seat not in layout[lower:] for seat in range(waiting))
            for layout in layouts
        )
        assert win_chance(lower, higher, holders, waiting) == pytest.approx(won / len(layouts))


def test_it_remembers_who_was_passed_the_queen():
    hands = ["2C 4C 7S", "AC 5C 6S QS", "6C JS", "KS 3S 9H AD 7D 2D KC QC JC TC 7C 3C 8C"]
    known = to_move(set_table("hearts", hands, "2C AC 6C KC 6S JS", options={"moon": "off"}))
    assert card(replace(known, passed=("QS",), pass_offset=2)) == "KS"
    assert card(replace(known, passed=("QS",), pass_offset=1)) == "3S"


def test_it_plays_the_queen_that_may_lose_before_the_ace_that_cannot():
    hands = ["9S", "AS QS KH QH TH 9H 8H 6H 3D 4D 5D JC 9C 8C 3C 4C 5C", ""]
    known = to_move(set_table("black_maria", hands, "9S"))
    assert card(replace(known, passed=("KS",), pass_offset=1)) == "QS"


def test_it_spends_a_high_card_while_that_is_safe_and_keeps_the_low_one_to_give_up_the_lead():
    hands = ["KD 2D 3D AC KC QC JC AH KH QH JH TH 9H AS KS QS JS", "", ""]
    assert card(to_move(set_table("black_maria", hands))) not in ("2D", "3D")
