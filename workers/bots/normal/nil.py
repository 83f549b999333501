"""Judging a hand for a nil, and the cards that a nil and its partner pass each other."""

from copy import copy

from domain.cards import Card, Hand
from domain.moves import NIL
from domain.visibility import Knowledge
from workers.bots.card_memory import CardMemory, picks

# The chance of being made to win with the lowest, second and third card of a suit, by the cards above it.
_FORCED = (
    (0.75, 0.55, 0.36, 0.23, 0.14, 0.08, 0.04, 0.02, 0.01),
    (0.6, 0.46, 0.33, 0.22, 0.14, 0.08, 0.04, 0.02),
    (0.3, 0.22, 0.15, 0.1, 0.06, 0.03),
)
_FORCED_TRUMP = (
    (1.0, 0.67, 0.44, 0.3, 0.2, 0.13, 0.08, 0.05, 0.03, 0.02),
    (1.0, 0.7, 0.5, 0.35, 0.25, 0.17, 0.11, 0.07, 0.04),
    (1.0, 0.75, 0.55, 0.43, 0.33, 0.25, 0.2, 0.15, 0.1),
)
_A_TRUMP = 20
_NEAR = 2.5
"""A return that is this many ranks above the lowest is still sensible."""


def nil_chance(recall: CardMemory) -> float:
    chance = 1.0
    for suit, cards in recall.mine.items():
        is_trump = suit == recall.trump
        for card, risks in zip(cards, _FORCED_TRUMP if is_trump else _FORCED, strict=False):
            if (above := recall.above(card)) < len(risks):
                chance *= 1 - risks[above]
        if is_trump and cards:
            chance *= 0.4 ** max(0, len(cards) - 3) * (recall.above(cards[-1]) > 0)
    return chance


def sensible_passes(knowledge: Knowledge) -> list[Hand]:
    """Best first. A nil gives the tops of its suits, and its partner gives back the bottoms."""
    rules, recall = knowledge.rules, CardMemory(knowledge)
    if not knowledge.received:
        return [rules.sort(cards) for cards, _chance in sheddings(recall)]

    def cost(card: Card) -> float:
        # To run out of a suit lets the partner cover with trumps.
        suit = recall.suit(card)
        return recall.rank(card) + 0.3 * len(recall.mine[suit]) + _A_TRUMP * (suit == recall.trump)

    costs = {cards: sum(map(cost, cards)) for cards in picks(recall.mine.values(), rules.pass_count)}
    near = min(costs.values()) + _NEAR
    returns = [rules.sort(cards) for cards in sorted(costs, key=costs.__getitem__) if costs[cards] <= near]
    if knowledge.bids[knowledge.seat] == NIL and (knowledge.seat + 2) % 4 not in knowledge.blind:
        # To keep the worst cards of both hands would give up this nil for the other.
        return list(dict.fromkeys([knowledge.received, *returns]))
    return returns


def sheddings(recall: CardMemory) -> list[tuple[Hand, float]]:
    """What a nil might pass, best first, each with the chance that the cards which it keeps take no trick."""
    chances = {}
    for cards in picks((held[::-1] for held in recall.mine.values()), recall.rules.pass_count):
        after = copy(recall)
        after.mine = {
            suit: [card for card in held if card not in cards] for suit, held in recall.mine.items()
        }
        after.out = recall.by_suit([*cards, *(card for out in recall.out.values() for card in out)])
        chances[cards] = nil_chance(after)

    def height(cards: Hand) -> int:
        return sum(recall.rank(card) + _A_TRUMP * (recall.suit(card) == recall.trump) for card in cards)

    return sorted(chances.items(), key=lambda item: -item[1] - 0.0002 * height(item[0]))
