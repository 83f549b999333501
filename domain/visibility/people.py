"""What is told of the people at a table, beside its log: a stream's notices, and news for a home screen."""

from collections.abc import Container, Mapping, Sequence

from domain import events as ev
from domain.refusals import Refusal
from domain.state import Game, Seat
from domain.visibility.company import hides_company
from domain.visibility.events import Json
from domain.visibility.views import Profile
from domain.visibility.whose_turn import expected


def present_seats(seats: Sequence[Seat], present: Container[str]) -> list[int]:
    """A player who was removed only watches."""
    return [
        number
        for number, seat in enumerate(seats)
        if seat.player_id and seat.player_id in present and seat.away != "removed"
    ]


def seated_players(
    game: Game,
    viewer_id: str | None,
    known: Mapping[str, tuple[Profile, Mapping[str, str]]],
    ratings: Mapping[str, int],
) -> list[Json]:
    """Those whom the viewer's view names. `known` has the profile and metadata of all who are not deleted."""
    return [
        {
            "seat": number,
            "player_id": seat.player_id,
            "name": known[seat.player_id][0].name,
            "bot": known[seat.player_id][0].bot,
            "metadata": known[seat.player_id][1],
            "rating": ratings.get(seat.player_id),
        }
        for number, seat in enumerate(game.seats)
        if seat.player_id and seat.player_id in known
        if seat.player_id == viewer_id or not hides_company(game)
    ]


def presence_notice(seats: list[int]) -> Json:
    return {"type": "presence", "seats": seats}


def emote_notice(game: Game, player_id: str, emote: str) -> Json:
    seat = game.seat_of(player_id)
    if seat is None or game.seats[seat].away == "removed":
        raise Refusal("not_seated", "You have no seat in this game.")
    return {"type": "emote", "seat": seat, "emote": emote}


def rematch_notices(game_id: str, before: Game | None, after: Game, events: Sequence[ev.Event]) -> list[Json]:
    """For the followers of the game before: who has offered this rematch, or taken the seat kept for them."""
    if before is None:
        seats = [number for number, seat in enumerate(after.created.seats) if seat.player_id]
    else:
        kept = {seat.reserved_for: number for number, seat in enumerate(before.seats) if seat.reserved_for}
        seats = [kept[e.player_id] for e in events if isinstance(e, ev.SeatTaken) and e.player_id in kept]
    return [rematch_notice(game_id, seat) for seat in seats]


def rematch_notice(game_id: str, seat: int) -> Json:
    return {"type": "rematch", "game_id": game_id, "seat": seat}


def players_with_news(before: Game | None, after: Game) -> set[str]:
    """Whose home screens a command changes: the game's status or seats are new, or their turn is."""
    if before is None:
        return after.members
    if before.status != after.status or (before.seats is not after.seats and _who(before) != _who(after)):
        return before.members | after.members
    return (_to_move(before) ^ _to_move(after)) | (set(expected(before)) ^ set(expected(after)))


def _who(game: Game) -> list[tuple[object, ...]]:
    return [(seat.kind, seat.player_id, seat.level, seat.reserved_for, seat.away) for seat in game.seats]


def _to_move(game: Game) -> set[str]:
    return {player_id for seat in game.to_move if (player_id := game.seats[seat].player_id)}
