"""What another program's bot is told on its turn: the view and events that a player in its seat gets."""

from collections.abc import Iterable, Mapping

from domain.events import Recorded
from domain.state import Game
from domain.visibility.events import Json, shown_event
from domain.visibility.views import Profile, public_view, show_seat


def seat_view(seat: int, game: Game, game_id: str | None, profiles: Mapping[str, Profile]) -> Json:
    """Whoever sits there, and with no invite."""
    view = public_view(game, game_id, profiles) | {"you": seat}
    show_seat(view, game, seat)
    return view


def question_for(
    seat: int, game: Game, game_id: str, events: Iterable[Recorded], profiles: Mapping[str, Profile]
) -> Json:
    shown = [shown_event(recorded, seat, game.rules) for recorded in events]
    return {"view": seat_view(seat, game, game_id, profiles), "events": shown}
