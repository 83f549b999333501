"""While a rated match waits, nobody is shown who else is at it, so nobody can pick their opponents."""

from collections.abc import Sequence

from domain import events as ev
from domain.frozen import replace
from domain.seating.draw import is_drawn
from domain.state import Game


def hides_company(game: Game) -> bool:
    return game.status == "waiting" and is_drawn(game.created)


def log_hides_company(log: Sequence[ev.Recorded]) -> bool:
    """`hides_company`, of a log that ends with an append."""
    waiting = isinstance(log[-1].event, ev.GameCreated | ev.SeatTaken | ev.SeatLeft)
    return waiting and isinstance(log[0].event, ev.GameCreated) and is_drawn(log[0].event)


def unnamed(recorded: ev.Recorded, but: str | None = None) -> ev.Recorded:
    """The event, naming no player but this one."""
    event = recorded.event
    if isinstance(event, ev.GameCreated):
        seats = (seat if seat.player_id == but else replace(seat, player_id=None) for seat in event.seats)
        event = replace(event, seats=tuple(seats))
    elif isinstance(event, ev.SeatTaken | ev.SeatLeft) and event.player_id != but:
        event = replace(event, player_id=None)
    return ev.Recorded(recorded.seq, recorded.at, event)
