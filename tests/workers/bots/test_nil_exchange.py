"""The cards that a nil and its partner pass each other in Spades."""

import random

import pytest

from domain.moves import Bid, Pass
from tests.workers.bots.positions import set_table, to_move
from workers.analysis.mistakes import analyse
from workers.bots import choose

pytestmark = pytest.mark.slow

every_level = pytest.mark.parametrize("level", ["easy", "normal", "strong"])
NIL = "AS 2S KH 2C 3C 5C 7C AC 2D 4D 5D 6D 7D"
PARTNER = "3S 4S KS 2H 9H QH AH 3D TD KD 9C JC KC"


def table_after_the_bids(bids="0 3 5 3"):
    return set_table("spades", [NIL, "", PARTNER, ""], bids, {"nil_exchange": 2})


def move(level, table):
    return choose(level, to_move(table), random.Random(1), 0.2)


@every_level
def test_a_nil_sheds_its_top_spade_and_its_bare_king_and_keeps_a_guarded_ace(level):
    assert move(level, table_after_the_bids()) == Pass(("KH", "AS"))


@every_level
def test_the_partner_gives_back_low_cards_and_no_spade(level):
    table = table_after_the_bids()
    table.move(0, Pass(("KH", "AS")))
    assert move(level, table) == Pass(("3D", "2H"))


def test_a_second_nil_does_not_keep_the_worst_cards_of_both_hands():
    table = table_after_the_bids("0 3 0 3")
    table.move(0, Pass(("KH", "AS")))
    assert move("normal", table) == Pass(("KH", "AS"))


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_a_hand_with_the_top_spade_is_bid_nil_only_if_it_can_be_passed(level):
    def bid(**options):
        return move(level, set_table("spades", [NIL, "", "", ""], options=options))

    assert bid(nil_exchange=2) == Bid(0)
    assert bid() != Bid(0)
    assert bid(nil_exchange=2, nil_exchange_for="blind", blind_nil=True) != Bid(0)


def test_an_analysis_finds_a_pass_that_dooms_the_nil():
    table = table_after_the_bids()
    kept = (1, to_move(table), Pass(("2C", "2D")))
    table.move(0, Pass(("KH", "AS")))
    returned = (2, to_move(table), Pass(("KS", "AS")))
    assert [judgement.loss > 100 for judgement in analyse([kept, returned], lambda _done: None)] == [True] * 2
