"""Oh Hell and Whist: positions in which any other move would look foolish, and the order of the levels."""

import random

import pytest

from domain.moves import Bid, Play
from tests.support.tables import Table
from tests.workers.bots.positions import decisions, set_table, to_move
from workers.analysis.mistakes import analyse
from workers.arena import Contest, play_rounds, summarise
from workers.bots import choose

pytestmark = pytest.mark.slow


both_levels = pytest.mark.parametrize("level", ["normal", "strong"])


def oh_hell(hands, moves="", turned="2D"):
    size = max(len(hand.split()) for hand in hands)
    return set_table("oh_hell", hands, moves, {"hand_size": size}, turned=turned)


def move(level, table):
    return choose(level, to_move(table), random.Random(1), 0.2)


@both_levels
@pytest.mark.parametrize(("hand", "bid"), [("2S 3H 2C", 0), ("AD KD 2C", 2), ("AD KD QD", 3), ("9D", 1)])
def test_a_plain_hand_of_oh_hell_is_bid_exactly(level, hand, bid):
    assert move(level, oh_hell([hand, "", "", ""])) == Bid(bid)


@both_levels
def test_with_its_bid_made_it_sheds_the_highest_card_that_loses(level):
    assert move(level, oh_hell(["QH", "3H", "4H", "KH JH 2H"], "1 1 0 0 QH 3H 4H")) == Play("JH")


@both_levels
def test_it_trumps_for_the_trick_that_it_needs(level):
    assert move(level, oh_hell(["QH", "3H", "4H", "5D 2C 2S"], "1 1 1 1 QH 3H 4H")) == Play("5D")


@both_levels
@pytest.mark.parametrize(
    ("moves", "hand", "cards"),
    [
        ("3H AH 4H", "2D 9D KD 2C 3C 4C 8C 9C 2S 3S 4S 8S 9S", "2C 3C 4C 8C 9C 2S 3S 4S 8S 9S"),
        ("AH 3H 4H", "2D 9D KD 2C 3C 4C 8C 9C 2S 3S 4S 8S 9S", "2D"),
        ("9H 3H 4H", "AH QH 2H 2D 9D KD 2C 3C 4C 2S 3S 4S 8S", "QH"),
    ],
)
def test_last_hand_at_whist_wins_cheaply_and_leaves_a_partners_trick(level, moves, hand, cards):
    table = set_table("whist", [*moves.split(), hand], moves, turned="2D")
    assert move(level, table).card in cards.split()


def test_an_analysis_finds_a_bid_that_cannot_be_made():
    table = oh_hell(["2S 3H 2C", "", "", ""])
    known = to_move(table)
    table.move(0, Bid(3))
    first, *rest = analyse(
        [(1, known, Bid(3)), *decisions(table, "normal", random.Random(1))], lambda _: None
    )
    assert first.best == Bid(0) and first.loss > 5
    assert rest


@pytest.mark.parametrize("variant", ["oh_hell", "whist"])
def test_the_arena_finds_normal_better_than_easy(variant):
    contest = Contest(variant, ("normal", "easy"), 4)
    report = summarise(contest, list(play_rounds(contest, 50, 1)))
    assert report["margin_interval"][0] > 0
    assert "nils" not in report["bots"][0]
    assert ("contracts_made" in report["bots"][0]) == (variant == "oh_hell")


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_oh_hell_is_played_with_the_whole_pack(level):
    table = Table("oh_hell", 4, {"hand_size": 13, "deals": 1})
    assert table.game.deal.turned in table.game.deal.hands[table.game.deal.dealer]
    bids = [
        move.bid for _seq, _known, move in decisions(table, level, random.Random(1)) if move.type == "bid"
    ]
    assert table.game.winners
    assert 8 <= sum(bids) <= 16
