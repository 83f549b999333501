"""What the phases make of a game's answers."""

import random

import pytest

from domain import variants
from domain.creation import Setup
from domain.moves import Bid, Call, Discard, Pass
from domain.refusals import Invalid
from domain.visibility import view
from tests.support.stacked import choice, refusal, stacked
from tests.support.tables import Table
from tricklog.sdk import STANDARD_PACK, DealPlan, Line, Rules, TrumpChosen, Variant, deals_option


class Small(Rules):
    """Bids come only in the second deal, and it answers with lists."""

    def __init__(self, players, options, revision):
        super().__init__(options, revision, STANDARD_PACK, range(players))

    def plan(self, deal):
        return DealPlan(2, bidding=deal == 2)

    def choose_trump(self, deal):
        return TrumpChosen(None, "H", [1, 1])

    def legal_bids(self, seat, hand, bids):
        return [1, 2]

    def score(self, tricks, bids, blind, bags):
        return [Line(0, 0, "tricks", 1), Line(2, 2, "tricks", 1)], ()


@pytest.fixture
def small(monkeypatch):
    variant = Variant("small", "Small", "", (4,), 4, (deals_option(2, maximum=2),), Small)
    monkeypatch.setitem(variants.VARIANTS, "small", variant)
    yield Table("small", setup=Setup(dealer=0))
    variants._rules.cache_clear()


def seen(table):
    return view(table.game, "g", f"p{table.game.to_move[0]}", {})


def test_a_seat_that_is_named_twice_sits_out_once_and_later_bids_have_contracts(small):
    rng = random.Random(1)
    while small.game.deal.number == 1:
        assert seen(small)["contracts"] == []
        small.move_at_random(rng)
    assert sorted(play["seat"] for play in seen(small)["last_trick"]["plays"]) == [0, 2, 3]
    assert choice(small).bids == (1, 2)
    small.move(2, Bid(2))
    assert seen(small)["contracts"] == [0, 0, 2, 0]


def test_a_game_may_limit_its_deals(small):
    with pytest.raises(Invalid, match="from 1 to 2"):
        Table("small", options={"deals": 3})


def test_a_score_of_lines_alone_is_told_what_it_lacks(small, monkeypatch):
    monkeypatch.setattr(Small, "score", lambda *_: [Line(0, 0, "tricks", 1), Line(2, 2, "tricks", 1)])
    with pytest.raises(TypeError, match="return two things"):
        small.play_out(random.Random(1))


def test_a_caller_is_told_who_would_take_the_turned_card_and_the_dealer_to_keep_it():
    table = Table("euchre", setup=Setup(dealer=3))
    for taker in ("an opponent takes", "your partner takes", "an opponent takes"):
        assert taker in seen(table)["legal"]["note"]
        table.move(table.game.to_move[0], Call("pass"))
    assert "you take the turned card" in seen(table)["legal"]["note"]
    table.move(3, Call(choice(table).calls[1]))
    note = seen(table)["legal"]["note"]
    assert "keep the turned card" in note
    assert note in refusal(table.move, 3, Discard((table.game.deal.turned,))).detail
    assert "seat 3 to discard" in refusal(table.move, 0, Call("pass")).detail


def test_each_leg_of_a_nil_exchange_says_what_it_is_for():
    table = stacked("spades", nil_exchange=1)
    for seat, bid in enumerate((0, 3, 3, 3)):
        table.move(seat, Bid(bid))
    assert "endanger your nil" in seen(table)["legal"]["note"]
    table.move(0, Pass(choice(table).cards[:1]))
    assert "pass back" in seen(table)["legal"]["note"]
