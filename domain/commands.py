"""What can be asked of a game. `decide` turns each into events, or refuses it."""

from dataclasses import dataclass

from domain.moves import Move
from domain.terms import AwayReason, MovedBy


@dataclass(frozen=True)
class MakeMove:
    seat: int
    move: Move
    by: MovedBy = "player"
    seen_version: int | None = None


@dataclass(frozen=True)
class TakeSeat:
    """Sit down, change seats, or come back."""

    player_id: str
    seat: int | None = None
    partner_id: str | None = None
    """Take one of two free seats opposite, and keep the other for this player."""
    keep: tuple[tuple[int, str], ...] = ()
    """Seats to keep as well, each with its player. One that cannot be kept is passed over."""


@dataclass(frozen=True)
class SeatBot:
    player_id: str | None
    """None for the operator."""
    level: str
    seat: int | None = None
    host_deleted: bool = False
    """The log does not tell of the deletion of a creator who had no seat."""
    host_absent_since: int | None = None


@dataclass(frozen=True)
class LeaveSeat:
    """Get up, or decline a kept seat."""

    player_id: str
    seat: int
    reason: AwayReason = "left"


@dataclass(frozen=True)
class CallOff:
    player_id: str


@dataclass(frozen=True)
class Kick:
    player_id: str | None
    """Who asks; None for the operator."""
    seat: int


@dataclass(frozen=True)
class EndGame:
    """The operator's. With no winners, the game is abandoned."""

    winners: tuple[int, ...] = ()


@dataclass(frozen=True)
class StartWithBots:
    """The wait for players is over."""


@dataclass(frozen=True)
class AbandonIdle:
    """Nothing has happened for too long."""


@dataclass(frozen=True)
class TakeBack:
    """Its player goes on in another game, from before their last move."""


Command = (
    MakeMove
    | TakeSeat
    | SeatBot
    | LeaveSeat
    | CallOff
    | Kick
    | EndGame
    | StartWithBots
    | AbandonIdle
    | TakeBack
)
