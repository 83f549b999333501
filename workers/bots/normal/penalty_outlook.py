"""What a seat can expect of the others' cards in a game of penalties."""

from collections.abc import Sequence
from math import fsum, prod
from typing import cast

from domain.cards import SUITS, Card
from domain.variants.hearts_family import HeartsRules
from domain.visibility import Knowledge
from workers.bots.card_memory import CardMemory
from workers.bots.normal.passing import HEAVY
from workers.bots.normal.penalty_endgame import moon_would_lose
from workers.bots.normal.penalty_odds import Holding, holding, win_chance


class Outlook:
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
        self.suits = {suit: self.holding(suit, held) for suit, held in self.recall.mine.items()}
        self.heavy_out = {
            suit: sum(cost for cost in map(self.points, out) if cost >= HEAVY)
            for suit, out in self.recall.out.items()
        }
        self.dumps = {suit: self._dumps(suit, others) for suit in SUITS}
        """The points that a trick in each suit may bring, apart from its own heavy cards."""
        self._thrown: dict[str, tuple[float, float, float]] = {}

    def points(self, card: Card) -> int:
        return self.rules.penalties.get(card, 0)

    def holding(self, suit: str, held: list[Card]) -> Holding:
        return holding(self.rules, held, self.recall.out[suit], len(self.holders[suit]) or 1)

    def rounds(self, suit: str) -> float:
        """How many more times the others can follow a suit."""
        return len(self.recall.out[suit]) / (len(self.holders[suit]) or 1)

    def _dumps(self, suit: str, others: list[int]) -> float:
        out, heavy = self.recall.out[suit], self.heavy_out[suit]
        voids = fsum(prod(1 - self._holds(seat, card) for card in out) for seat in others)
        light = (sum(map(self.points, out)) - heavy) / max(len(out), 1)
        thrown = 1 + (sum(self.heavy_out.values()) - heavy) / len(others)
        return voids * thrown + (self.rules.players - voids) * light

    def _holds(self, seat: int, card: Card) -> float:
        """The chance that another seat holds a card that is out."""
        if card in self.knowledge.passed:
            return seat == (self.recall.seat + self.knowledge.pass_offset) % self.rules.players
        holders = self.holders[self.recall.suit(card)]
        return 1 / len(holders) if seat in holders else 0

    def chances(self, card: Card) -> tuple[float, float]:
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

    def in_the_trick(self, card: Card) -> tuple[float, float]:
        """The points that the trick will hold if this card wins it, and the chance that it holds none."""
        recall, points = self.recall, self.on_table + self.points(card)
        led = recall.suit((*self.knowledge.trick, card)[0])
        if led not in self._thrown:
            self._thrown[led] = self._discards(led)
        dumped, followers, dry = self._thrown[led]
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

    def taker_wins(self, card: Card) -> float:
        """The chance that the lone taker can have this trick."""
        knowledge, recall, trick = self.knowledge, self.recall, (*self.knowledge.trick, card)
        place = knowledge.winning_play(trick)
        if self.taker not in recall.after:
            return knowledge.trick_seats[place] == self.taker
        higher = recall.out[recall.suit(trick[0])][recall.below(trick[place]) :]
        return 1 - prod(1 - self._holds(self.taker, each) for each in higher)
