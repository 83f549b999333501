"""What a seat can do on its turn."""

from dataclasses import dataclass
from typing import ClassVar

from domain.cards import Card
from domain.terms import MoveType

NIL = 0


@dataclass(frozen=True)
class Bid:
    type: ClassVar[MoveType] = "bid"
    bid: int


@dataclass(frozen=True)
class Blind:
    """True bids nil unseen; False looks at the hand."""

    type: ClassVar[MoveType] = "blind"
    blind: bool


@dataclass(frozen=True)
class Pass:
    type: ClassVar[MoveType] = "pass"
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Play:
    type: ClassVar[MoveType] = "play"
    card: Card


@dataclass(frozen=True)
class Call:
    type: ClassVar[MoveType] = "call"
    call: str


@dataclass(frozen=True)
class Discard:
    type: ClassVar[MoveType] = "discard"
    cards: tuple[Card, ...]


Move = Bid | Blind | Pass | Play | Call | Discard


@dataclass(frozen=True)
class Legal:
    """The choice before a seat: the type of move, and what it may name."""

    type: MoveType
    cards: tuple[Card, ...] = ()
    bids: tuple[int, ...] = ()
    count: int | None = None
    bid_rule: str | None = None
    """Why some bids are missing, if any is."""
    calls: tuple[str, ...] = ()
