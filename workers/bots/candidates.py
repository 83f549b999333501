"""The moves that are worth a search, each with the policy's leaning toward it."""

import heapq
from typing import TYPE_CHECKING

from domain.cards import Hand
from domain.moves import NIL, Bid, Blind, Move, Pass, Play
from domain.variants.spades import SpadesRules
from workers.bots.card_memory import CardMemory
from workers.bots.nil_safety import decent_cards
from workers.bots.normal.nil import sensible_passes

if TYPE_CHECKING:
    from workers.bots.position import Position

_PASSES = 10
_PASS_BRANCHES = 4


def candidates(position: "Position") -> dict[Move, float]:
    """The leanings are logarithms of chances, so 0 at most."""
    knowledge = position.knowledge
    match knowledge.legal.type:
        case "blind":
            return {Blind(False): 0.0, Blind(True): -5.0}
        case "bid":
            return _bids(position)
        case "pass" if isinstance(knowledge.rules, SpadesRules):
            passes = sensible_passes(knowledge)[:_PASSES]
            return {Pass(cards): -0.5 * place for place, cards in enumerate(passes)}
        case "pass":
            return _passes(position)
    decent = decent_cards(knowledge)
    highest = tuple(run[-1] for run in position.equivalents() if run[-1] in decent)
    return {Play(card): leaning for card, leaning in position.leanings(knowledge.hand, highest).items()}


def _bids(position: "Position") -> dict[Move, float]:
    usual, bids = position.usual_bid(), position.knowledge.legal.bids
    sure = CardMemory(position.knowledge).top_trumps()
    shed = 0 if position.tables.record["only_blind_exchange"] else position.knowledge.rules.pass_count
    # To bid under one's sure tricks only second-guesses the partner.
    sound = [bid for bid in bids if bid >= sure or (bid == NIL and sure <= shed)] or [max(bids)]
    counts = sorted((bid for bid in sound if bid != NIL), key=lambda bid: abs(bid - usual))[:5]
    return {Bid(bid): -1.0 * (bid != usual) for bid in sound if bid == NIL or bid in counts}


def _passes(position: "Position") -> dict[Move, float]:
    """A beam search over the policy's picks, one card at a time."""
    knowledge, rules = position.knowledge, position.knowledge.rules
    beam: dict[Hand, float] = {(): 0.0}
    for _ in range(rules.pass_count):
        wider: dict[Hand, float] = {}
        for chosen, so_far in beam.items():
            kept = tuple(card for card in knowledge.hand if card not in chosen)
            leanings = position.leanings(kept, tuple(card for card in kept if card in knowledge.legal.cards))
            for card in heapq.nlargest(_PASS_BRANCHES, leanings, key=leanings.__getitem__):
                cards = rules.sort((*chosen, card))
                wider[cards] = max(so_far + leanings[card], wider.get(cards, -float("inf")))
        beam = dict(heapq.nlargest(_PASSES, wider.items(), key=lambda item: item[1]))
    return {Pass(cards): leaning for cards, leaning in beam.items()}
