"""What the service must do next for a game that nobody touches, and when."""

from dataclasses import dataclass
from typing import Literal

from domain.events import MAX_IDLE_SECONDS
from domain.levels import plays
from domain.state import Game, Seat

DAY_MS = 86_400_000
_NEVER_MS = 2**52
KEPT_SEAT_MS = 60_000
"""A rematch or a quick match waits this long for a player whose seat is kept: its asker chose no wait."""
DESERTED_SECONDS, DESERTED_TURNS = 300, 3


@dataclass(frozen=True)
class Due:
    """`what` is `bot` or `clock` (a move for `seat` by a bot of `level`), `start` or `abandon`."""

    at: int
    what: Literal["bot", "clock", "start", "abandon"]
    seat: int = 0
    level: str = "normal"


def deadline(game: Game) -> int | None:
    """When the clock runs out, or when a waiting game will start."""
    created = game.created
    if game.status == "waiting":
        return _start_at(game) if created.start_in_seconds else None
    if created.turn_seconds and awaited(game):
        return game.asked_at + created.turn_seconds * 1000
    return None


def last_call(game: Game) -> int:
    """When those to move must be told, present or not: at half time, which leaves a push time to arrive."""
    return game.asked_at + (game.created.turn_seconds * 500 or _NEVER_MS)


def _start_at(game: Game) -> int:
    created = game.created
    at = game.created_at + created.start_in_seconds * 1000
    if (created.rematch_of or created.quick_match) and any(seat.reserved_for for seat in game.seats):
        return max(at, game.kept_at + KEPT_SEAT_MS)
    return at


def awaited(game: Game) -> list[int]:
    """The seats to move whose players are expected to do it themselves."""
    return [seat for seat in game.to_move if game.seats[seat].kind == "human" and not game.seats[seat].away]


def played_by_bot(game: Game, seat: Seat) -> bool:
    """With every human away the game pauses, but only for a player who ran out of time and may be back."""
    return seat.kind == "bot" or (seat.away is not None and (seat.away != "timeout" or not game.unattended))


def next_due(game: Game) -> Due | None:
    """None once the game has ended."""
    if game.ended:
        return None
    options = []
    if (time_up := deadline(game)) is not None:
        options.append(
            Due(time_up, "start") if game.status == "waiting" else Due(time_up, "clock", awaited(game)[0])
        )
    for number in game.to_move:
        seat = game.seats[number]
        if played_by_bot(game, seat):
            level = seat.level if seat.level and plays(seat.level, game.created.variant) else "normal"
            options.append(Due(game.moved_at + game.created.bot_delay_ms, "bot", number, level))
    if options:
        return min(options, key=lambda due: due.at)
    return when_idle(game)


def when_idle(game: Game) -> Due:
    return Due(game.updated_at + _idle_seconds(game) * 1000, "abandon")


def _idle_seconds(game: Game) -> int:
    """A game with no creator may hold stakes, so by default it waits only briefly once all are away."""
    created = game.created
    if created.creator_id is None and created.idle_seconds == MAX_IDLE_SECONDS and game.unattended:
        return min(max(DESERTED_SECONDS, DESERTED_TURNS * created.turn_seconds), MAX_IDLE_SECONDS)
    return created.idle_seconds
