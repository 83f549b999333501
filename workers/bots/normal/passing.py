"""Which cards to pass: those most likely to win penalties."""

from typing import cast

from domain.cards import Card, Hand
from domain.variants.hearts_family import HeartsRules
from domain.visibility import Knowledge
from workers.bots.card_memory import CardMemory

HEAVY = 7
"""A card that costs this much is worth planning a hand around."""


def choose_pass(knowledge: Knowledge) -> Hand:
    rules, recall = knowledge.rules, CardMemory(knowledge)
    chosen: list[Card] = []
    for _ in range(rules.pass_count):
        card = max((c for c in knowledge.legal.cards if c not in chosen), key=lambda c: liability(recall, c))
        chosen.append(card)
        recall.mine[recall.suit(card)].remove(card)
    return rules.sort(chosen)


def liability(recall: CardMemory, card: Card) -> float:
    """How much a player would like to be rid of a card."""
    rules, suit, rank = cast(HeartsRules, recall.rules), recall.suit(card), recall.rank(card)
    held, out = recall.mine[suit], recall.out[suit]
    if not out:
        return rules.penalties.get(card, 0) / 10 - 5
    heavy = [other for other in (*held, *out) if rules.penalties.get(other, 0) >= HEAVY]
    if heavy:
        lowest = min(map(recall.rank, heavy))
        if rank < lowest:
            return rank / 4 - 4  # It guards against the heavy cards.
        guards = sum(recall.rank(other) < lowest for other in held)
        safe = guards > len(out) / (rules.players - 1) + 1
        return (4 if safe else 20) + rules.penalties.get(card, 0) / 4
    for prize in rules.bonuses:
        if prize in (*held, *out) and rank >= recall.rank(prize):
            return -2 if card == prize else 2
    exposed = max(recall.below(low) - (rules.players - 2) * guards for guards, low in enumerate(held))
    return 0.3 * rank + 12 * exposed / len(out) + 5 / len(held)
