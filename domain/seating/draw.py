"""Nobody chooses their company in a rated match: its seats are drawn when the last one is filled."""

from hashlib import sha256

from domain import events as ev
from domain.state import Game


def is_drawn(created: ev.GameCreated) -> bool:
    return created.rated and created.quick_match


def with_draw(game: Game, events: list[ev.Event]) -> list[ev.Event]:
    """If these events would fill such a table, all at it get up instead, and sit down as the seed says."""
    coming = [(e.kind, e.player_id, e.level) for e in events if isinstance(e, ev.SeatTaken)]
    if not (coming and is_drawn(game.created)):
        return events
    seated = {n: (s.kind, s.player_id, s.level) for n, s in enumerate(game.seats) if s.kind != "open"}
    if len(everyone := [*seated.values(), *coming]) < len(game.seats):
        return events
    order = sorted(
        range(len(everyone)), key=lambda n: sha256(f"{game.created.seed}:seat:{n}".encode()).digest()
    )
    return [
        *(ev.SeatLeft(number, *occupant) for number, occupant in seated.items()),
        *(ev.SeatTaken(number, *everyone[drawn]) for number, drawn in enumerate(order)),
    ]
