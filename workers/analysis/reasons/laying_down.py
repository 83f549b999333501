"""Reasons for a pass, a nil's exchange and a discard."""

from collections.abc import Iterator
from itertools import islice

from domain.cards import Hand
from domain.moves import NIL
from domain.variants.euchre import EuchreRules
from domain.variants.spades import SpadesRules
from domain.visibility import Knowledge
from workers.analysis.reasons.facts import HEAVY, avoids_points, feared
from workers.analysis.reasons.words import listed, named, one_of
from workers.bots.card_memory import CardMemory


def for_cards(known: Knowledge, cards: Hand) -> Iterator[str]:
    rules, memory = known.rules, CardMemory(known)
    emptied = [one_of(rules, s) + "s" for s, held in memory.mine.items() if held and set(held) <= set(cards)]
    best = max(cards, key=lambda card: (memory.suit(card) == known.trump, memory.rank(card)))
    if isinstance(rules, SpadesRules):
        if known.bids[known.seat] == NIL and not known.received:
            yield f"you bid nil, so pass what could win you a trick, such as {named(rules, best)}"
        if known.bids[known.seat] == NIL:
            yield f"you bid nil too, so pass back what could win you a trick, such as {named(rules, best)}"
        if all(memory.above(card) >= memory.below(card) for card in cards):
            yield "your partner bid nil, so pass back low cards for them to duck with"
        yield "your partner bid nil, so pass back what you can spare, and keep your cover"
    if isinstance(rules, EuchreRules):
        if emptied and len(memory.mine[known.trump or ""]) > 1:
            yield f"discarding {named(rules, best)} empties your {emptied[0]}, so you can trump that suit"
        if memory.suit(best) != known.trump:
            yield f"you can best spare {named(rules, best)}, which is not a trump"
        yield f"you can best spare {named(rules, best)}"
    if gains := list(islice(_gains(known, memory, cards, emptied), 2)):
        yield f"this {known.legal.type} {', and '.join(gains)}"
    yield f"this {known.legal.type} gives up only low cards"


def _gains(known: Knowledge, memory: CardMemory, cards: Hand, emptied: list[str]) -> Iterator[str]:
    rules, worst = known.rules, None
    if avoids_points(rules):
        dearest = max(cards, key=lambda card: rules.penalties.get(card, 0))
        if (cost := rules.penalties.get(dearest, 0)) >= HEAVY:
            worst = dearest
            yield f"rids you of {named(rules, dearest)} with its {cost} points"
        for card in reversed(cards):
            if not worst and (heavy := feared(known, memory, memory.suit(card))) and known.beats(card, heavy):
                worst = card
                yield f"rids you of {named(rules, card)}, which could catch {named(rules, heavy)}"
    if emptied:
        yield f"empties your {listed(emptied)}" + " for later discards" * avoids_points(rules)
    if high := [card for card in cards if card != worst and memory.below(card) > memory.above(card)]:
        names = listed(named(rules, card) for card in high) if len(high) < 3 else f"{len(high)} high cards"
        yield f"sheds {names}" + ("" if worst or emptied else ", which could win tricks")
    for suit, held in memory.mine.items():
        if 0 < (left := len(set(held) - set(cards))) < min(len(held), 3):
            yield f"shortens your {one_of(rules, suit)}s to {left}"
