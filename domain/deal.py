"""Where one deal stands. It holds every hand; see `visibility`."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from domain.cards import Card, Hands
from domain.events import DealScored, TrumpChosen
from domain.terms import PhaseName


@cache
def clockwise(first: int, players: int, sitting_out: tuple[int, ...] = ()) -> tuple[int, ...]:
    """The seats that are playing, in turn from `first`.

    >>> clockwise(3, 4, sitting_out=(1,))
    (3, 0, 2)
    """
    seats = ((first + step) % players for step in range(players))
    return tuple(seat for seat in seats if seat not in sitting_out)


@dataclass(frozen=True)
class Trick:
    leader: int
    cards: tuple[Card, ...]
    winner: int
    sitting_out: tuple[int, ...] = ()

    @property
    def seats(self) -> tuple[int, ...]:
        """Who played each of the cards."""
        return clockwise(self.leader, len(self.cards) + len(self.sitting_out), self.sitting_out)


class Called(NamedTuple):
    seat: int
    call: str


@dataclass(frozen=True)
class Deal:
    """`hands`, `bids`, `passed` and `discarded` go by seat."""

    number: int
    dealer: int
    hand_size: int
    trump: str | None
    turned: Card | None
    hands: Hands
    bids: tuple[int | None, ...]
    passed: Hands
    discarded: Hands
    pass_offset: int = 0
    unseen: tuple[int, ...] = ()
    """The seats with a blind choice ahead."""
    previous: DealScored | None = None
    phase: PhaseName | None = None
    """None once the deal is scored."""
    to_move: tuple[int, ...] = ()
    """Several seats while they pass or discard; none between the events of one move."""
    calls: tuple[Called, ...] = ()
    chosen: TrumpChosen | None = None
    pass_rounds: tuple[tuple[int, ...], ...] = ()
    """Who passes in each round whose cards are still to be picked up."""
    exchanged: tuple[tuple[int, ...], ...] = ()
    """Who passed in each round whose cards have been picked up."""
    blind: tuple[int, ...] = ()
    leader: int = 0
    """Who led, or is to lead, the present trick. It means nothing before the play."""
    trick: tuple[Card, ...] = ()
    tricks: tuple[Trick, ...] = ()
    broken: bool = False

    @property
    def maker(self) -> int | None:
        return self.chosen.seat if self.chosen else None

    @property
    def sitting_out(self) -> tuple[int, ...]:
        return self.chosen.sitting_out if self.chosen else ()

    @property
    def taken_by(self) -> int | None:
        """The seat that has taken the turned card into its hand."""
        return self.chosen.taken_by if self.chosen else None

    @property
    def final_bids(self) -> tuple[int, ...]:
        """By seat, with 0 for one that sat out. Empty if nobody has bid."""
        return tuple(bid or 0 for bid in self.bids) if self.bids.count(None) < len(self.bids) else ()

    def seats_from(self, first: int) -> tuple[int, ...]:
        """The seats that are playing, in turn from this one or from the next on its left."""
        return clockwise(first, len(self.hands), self.sitting_out)
