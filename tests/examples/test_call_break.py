"""The rules of the example of an installed game."""

import random

import pytest
from call_break import CALL_BREAK

from domain.deal import Trick
from domain.events import Line
from domain.moves import Play
from domain.variants import VARIANTS
from tests.support.stacked import bid, choice, play, refusal, rules_of, stacked
from tests.support.tables import Table


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    monkeypatch.setitem(VARIANTS, "call_break", CALL_BREAK)


def test_four_play_alone_for_five_deals_of_13_cards_and_bid_1_to_13_from_the_dealers_left():
    table = Table("call_break")
    deal = table.game.deal
    assert (deal.hand_size, deal.trump, table.game.to_move) == (13, "S", ((deal.dealer + 1) % 4,))
    assert choice(table).bids == tuple(range(1, 14))
    game = table.play_out(random.Random(1)).game
    assert (game.deal.number, len(game.scores), game.scores[game.winners[0]]) == (5, 4, max(game.scores))


@pytest.mark.parametrize(
    ("trick", "hand", "allowed"),
    [
        ("", "2H AH 2S", "2H AH 2S"),
        ("9H", "2H TH AH 2S", "TH AH"),
        ("9H QH", "2H TH AH 2S", "AH"),
        ("AH", "2H TH 2S", "2H TH"),
        ("9H 2S", "2H AH AS", "2H AH"),
        ("9H", "2C 2S AS", "2S AS"),
        ("9H 9S", "2C 2S AS", "AS"),
        ("9H 9S", "2C 2S", "2C 2S"),
        ("9H", "2C AD", "2C AD"),
        ("9S", "2C 2S AS", "AS"),
    ],
)
def test_a_player_follows_suit_and_wins_if_that_can_be_done(trick, hand, allowed):
    limit = rules_of("call_break").under("S").limit(tuple(hand.split()), tuple(trick.split()), False, False)
    assert (" ".join(limit.cards) if limit else hand) == allowed


def test_a_refusal_names_the_card_to_beat():
    table = play(bid(stacked("call_break", "9H", "2H AH"), 3, 3, 3, 3), "9H")
    refused = refusal(table.move, 1, Play("2H"))
    assert (refused.rule, refused.detail) == ("must_beat", "You must follow suit, and beat 9H.")


def test_a_bid_scores_ten_a_trick_if_made_with_one_for_each_over_and_loses_as_much_if_missed():
    tricks = [Trick(0, (), winner) for winner in [0] * 3 + [1] * 6 + [2] * 4]
    rules = rules_of("call_break")
    lines, _ = rules.score(tricks, (3, 4, 5, 1), (), ())
    assert rules.totals(lines, (0,) * 4) == (30, 42, -50, -10)
    assert Line(1, 1, "overtricks", 2) in lines
