"""A quick player's judgement of cards. It sees one hand, and what has been played."""

from collections.abc import Sequence, Set
from functools import lru_cache

from domain.cards import Card
from domain.variants.rules import Rules


class Tactics:
    def __init__(self, rules: Rules) -> None:
        self.rules, pack, suit_of, rank_of = rules, rules.pack, rules.suit_of, rules.rank_of
        by_strength = sorted(pack, key=lambda card: (suit_of[card] == rules.trump, rank_of[card]))
        by_cost = sorted(by_strength, key=lambda card: rules.penalties.get(card, 0))
        self.strength = {card: place for place, card in enumerate(by_strength)}.__getitem__
        self._cost = {card: place for place, card in enumerate(by_cost)}.__getitem__
        self.beaters = {
            best: {card for card in pack if rules.beats(card, best, rules.trump)} for best in pack
        }
        self.higher = {
            card: {
                other for other in pack if suit_of[other] == suit_of[card] and rank_of[other] > rank_of[card]
            }
            for card in pack
        }

    def lead(self, cards: Sequence[Card], live: Set[Card], wants: bool) -> Card:
        """Cash a winner, or else lead low. The `live` cards are those that have not been shown."""
        if not wants:
            return min(cards, key=self._cost)
        higher = self.higher
        return min([card for card in cards if higher[card].isdisjoint(live)] or cards, key=self.strength)

    def take(
        self, cards: Sequence[Card], live: Set[Card], led: Card, best: Card, ours: bool, last: bool
    ) -> Card:
        """Win as cheaply as is safe, and leave a partner's trick alone."""
        beaters, suit_of = self.beaters[best], self.rules.suit_of
        winning = [card for card in cards if card in beaters]
        if not winning or (ours and (last or len(self.higher[best] & live) < 2)):
            return min(cards, key=self.strength)
        if not last and suit_of[winning[0]] == suit_of[led]:
            highest = max(winning, key=self.strength)
            if self.higher[highest].isdisjoint(live):
                return highest
        return min(winning, key=self.strength)

    def duck(self, cards: Sequence[Card], best: Card, last: bool) -> Card:
        """Shed the worst card that loses."""
        beaters = self.beaters[best]
        if losing := [card for card in cards if card not in beaters]:
            return max(losing, key=self._cost)
        if last:
            return min(cards, key=lambda card: (self.rules.penalties.get(card, 0), -self.strength(card)))
        return min(cards, key=self._cost)


@lru_cache(maxsize=64)
def tactics_for(rules: Rules) -> Tactics:
    return Tactics(rules)
