"""What can be asked of a game. `decide` turns each into events, or refuses it."""

from dataclasses import dataclass

from domain.moves import Move


@dataclass(frozen=True)
class MakeMove:
    seat: int
    move: Move
    by: str = "player"
    """`player`, `bot` (also for an away player) or `clock`."""
    seen_version: int | None = None


@dataclass(frozen=True)
class TakeSeat:
    """Sit down, change seats, or come back."""

    player_id: str
    seat: int | None = None


@dataclass(frozen=True)
class SeatBot:
    player_id: str
    level: str
    seat: int | None = None


@dataclass(frozen=True)
class LeaveSeat:
    player_id: str
    seat: int
    reason: str = "left"


@dataclass(frozen=True)
class CallOff:
    player_id: str


@dataclass(frozen=True)
class StartWithBots:
    """The wait for players is over."""


@dataclass(frozen=True)
class AbandonIdle:
    """Nothing has happened for too long."""


Command = MakeMove | TakeSeat | SeatBot | LeaveSeat | CallOff | StartWithBots | AbandonIdle
