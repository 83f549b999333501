"""What a seat can tell about playing one of its cards."""

from collections.abc import Sequence

from domain.cards import Card
from domain.moves import NIL
from domain.variants.hearts_family import HeartsRules
from domain.variants.rules import Rules
from domain.visibility import Knowledge
from workers.analysis.reasons.words import named, one_of
from workers.bots.card_memory import CardMemory, standing_nils

HEAVY = 7
"""The points from which a penalty card is feared by name."""


def avoids_points(rules: Rules) -> bool:
    """An installed game of the Hearts family may also have cards that are worth taking."""
    return isinstance(rules, HeartsRules) and all(points > 0 for points in rules.penalties.values())


def feared(known: Knowledge, memory: CardMemory, suit: str) -> Card | None:
    """The lowest heavy penalty card of a suit that another seat holds."""
    return next((card for card in memory.out[suit] if known.rules.penalties.get(card, 0) >= HEAVY), None)


class Facts:
    def __init__(self, known: Knowledge, card: Card) -> None:
        rules, trick, legal = known.rules, known.trick, known.legal.cards
        self.known, self.card, self.name = known, card, named(rules, card)
        self.memory = memory = CardMemory(known)
        self.suit, self.led = memory.suit(card), memory.suit((*trick, card)[0])
        self.one, self.one_led = one_of(rules, self.suit), one_of(rules, self.led)
        self.mine, self.trumps = memory.mine[self.suit], memory.mine.get(known.trump or "", [])
        self.taken = rules.tricks_taken(known.tricks)
        self.ours = [s for s in known.trick_seats if rules.side_of[s] == rules.side_of[known.seat]]
        self.partner = next((seat for seat in self.ours if seat != known.seat), None)
        self.helper = None if self.partner is None or known.bids[self.partner] == NIL else self.partner
        """The partner, unless it set out to take no trick."""
        self.rivals = [seat for seat in memory.after if seat not in self.ours]
        """The opponents who are still to play."""
        self.threats = [seat for seat in self.rivals if seat not in standing_nils(known)]
        self.sure = max([0, *(n - memory.above(each) for n, each in enumerate(self.trumps[::-1], 1))])
        """How many tricks its trumps cannot fail to take."""

        self.leads, self.last, self.is_trump = not trick, not memory.after, self.suit == known.trump
        self.throws = self.suit != self.led and not self.is_trump
        self.ruffs = self.suit != self.led and self.is_trump
        place = known.winning_play(trick) if trick else 0
        self.winner: int | None = known.trick_seats[place] if trick else None
        """Who is winning the trick before this card."""
        self.best = trick[place] if trick else card
        self.winners = [each for each in legal if known.winning_play((*trick, each)) == len(trick)]
        """The legal cards that would be winning it, if only for now."""
        self.ahead, self.can_duck = card in self.winners, len(self.winners) < len(legal)

        self.above, self.below = memory.above(card), memory.below(card)
        self.top, self.small = not self.above, self.above > max(self.below, 1)
        peers = [each for each in legal if each in self.mine and (each in self.winners) == self.ahead]
        self.low = all(memory.above(each) <= self.above for each in peers)
        """Whether no card of its suit does the same to the trick and is really lower."""
        self.high = all(memory.above(each) >= self.above for each in peers)
        self.play, self.lesser = f"{'throw' if self.throws else 'play'} {self.name}", named(rules, peers[0])
        self.play_low = f"play low with {self.name}" if card == peers[0] and not self.throws else self.play
        self.duck = self.play if self.throws else f"stay under with {self.name}"
        contested = any(self.may_ruff(s) if self.ruffs else self.may_hold(s, self.led) for s in self.threats)
        self.overpays = self.ahead and not (self.leads or self.low or contested)
        """Whether the `lesser` card would probably take the trick just as well."""

        self.kept = max(reversed(self.winners or legal), key=self._strength)
        """The best card that could take the trick, or else the best that may be played."""
        is_trump, is_good = self.kept in self.trumps, memory.above(self.kept) <= memory.below(self.kept)
        self.kept_name = named(rules, self.kept)
        if is_trump and not self.is_trump:
            self.kept_name = "your trumps" if self.trumps[1:] else "your trump"
        self.keeps = self._strength(self.kept) > self._strength(card) and (is_trump or is_good)
        """Whether that card is better than this one, and worth keeping."""

    def _strength(self, card: Card) -> tuple[bool, int]:
        return card in self.trumps, -self.memory.above(card)

    def may_hold(self, seat: int, suit: str | None) -> bool:
        return suit is not None and bool(self.memory.out[suit]) and suit not in self.memory.voids[seat]

    def may_ruff(self, seat: int) -> bool:
        """Whether a seat is known to lack the suit led, and not known to lack trumps."""
        return not self.may_hold(seat, self.led) and self.may_hold(seat, self.known.trump)

    def is_safe(self, card: Card, seats: Sequence[int] | None = None) -> bool:
        """Whether no opponent who is still to play, or none of `seats`, can hold a card that beats it."""
        return not any(
            self.known.beats(cards[-1], card)
            for suit, cards in self.memory.out.items()
            if any(self.may_hold(seat, suit) for seat in (self.rivals if seats is None else seats))
        )
