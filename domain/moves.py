"""What a seat can do on its turn."""

from dataclasses import dataclass
from typing import ClassVar

from domain.cards import Card

NIL = 0


@dataclass(frozen=True)
class Bid:
    type: ClassVar[str] = "bid"
    bid: int


@dataclass(frozen=True)
class Blind:
    """True bids nil unseen; False looks at the hand."""

    type: ClassVar[str] = "blind"
    blind: bool


@dataclass(frozen=True)
class Pass:
    type: ClassVar[str] = "pass"
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Play:
    type: ClassVar[str] = "play"
    card: Card


Move = Bid | Blind | Pass | Play


@dataclass(frozen=True)
class Legal:
    """The choice before a seat: the type of move, and what it may name."""

    type: str
    cards: tuple[Card, ...] = ()
    bids: tuple[int, ...] = ()
    count: int | None = None
