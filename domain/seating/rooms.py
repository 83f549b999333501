"""A room is a quick match whose terms the operator sets."""

from dataclasses import dataclass, field
from operator import attrgetter

from domain.creation import PUBLIC_TURN_SECONDS, Plan, first_event
from domain.events import GameCreated, Occupant, Options, Origin
from domain.frozen import replace
from domain.levels import check_level
from domain.metadata import Metadata
from domain.parsing import numbers_in_words
from domain.refusals import Fault, Invalid
from domain.state import Game
from domain.terms import Admission
from domain.variants import VARIANTS

WAIT_SECONDS = 20

_TERMS = attrgetter("variant", "turn_seconds", "start_in_seconds", "fill_level", "rated", "metadata", "entry")


@dataclass(frozen=True)
class Room:
    """Rooms are stored as these fields, so a new field needs a default and none is renamed."""

    name: str
    title: str
    variant: str
    players: int
    options: Options = field(default_factory=dict)
    turn_seconds: int = PUBLIC_TURN_SECONDS
    start_in_seconds: int = WAIT_SECONDS
    level: str = "normal"
    rated: bool = False
    metadata: Metadata = field(default_factory=dict)
    entry: Admission = "open"


def checked_room(room: Room) -> Room:
    """With every option of its game. Raises `Invalid` unless its tables can be made and filled."""
    counts = VARIANTS[room.variant].players
    if room.players not in counts:
        detail = f"This game is for {numbers_in_words(counts)} players, not {room.players}."
        raise Invalid(Fault("/players", detail))
    created = first_event(empty_table(room), seed=None)
    check_level(created, room.level, "/level")
    if room.rated and room.level == "random":
        raise Invalid(Fault("/level", "A rated game cannot have a random bot."))
    return replace(room, options=created.options)


def empty_table(room: Room) -> Plan:
    return Plan(
        room.variant,
        seats=(Occupant("open"),) * room.players,
        options=room.options,
        visibility="public",
        turn_seconds=room.turn_seconds,
        start_in_seconds=room.start_in_seconds,
        rated=room.rated,
        metadata=room.metadata,
        origin=Origin("room", room.name),
        fill_level=room.level,
        entry=room.entry,
    )


def has_terms_of(game: Game, table: Plan) -> bool:
    """Whether a room's game is like the tables that the room makes now."""
    wanted = first_event(table, seed=None)
    return (
        _TERMS(game.created) == _TERMS(wanted)
        and len(game.seats) == len(wanted.seats)
        and game.rules.options == wanted.options
    )


def room_of(created: GameCreated) -> str | None:
    return created.origin.id if created.origin and created.origin.field == "room" else None
