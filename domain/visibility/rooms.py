"""What anyone is shown of a room: its terms and how many wait in it, but never who."""

from domain.seating.rooms import Room
from domain.visibility.events import Json


def shown_room(room: Room, waiting: int) -> Json:
    return {
        "name": room.name,
        "title": room.title,
        "variant": room.variant,
        "options": room.options,
        "players": room.players,
        "turn_seconds": room.turn_seconds,
        "start_in_seconds": room.start_in_seconds,
        "level": room.level,
        "rated": room.rated,
        "metadata": room.metadata,
        "entry": room.entry,
        "waiting": waiting,
    }
