"""What a card is likely to cost in a game of penalties: in this trick, in the later ones, and in a moon.

The weights were fitted to what the search makes of each card in some 44,000 positions.
"""

from collections.abc import Sequence
from math import exp, fsum, prod, tanh
from typing import cast

from domain.cards import SUITS, Card
from domain.variants.hearts_family import HeartsRules
from domain.visibility import Knowledge
from workers.bots.card_memory import CardMemory, equal_cards
from workers.bots.normal.passing import HEAVY
from workers.bots.normal.penalty_endgame import moon_would_lose
from workers.bots.normal.penalty_odds import Holding, holding, win_chance


class Costs:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.recall = knowledge, CardMemory(knowledge)
        self.rules = rules = cast(HeartsRules, knowledge.rules)
        taken = rules.penalties_taken(knowledge.tricks)
        self.total, self.taken = sum(rules.penalties.values()), sum(taken)
        self.on_table = sum(map(self.points, knowledge.trick))
        alone = rules.moon != "off" and max(taken) == self.taken < self.total
        self.taker = taken.index(self.taken) if alone and self.taken else None
        """The seat that has taken all the penalties so far, if a moon is still to play for."""
        self.may_shoot = alone and self.taker in (None, knowledge.seat) and not moon_would_lose(knowledge)
        others = [seat for seat in range(rules.players) if seat != knowledge.seat]
        self.holders = {
            suit: [seat for seat in others if suit not in self.recall.voids[seat]] for suit in SUITS
        }
        self.suits = {suit: self._holding(suit, held) for suit, held in self.recall.mine.items()}
        self._dumps: dict[str, tuple[float, float, float]] = {}

    def points(self, card: Card) -> int:
        return self.rules.penalties.get(card, 0)

    def cheapest(self, cards: Sequence[Card]) -> Card:
        """Of equal cards, the highest."""
        runs = equal_cards(self.knowledge, {**self.rules.penalties, **self.rules.bonuses})
        choices = [run[-1] for run in runs if run[-1] in cards] or cards
        return min(reversed(choices), key=self._cost) if len(choices) > 1 else choices[0]

    def _holding(self, suit: str, held: list[Card]) -> Holding:
        return holding(self.rules, held, self.recall.out[suit], len(self.holders[suit]) or 1)

    def _cost(self, card: Card) -> float:
        recall, suit, bonuses = self.recall, self.recall.suit(card), self.rules.bonuses
        suits = self.suits | {suit: self._holding(suit, [each for each in recall.mine[suit] if each != card])}
        hand = Holding._make(map(fsum, zip(*suits.values(), strict=True)))
        wins, tops = self._chances(card)
        points, clean = self._in_the_trick(card)
        cost = 1.7 * (0.85 * wins + 0.15 * tops) * points + self._later(card, wins, suits, hand)
        if self.may_shoot:
            takes = 0.7 * wins + 0.3 * tops
            # A seat that lets a clean trick go must still get the lead back.
            moon = (takes + (1 - takes) * clean / 3) * self._own_moon(card, hand)
            cost -= moon * (cost + 2.8 * self.total)
        elif self.taker not in (None, recall.seat):
            cost += 1.5 * self.total * self._their_moon(card, clean, hand)
        # Nobody ducks a bonus, and one in hand may be won later.
        prizes = sum(bonuses.get(each, 0) for each in (*self.knowledge.trick, card))
        return cost + 1.7 * tops * prizes - 0.9 * bonuses.get(card, 0)

    def _holds(self, seat: int, card: Card) -> float:
        """The chance that another seat holds a card that is out."""
        if card in self.knowledge.passed:
            return seat == (self.recall.seat + self.knowledge.pass_offset) % self.rules.players
        holders = self.holders[self.recall.suit(card)]
        return 1 / len(holders) if seat in holders else 0

    def _chances(self, card: Card) -> tuple[float, float]:
        """That the card takes the trick if the others duck when they can, and if they try to beat it."""
        knowledge, recall, suit = self.knowledge, self.recall, self.recall.suit(card)
        if knowledge.winning_play((*knowledge.trick, card)) != len(knowledge.trick):
            return 0, 0
        out, lower, holders = recall.out[suit], recall.below(card), self.holders[suit]
        waiting = [seat for seat in recall.after if seat in holders]
        passed = [each for each in knowledge.passed if each in out[:lower]]
        in_doubt = sum(not any(self._holds(seat, each) for each in passed) for seat in waiting)
        tops = prod(1 - fsum(self._holds(seat, each) for seat in waiting) for each in out[lower:])
        return win_chance(lower, len(out) - lower, len(holders), in_doubt), tops

    def _in_the_trick(self, card: Card) -> tuple[float, float]:
        """The points that the trick will hold if this card wins it, and the chance that it holds none."""
        recall, points = self.recall, self.on_table + self.points(card)
        led = recall.suit((*self.knowledge.trick, card)[0])
        if led not in self._dumps:
            self._dumps[led] = self._discards(led)
        dumped, followers, dry = self._dumps[led]
        under = recall.out[recall.suit(card)][: recall.below(card)]
        light = max((self.points(each) for each in under if self.points(each) < HEAVY), default=0)
        return points + dumped + followers * light + self._heavy_from(recall.after, under), dry * (not points)

    def _discards(self, led: str) -> tuple[float, float, float]:
        """Of the seats to come: the points that they throw, how many follow, and the chance of no points."""
        recall, out = self.recall, self.recall.out[led]
        voids = {seat: prod(1 - self._holds(seat, card) for card in out) for seat in recall.after}
        allowed = self.knowledge.tricks or self.rules.first_trick_points
        loose = [c for suit in SUITS if allowed and suit != led for c in recall.out[suit] if self.points(c)]
        light = [self.points(card) for card in loose if self.points(card) < HEAVY]
        usual = sum(light) / max(len(light), 1)
        dumped = fsum(void * (usual + self._heavy_from([seat], loose)) for seat, void in voids.items())
        dry = prod(1 - void * bool(loose) for void in voids.values())
        return (
            dumped,
            len(voids) - fsum(voids.values()),
            dry * all(not 0 < self.points(c) < HEAVY for c in out),
        )

    def _heavy_from(self, seats: Sequence[int], cards: list[Card]) -> float:
        """The points that each of these seats may add with one heavy card from among these."""
        heavy = {card: self.points(card) for card in cards if self.points(card) >= HEAVY}
        if not heavy:
            return 0
        each = (fsum(cost * self._holds(seat, card) for card, cost in heavy.items()) for seat in seats)
        return fsum(min(points, max(heavy.values())) for points in each)

    def _later(self, card: Card, wins: float, suits: dict[str, Holding], hand: Holding) -> float:
        """What the cards that are kept will cost. The worst fate is to be on lead with no way to lose it."""
        recall, suit = self.recall, self.recall.suit(card)
        rest = self.total - self.taken - self.on_table - self.points(card)
        each_trick, kept, out = rest / len(self.knowledge.hand), suits[suit], recall.out[suit]
        cost = 0.63 * hand.forced + 0.58 * each_trick * hand.forced_points
        cost += rest * hand.trapped * (0.1 + 0.25 * exp(-hand.exits))
        stuck = prod(1 - each.exit for name, each in suits.items() if name != suit)
        cost += wins * stuck * (0.25 * rest * (1 - kept.exit) + 0.66 * each_trick)
        cost += 0.085 * hand.heavy + 0.33 * hand.catches
        # A hand with many masters is in haste to be rid of its high cards.
        cost -= 0.25 * hand.masters * (recall.below(card) / len(out) if out else 1)
        # A heavy card needs its guards for as long as the others can lead the suit.
        length, rounds = len(recall.mine[suit]), len(out) / (len(self.holders[suit]) or 1)
        cost += 1.2 * kept.heavy * 0.5**length * min(1, rounds / length)
        heavy_out = [each for each in out if self.points(each) >= HEAVY]
        if not (self.knowledge.trick or kept.heavy or kept.catches) and recall.above(card) >= len(heavy_out):
            cost -= 0.087 * sum(map(self.points, heavy_out))  # A safe lead smokes the heavy cards out.
        return cost

    def _own_moon(self, card: Card, hand: Holding) -> float:
        """The chance that the cards that are kept take all the rest of the penalties."""
        points = self.on_table + self.points(card)
        gone = (self.taken + points) / self.total
        losers = hand.penalty_losers + (0.3 if points else 0.5) * hand.plain_losers
        winners = 2.3 * exp(-hand.exits) + 0.4 * hand.forced_points + gone * (2 - 0.9 * hand.undrawn)
        # A long hand has time to recover, and a heavy card is better kept until the moon is sure.
        haste = 6 / len(self.knowledge.hand) + 0.7 * (self.points(card) >= HEAVY)
        return _chance(winners - losers - haste - 0.2)

    def _their_moon(self, card: Card, clean: float, hand: Holding) -> float:
        """The chance that the lone taker gets by this trick, and then by the cards that are kept."""
        knowledge, recall, trick = self.knowledge, self.recall, (*self.knowledge.trick, card)
        place = knowledge.winning_play(trick)
        takes = float(knowledge.trick_seats[place] == self.taker)
        if self.taker in recall.after:
            higher = recall.out[recall.suit(trick[0])][recall.below(trick[place]) :]
            takes = 1 - prod(1 - self._holds(self.taker, each) for each in higher)
        defence = 0.35 * hand.forced + 0.65 * hand.stoppers + 0.6 * 0.5**hand.light
        return (takes + (1 - takes) * clean) * _chance(11 * self.taken / self.total - 7.7 - defence)


def _chance(evidence: float) -> float:
    return (1 + tanh(evidence / 2)) / 2
