"""Which cards to pass: those most likely to win penalties."""

from math import inf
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
    """How much a player would like to be rid of a card, by weights fitted to the search's own passes."""
    rules, suit = cast(HeartsRules, recall.rules), recall.suit(card)
    held, out, penalties = recall.mine[suit], recall.out[suit], rules.penalties
    prizes = [prize for prize in rules.bonuses if prize in (*held, *out)]
    if not out or any(recall.rank(card) >= recall.rank(prize) for prize in prizes):
        return -inf
    length, height, moon = len(held), recall.rank(card) / 12, rules.moon != "off"
    lowest, second = (recall.below(each) / len(out) for each in (held[0], held[:2][-1]))
    # It passes high cards, from suits that are short or lack low ones.
    worth = height * (3.4 - 1.8 * height) + lowest * (3.1 - 2.9 * lowest)
    worth += length**2 * (-0.083 + 0.041 * second)
    heavy = [each for each in (*held, *out) if penalties.get(each, 0) >= HEAVY]
    if not heavy:
        light = any(each in penalties for each in (*held, *out))
        return worth + (1.8 * height - 0.21 * length * moon if light else 0.25 * length)
    bar = min(map(recall.rank, heavy))
    if recall.rank(card) < bar:
        return worth - 0.98  # It guards against the heavy cards.
    guards = sum(recall.rank(each) < bar for each in held)
    bare = 1 / (1 + 2 ** (guards - len(out) / (rules.players - 1)))
    catch = max((penalties[each] for each in heavy if each in out[: recall.below(card)]), default=0)
    return worth + 2.1 * bare + 0.023 * length * catch - 1.6 * moon + 0.075 * penalties.get(card, 0)
