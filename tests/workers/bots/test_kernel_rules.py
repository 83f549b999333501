"""The kernel against the domain: every legal set, trick, score and end of game, over random options."""

import random

import numpy as np
import pytest

from domain.cards import RANKS
from domain.consequences import deal_of
from domain.events import DealScored
from domain.evolve import evolve
from domain.frozen import replace
from domain.moves import Bid, Blind, Pass, Play
from domain.turns import legal
from domain.visibility import knowledge
from tests.support.tables import random_move
from tests.workers.bots.positions import KERNEL_TABLES, random_table, set_table
from workers.bots.kernel import layout, moves, nil_exchange, scoring
from workers.bots.kernel.compiling import entry
from workers.bots.kernel.tables import tables_for
from workers.bots.position import Position, opening

pytestmark = pytest.mark.slow


REASONS = {
    "spades": {"contract_made", "contract_missed", "nil_made", "nil_missed", "bags", "bag_penalty"},
    "oh_hell": {"tricks", "exact_bid"},
    "whist": {"tricks"},
}


@entry
def kernel_legal(rules, deal):
    hand = deal.hands[deal.turn]
    cards = moves.legal_cards(rules, deal, hand)
    return moves.legal_bids(rules, deal, hand), cards, moves.distinct(rules, deal, cards)


@entry
def kernel_move(rules, deal, move, passes):
    if deal.phase == layout.BIDDING:
        moves.bid(rules, deal, move)
    elif deal.phase == layout.PASSING:
        moves.exchange(rules, deal, passes)
    elif deal.phase == layout.TRADING:
        nil_exchange.hand_over(deal, move, passes[move])
        deal.phase = layout.TRADING if deal.returning else layout.PLAYING
    else:
        moves.play(rules, deal, move)


@entry
def kernel_score(rules, match, deal, after):
    scoring.worth(rules, match, deal, 0, after)
    return scoring.deals_to_come(rules, match, after)


def stack_the_deal(table):
    """Give seat 0 the highest cards, to keep."""
    game, size = table.game, table.game.deal.hand_size
    cards = sorted(game.rules.pack, key=game.rules.rank_of.get, reverse=True)
    others = game.rules.players - 1
    hands = [cards[:size], *(cards[size + seat :: others] for seat in range(others))]
    offset = game.deal.pass_offset if game.rules.has_bids else 0
    table.game = evolve(game, replace(deal_of(game, hands, game.deal.dealer), deal=1, pass_offset=offset))


def greedy(choice, game, seat, rng):
    """Random play all but never shoots the moon or makes ten tricks, so seat 0 grabs and the rest yield."""
    if choice.type != "play":
        return random_move(choice, rng)
    return Play((min if seat else max)(choice.cards, key=game.rules.rank_of.get))


def follow_deal(table, rng, grabbing):
    """Play one deal in both, and return the reasons for which it scored."""
    rules, start = table.game.rules, table.game
    tables, passes = (
        tables_for(rules, start.deal.hand_size, start.deal.trump),
        np.zeros(layout.SEATS, np.int64),
    )
    opener = (start.deal.dealer + 1) % rules.players if start.deal.pass_offset else start.deal.to_move[0]
    deal = opening(tables, opener, start.deal.pass_offset)
    deal["hands"][: rules.players] = [tables.mask(hand) for hand in start.deal.hands]
    events = []
    while not (scored := [event for event in events if isinstance(event, DealScored)]):
        game = table.game
        seat = game.to_move[0]
        choice = legal(game, seat)
        bids, cards, _ = kernel_legal(tables.record, deal)
        assert choice.type == "pass" or deal["turn"] == seat
        if choice.type == "bid":
            assert bids == sum(1 << bid for bid in choice.bids)
        elif choice.type == "play":
            assert tables.cards(cards) == choice.cards
        else:
            assert tables.cards(tables.mask(game.deal.hands[seat]) & ~tables.record["unpassable"]) == (
                choice.cards or game.deal.hands[seat]
            )
        move = greedy(choice, game, seat, rng) if grabbing else random_move(choice, rng)
        events = table.move(seat, move)
        match move:
            case Bid():
                kernel_move(tables.record, deal, move.bid, passes)
            case Blind(True):
                kernel_move(tables.record, deal, layout.BLIND_NIL, passes)
            case Play():
                kernel_move(tables.record, deal, tables.bit[move.card], passes)
            case Pass():
                passes[seat] = tables.mask(move.cards)
                if deal["phase"] == layout.TRADING:
                    assert (deal["shedding"] | deal["returning"]) >> seat & 1
                    assert bool(deal["shedding"] >> seat & 1) == (not game.deal.passed[seat ^ 2])
                    kernel_move(tables.record, deal, seat, passes)
                elif table.game.deal.phase == "playing":
                    kernel_move(tables.record, deal, 0, passes)

    match, after = layout.new(layout.MATCH), layout.new(layout.MATCH)
    match["scores"][: rules.sides], match["bags"][: len(start.bags)] = start.scores, start.bags
    match["deals_left"] = rules.deals - start.deal.number
    deals_to_come = kernel_score(tables.record, match, deal, after)
    assert tuple(deal["tricks"][: rules.players]) == scored[0].tricks
    assert tuple(after["scores"][: rules.sides]) == scored[0].scores
    assert tuple(after["bags"][: len(start.bags)]) == scored[0].bags
    assert (deals_to_come == 0) == table.game.ended
    return {line.reason for line in scored[0].lines}


@pytest.mark.parametrize(("variant", "players"), KERNEL_TABLES)
def test_the_kernel_plays_and_scores_as_the_domain_does(variant, players):
    rng, reasons = random.Random(f"{variant}{players}"), set()
    for number in range(150 if variant == "spades" else 24):
        moon = {} if variant in REASONS else {"moon": ("off", "subtract", "add", "best")[number // 2 % 4]}
        table = random_table(variant, players, rng, deals=3, **moon)
        if number % 2 and not table.game.deal.turned:
            stack_the_deal(table)
        while not table.game.ended:
            reasons |= follow_deal(table, rng, grabbing=number % 2)
    assert reasons - {"exact_target"} == REASONS.get(variant, {"penalty_cards", "moon", "jack_of_diamonds"})


@pytest.mark.parametrize(
    ("scores", "options", "after"),
    [
        ((0, 0, 0, 0), {}, (0, 26, 26, 26)),
        ((50, 0, 0, 80), {}, (24, 0, 0, 80)),
        ((26, 0, 0, 80), {}, (26, 26, 26, 106)),
        ((50, 0, 0, 0), {"deals": 1}, (24, 0, 0, 0)),
        ((50, 0, 0, 74), {"exact_target": True}, (50, 26, 26, 50)),
        ((30, 0, 0, 80), {"jack_of_diamonds": True}, (20, 26, 26, 106)),
    ],
)
def test_the_kernel_scores_the_best_moon_and_an_exact_target_as_the_domain_does(scores, options, after):
    suits = [" ".join(rank + suit for rank in RANKS) for suit in "CDHS"]
    table = set_table("hearts", suits, options={"moon": "best"} | options, scores=scores)
    follow_deal(table, random.Random(1), grabbing=False)
    assert table.game.scores == after


@pytest.mark.parametrize(("variant", "players"), KERNEL_TABLES)
def test_the_playouts_skip_only_cards_that_equal_a_higher_one(variant, players):
    rng, skipped = random.Random(players), 0
    large = {"hand_size": 8, "sequence": "down"} if variant == "oh_hell" else {}
    table = random_table(variant, players, rng, deals=1, **large)
    while not table.game.ended:
        known = knowledge(table.game, table.game.to_move[0])
        if known.legal.type == "play":
            position = Position(known, rng, to_win=False)
            position.deal["hands"][known.seat] = position.tables.mask(known.hand)
            kept = position.tables.cards(kernel_legal(position.tables.record, position.deal)[2])
            assert {run[-1] for run in position.equivalents()} <= set(kept) <= set(known.legal.cards)
            skipped += len(known.legal.cards) - len(kept)
        table.move_at_random(rng)
    assert skipped
