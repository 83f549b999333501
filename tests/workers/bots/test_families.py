"""A game of a family that has no bots of its own."""

import random

import pytest

from domain.cards import STANDARD_PACK
from domain.events import Line
from domain.terms import LEVELS
from domain.variants import VARIANTS
from domain.variants.deal_plan import DealPlan
from domain.variants.options import deals_option
from domain.variants.rules import Rules
from domain.variants.variant import Variant
from tests.support.tables import Table
from tests.workers.bots.positions import decisions
from workers.analysis.mistakes import analyse
from workers.arena import Contest, play_rounds, summarise

pytestmark = pytest.mark.slow


class Tricks(Rules):
    """A point for each trick."""

    every_deal = DealPlan(13)

    def __init__(self, players, options, revision):
        super().__init__(options, revision, STANDARD_PACK, range(players))

    def plan(self, deal):
        return self.every_deal

    def points(self, tricks, bid):
        return tricks

    def score(self, tricks, bids, blind, bags):
        taken = zip(self.tricks_taken(tricks), bids or [None] * self.players, strict=True)
        return [
            Line(seat, seat, "contract_made", self.points(*each)) for seat, each in enumerate(taken)
        ], bags


class NoTricks(Tricks):
    lowest_wins, pass_count = True, 2
    every_deal = DealPlan(13, pass_offset=1)


class ExactBids(Tricks):
    every_deal = DealPlan(13, trump="D", bidding=True)

    def legal_bids(self, seat, hand, bids):
        return tuple(range(len(hand) + 1))

    def points(self, tricks, bid):
        return tricks + 10 * (tricks == bid)


@pytest.fixture(params=[Tricks, NoTricks, ExactBids])
def variant(request, monkeypatch):
    name = request.param.__name__.lower()
    options = (deals_option(1),)
    monkeypatch.setitem(VARIANTS, name, Variant(name, name, "", (4,), 4, options, request.param))
    return name


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_it_and_no_move_is_analysed(variant, level):
    table = Table(variant)
    made = list(decisions(table, level, random.Random(1)))
    assert table.game.winners
    assert analyse(made, lambda _done: None) == []


def test_the_plain_bot_beats_random_play(variant):
    contest = Contest(variant, ("normal", "random"), 4)
    assert summarise(contest, list(play_rounds(contest, 20, 1)))["margin_interval"][0] > 0
