"""Oh Hell: give each card a chance of taking a trick, and make the move that expects the most points."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import comb, exp, fsum, log1p, sqrt
from operator import mul
from typing import cast

from domain.cards import Card, Hand
from domain.variants.oh_hell import OhHellRules
from domain.visibility import Knowledge
from workers.bots.card_memory import CardMemory, equal_cards
from workers.bots.normal.oh_hell_stakes import worth_of_tricks

_KEEN, _SHY = 0.85, 0.05
"""How often a seat goes over a card when it need not, if it wants tricks and if it has made its bid."""

# What each fact adds to the log odds that a card takes a later trick, as fitted to the analysis of self-play.
# The columns are a plain card that is played to win, one played to lose, and a trump in the same two ways.
_ODDS = {
    "any card": (0.6, -3.9, 2.4, 1.9),
    "higher cards": (-3.2, -1.6, -1.6, -0.9),
    "none higher": (-0.9, -0.4, 2.2, 1.3),
    "no guard": (-0.3, 2.4, -1.6, -0.8),
    "own higher cards": (-0.6, 1.6, 1.8, 0.1),
    "few tricks left": (-0.6, 1.0, 0.2, -0.7),
    "the lead": (0.4, -1.9, 0.5, -1.3),
    "the lead, with none higher": (0.0, 2.2, 0.2, -0.8),
    "the others' trumps": (-2.7, -1.7, 0.0, -0.5),
    "own trumps": (2.2, 0.6, -0.9, -0.5),
    "the others' hunger": (-0.3, -1.1, -0.7, -0.8),
    "lower cards": (0.9, 1.4, -0.1, 0.2),
    "players": (-0.3, -0.5, 0.1, 0.1),
}
_COLUMNS = list(zip(*_ODDS.values(), strict=True))


class ExactPlay:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.recall = knowledge, CardMemory(knowledge)
        self.rules = rules = cast(OhHellRules, knowledge.rules)
        self.taken = rules.tricks_taken(knowledge.tricks)
        self.trump, left = knowledge.trump or "", len(knowledge.hand)
        self.trumps_out = len(self.recall.out[self.trump])
        self.unseen = max(sum(map(len, self.recall.out.values())), left)
        self.lacks = 1 - left / self.unseen
        """How likely another seat is to lack any one unseen card."""
        needs = [
            min(max(bid - self.taken[seat], 0), left)
            for seat, bid in enumerate(knowledge.bids)
            if seat != knowledge.seat and bid is not None
        ]
        self.hunger = (sum(needs) - len(needs) * left / rules.players) / sqrt(left)
        """What the others need beyond their share."""
        # Not `cache` of a method, whose cycle would leave every decision to the garbage collector.
        self._known: dict[tuple[Hand, int, bool, int], list[tuple[float, float]]] = {}

    def bid(self) -> int:
        knowledge, bids = self.knowledge, self.knowledge.legal.bids
        leads = knowledge.leader == knowledge.seat
        return max(
            [bid for bid in bids if bid >= self.recall.top_trumps()] or bids,
            key=lambda bid: self._expect(knowledge.hand, leads, worth_of_tricks(knowledge, bid, None)),
        )

    def play(self) -> Card:
        knowledge = self.knowledge
        worth = cache(lambda taker: worth_of_tricks(knowledge, knowledge.bids[knowledge.seat] or 0, taker))

        def expected(card: Card) -> float:
            trick, rest = (*knowledge.trick, card), [each for each in knowledge.hand if each != card]
            place = knowledge.winning_play(trick)
            winner, stands = knowledge.trick_seats[place], self._stands(trick[place], trick[0])
            ways = ((stands, winner), (1 - stands, None))
            return fsum(
                chance * self._expect(rest, taker == knowledge.seat, worth(taker))
                for chance, taker in ways
                if chance
            )

        cards = [run[0] for run in equal_cards(knowledge, {})]
        return max(cards if knowledge.trick else self._sound_leads(cards, worth(None)), key=expected)

    def _sound_leads(self, cards: list[Card], worth: list[float]) -> list[Card]:
        """The odds take each card by itself, and so miss the order in which trumps are best led."""
        wanted, left = worth.index(max(worth)), len(self.knowledge.hand)
        above = {card: self.recall.above(card) for card in cards if self.recall.suit(card) == self.trump}
        if wanted == left:
            # The top trump goes first, since it may drop one that would beat the next.
            return [card for card in cards if card not in above or above[card] == min(above.values())]
        if left - 2 <= wanted <= self.recall.top_trumps():
            # A sure trump wins at any time, and to cash it leaves the lead with a card that must lose.
            return [card for card in cards if above.get(card) != 0] or cards
        return cards

    def _expect(self, hand: Sequence[Card], leads: bool, worth: Sequence[float]) -> float:
        """The mean worth of a hand, if each card in turn, trumps last, is played to win or lose as needed."""
        suits = self.recall.by_suit(hand)
        chances = []
        for suit in sorted(suits, key=lambda suit: suit != self.trump):
            if (case := (tuple(suits[suit]), len(hand), leads, len(suits[self.trump]))) not in self._known:
                self._known[case] = self._chances(*case)
            chances += self._known[case]
        # Backwards, from the card that is played last.
        for to_win, to_lose in chances:
            worth = [
                same + (more - same) * (to_win if more > same else to_lose) for same, more in pairwise(worth)
            ]
        return worth[0]

    def _chances(self, held: Hand, left: int, leads: bool, trumps: int) -> list[tuple[float, float]]:
        """For each card of one suit, from the top, its chances of a trick if played to win and to lose."""
        recall, others, chances = self.recall, self.rules.players - 1, list[tuple[float, float]]()
        dealt = min(others * (1 - self.lacks) * left / len(self.knowledge.hand), 0.98)
        for place, card in enumerate(reversed(held)):
            above, is_trump = recall.above(card), recall.suit(card) == self.trump
            none_higher = (1 - dealt) ** above
            if (is_trump and not above) or (leads and left == 1):
                # Nobody's choice of play can change what a sure trump or the last lead does.
                chance = (1 - (above + self.trumps_out * (not is_trump)) / self.unseen) ** others
                chances.append((chance, chance))
                continue
            ruffed = 1 if is_trump else self._runs_out(recall.suit(card), place)
            facts = (  # In the order of `_ODDS`.
                1,
                log1p(above * dealt),
                none_higher,
                1 / (len(held) - place),
                log1p(place),
                1 / left,
                leads / left,
                leads / left * none_higher,
                ruffed * log1p(self.trumps_out * dealt),
                trumps / left,
                self.hunger,
                log1p(recall.below(card) * dealt),
                others - 3,
            )
            to_win, to_lose = _COLUMNS[2:] if is_trump else _COLUMNS[:2]
            chances.append((_chance(facts, to_win), _chance(facts, to_lose)))
        return chances

    def _runs_out(self, suit: str, rounds: int) -> float:
        """How likely another seat is to have none of a suit left after so many rounds of it."""
        out = len(self.recall.out[suit])
        return fsum(
            comb(out, held) * (1 - self.lacks) ** held * self.lacks ** (out - held)
            for held in range(min(rounds, out) + 1)
        )

    def _stands(self, best: Card, first: Card) -> float:
        """How likely it is that nobody who is still to play beats the best card of the trick."""
        knowledge, recall, trump = self.knowledge, self.recall, self.trump
        led, chance = recall.suit(first), 1.0
        higher = 1 - self.lacks ** recall.above(best)
        for seat in recall.after:
            willing = _SHY if knowledge.bids[seat] == self.taken[seat] else _KEEN
            void = 1.0 if led in recall.voids[seat] else self._runs_out(led, 0)
            over = ruff = 0.0
            if recall.suit(best) == led and led not in recall.voids[seat]:
                over = higher * (willing + (1 - willing) * self.lacks ** recall.below(best))
            if led != trump and trump not in recall.voids[seat]:
                ruff = willing * (higher if recall.suit(best) == trump else 1 - self.lacks**self.trumps_out)
            chance *= 1 - over - void * ruff
        return chance


def _chance(facts: Sequence[float], odds: Sequence[float]) -> float:
    return 1 / (1 + exp(-fsum(map(mul, facts, odds))))
