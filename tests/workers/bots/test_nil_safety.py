"""The risks with a nil that `strong` takes only for a clear gain."""

import random

import pytest

from domain.moves import NIL, Bid, Play
from tests.workers.bots.positions import set_table, to_move
from workers.bots import choose
from workers.bots.nil_safety import handicaps

pytestmark = pytest.mark.slow


DOUBTFUL = ["JS 6S 9H 6H 3H AD 7D 5D 4D 3D QC 7C 3C", "", "", ""]


def bid(**details):
    return choose("strong", to_move(set_table("spades", DOUBTFUL, **details)), random.Random(1))


def test_a_doubtful_nil_is_left_to_a_side_that_is_behind():
    assert bid(scores=(50, 0)) != Bid(NIL)
    assert bid(scores=(0, 100)) == Bid(NIL)


@pytest.mark.parametrize("options", [{"bidding": "suicide"}, {"deals": 1}])
def test_nothing_is_held_against_a_nil_in_suicide_or_the_last_deal(options):
    assert not handicaps(to_move(set_table("spades", DOUBTFUL, options=options)))


@pytest.mark.parametrize(
    ("bids", "held_back"), [("4 0 4 4", {Play("KH")}), ("0 4 4 4", {Play("KH")}), ("4 4 4 0", set())]
)
def test_going_over_a_trick_needs_a_clear_gain_if_it_risks_or_rescues_a_nil(bids, held_back):
    hands = ["QH", "KH JH 2H 3S 2D 3D 4D 5D 6D 2C 3C 4C 5C", "", ""]
    assert set(handicaps(to_move(set_table("spades", hands, f"{bids} QH")))) == held_back
