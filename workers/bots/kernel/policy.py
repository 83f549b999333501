"""The fast player of the playouts. It sees one hand, so it never plays as if it knew the others."""

import math

from workers.bots.kernel import features
from workers.bots.kernel.compiling import inner
from workers.bots.kernel.instructions import add_features, blank, count, first, output
from workers.bots.kernel.layout import CARD, SIGNALS, SITUATION, SUIT, Array, Record
from workers.bots.kernel.moves import winners


@inner
def rate(rules: Record, net: Record, deal: Record, hand: int, choices: int, ratings: Array) -> int:
    """The best of some cards to play or pass. Each one's log-odds go in `ratings`."""
    bank, situation = features.situation(rules, deal, hand)
    shared = add_features(blank(), net, bank, SITUATION, situation)
    for suit in range(4):
        slot, holding = features.holding(rules, deal, hand, suit)
        shared = add_features(shared, net, bank, slot, holding)
    winning, rest, best, best_rating = winners(rules, deal), choices, 0, -math.inf
    while rest:
        suit = rules.suit_of[first(rest)]
        layer = add_features(shared, net, bank, SUIT, features.of_suit(rules, deal, hand, suit))
        layer = add_features(layer, net, bank, SIGNALS, features.signals(rules, deal, hand, suit))
        cards = rest & rules.suits[suit]
        rest &= ~cards
        while cards:
            card = first(cards)
            cards &= cards - 1
            of_card = features.of_card(rules, deal, hand, card, choices, winning)
            ratings[card] = rating = output(add_features(layer, net, bank, CARD, of_card), net, bank)
            best = card if rating > best_rating else best
            best_rating = max(rating, best_rating)
    return best


@inner
def complete_pass(rules: Record, net: Record, deal: Record, hand: int, chosen: int, ratings: Array) -> int:
    """A whole pass that begins with the cards in `chosen`."""
    for _ in range(rules.pass_count - count(chosen)):
        kept = hand & ~chosen
        chosen |= 1 << rate(rules, net, deal, kept, kept & ~rules.unpassable, ratings)
    return chosen
