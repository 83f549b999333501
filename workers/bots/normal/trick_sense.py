"""How a trick stands in a game with trumps, and the odds that a card takes it or a later one."""

from collections.abc import Sequence
from math import exp, fsum, prod

from domain.cards import SUITS, Card
from domain.moves import NIL
from domain.visibility import Knowledge
from workers.bots.card_memory import CardMemory, standing_nils


class TrickSense:
    def __init__(self, knowledge: Knowledge, nil_tricks_help: bool = False) -> None:
        self.knowledge, self.recall = knowledge, CardMemory(knowledge)
        recall, side_of, trick = self.recall, knowledge.rules.side_of, knowledge.trick
        self.trump, self.left, self.nils = (
            knowledge.trump or "",
            len(knowledge.hand),
            standing_nils(knowledge),
        )
        others = [seat for seat in knowledge.trick_seats if seat != knowledge.seat]
        self.partner = next((seat for seat in others if side_of[seat] == side_of[knowledge.seat]), None)
        self.opponents = [seat for seat in others if seat != self.partner and seat not in self.nils]
        """Those who may want a trick, so not a nil."""
        self.rivals = [seat for seat in recall.after if seat in self.opponents]
        """The opponents who are still to play."""
        helps = self.partner is not None and (
            knowledge.bids[self.partner] != NIL or (nil_tricks_help and self.partner not in self.nils)
        )
        self.helper = self.partner if helps and self.partner in recall.after else None
        """The partner, if it may still take this trick."""
        place = knowledge.winning_play(trick)
        self.best = trick[place] if trick else None
        self.winner = knowledge.trick_seats[place] if trick else None
        self.ours = helps and self.winner == self.partner
        """Whether the partner is winning the trick, and it will count."""
        self.trumps, self.trumps_out = len(recall.mine[self.trump]), len(recall.out[self.trump])
        self.shares = self._shares(others)
        """For each other seat and suit, the chance that it holds any one unseen card."""
        self.lacks = {
            seat: {suit: (1 - shares[suit]) ** len(recall.out[suit]) for suit in SUITS}
            for seat, shares in self.shares.items()
        }
        """The chance that it holds none."""
        self.promise = {suit: self.tricks_in(held) for suit, held in recall.mine.items()}

    def _shares(self, others: list[int]) -> dict[int, dict[str, float]]:
        # A seat that is out of one suit has more room for the rest.
        out, voids = self.recall.out, self.recall.voids
        room = {
            seat: (self.left - (seat not in self.recall.after))
            / max(sum(len(out[suit]) for suit in SUITS if suit not in voids[seat]), 1)
            for seat in others
        }
        total = {suit: fsum(room[seat] for seat in others if suit not in voids[seat]) or 1 for suit in SUITS}
        return {
            seat: {suit: room[seat] / total[suit] * (suit not in voids[seat]) for suit in SUITS}
            for seat in others
        }

    def ruffs(self, seat: int | None, suit: str) -> float:
        """The chance that another seat can trump a suit."""
        if seat is None or suit == self.trump:
            return 0.0
        return self.lacks[seat][suit] * (1 - self.lacks[seat][self.trump])

    def can_beat(self, seat: int, card: Card, led: str) -> float:
        suit = self.recall.suit(card)
        higher = 1 - (1 - self.shares[seat][suit]) ** self.recall.above(card)
        return (
            higher + self.ruffs(seat, led) * (1 - higher) if suit == led else self.lacks[seat][led] * higher
        )

    def must_beat(self, seat: int, card: Card, led: str) -> float:
        suit, lacks = self.recall.suit(card), self.lacks[seat]
        only_trumps = prod(lacks[plain] for plain in SUITS if plain != self.trump)
        miss = 1 - self.shares[seat][suit]
        only_higher = miss ** self.recall.below(card) * (1 - miss ** self.recall.above(card))
        return only_higher + only_trumps * (led != self.trump) if suit == led else only_trumps * only_higher

    def tricks_in(self, held: Sequence[Card]) -> float:
        """About how many tricks these cards of one suit will take."""
        tricks = 0.0
        for place, card in enumerate(reversed(held)):
            above, suit = self.recall.above(card), self.recall.suit(card)
            unguarded = max(above - (len(held) - 1 - place), 0)
            if suit == self.trump:
                tricks += 0.35 + 0.65 * 0.85 ** max(above - place, 0) * 0.6**unguarded
            else:
                rounds = len(self.recall.out[suit]) / 3 - place - above
                safe = 1 / (1 + exp(1 - 1.6 * rounds)) if self.trumps_out > self.trumps else 0.8
                tricks += 0.6**above * 0.4**unguarded * safe
        return tricks
