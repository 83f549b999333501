"""Read who comes and goes. A log does not say who asked for it, so only its being possible is checked."""

from typing import get_args

from domain import events as ev
from domain.logs.comparison import compare
from domain.logs.fields import Raw, choice, gives_reason, invalid, optional, required, seat_among, text
from domain.state import Game
from domain.terms import AWAY_REASONS, SEAT_KINDS

SEAT_EVENTS = get_args(ev.SeatEvent)


def read_seat(raw: Raw, game: Game) -> int:
    return required(raw, "seat", seat_among(len(game.seats)))


def read_occupant(raw: Raw) -> ev.Occupant:
    kind = optional(raw, "kind", choice(*SEAT_KINDS)) or "human"
    player_id, level = optional(raw, "player_id", text), optional(raw, "level", text)
    if kind == "open":
        return ev.Occupant(kind, reserved_for=optional(raw, "reserved_for", text))
    return ev.Occupant(kind, player_id, level)


def read_seat_event(kind: type[ev.Event], raw: Raw, game: Game) -> ev.Event:
    number = read_seat(raw, game)
    seat, waiting = game.seats[number], game.status == "waiting"
    if seat.away == "removed":
        raise invalid(f"Seat {number} cannot come or go after being removed.")
    if kind is ev.SeatReturned:
        if not seat.away:
            raise invalid(f"Seat {number} cannot return without having been away.")
        return ev.SeatReturned(number)
    if kind is ev.SeatAway:
        if waiting:
            raise invalid(f"Seat {number} cannot be away: the game has not started.")
        return ev.SeatAway(number, optional(raw, "reason", choice(*AWAY_REASONS)) or "left")
    if not waiting:
        raise invalid("That seat cannot change hands: the game has started.")
    if kind is ev.SeatTaken:
        return _taken(number, read_occupant(raw), game)
    if kind is ev.SeatKept:
        return _kept(number, required(raw, "reserved_for", text), game)
    if kind is ev.SeatDeclined:
        if seat.reserved_for is None:
            raise invalid("That seat cannot be declined: it is kept for nobody.")
        declined = ev.SeatDeclined(number, seat.reserved_for)
        compare(raw, declined, len(game.seats))
        return declined
    if seat.kind == "open":
        raise invalid("That seat cannot be left: nobody is in it.")
    left = ev.SeatLeft(
        number, seat.kind, seat.player_id, seat.level, "removed" if gives_reason(raw, "removed") else None
    )
    compare(raw, left, len(game.seats))
    return left


def _taken(number: int, occupant: ev.Occupant, game: Game) -> ev.SeatTaken:
    if game.seats[number].kind != "open":
        raise invalid("That seat cannot be taken: it is not open.")
    if occupant.kind == "open":
        raise invalid("A seat is taken by a human or a bot.")
    if (held := game.seat_of(occupant.player_id)) is not None:
        raise invalid(f"That seat cannot be taken by someone who is seated already (seat {held}).")
    if occupant.player_id in game.removed:
        raise invalid("That seat cannot be taken by a player who was removed.")
    return ev.SeatTaken(number, occupant.kind, occupant.player_id, occupant.level)


def _kept(number: int, player_id: str, game: Game) -> ev.SeatKept:
    if game.seats[number].kind != "open" or game.seats[number].reserved_for:
        raise invalid("That seat cannot be kept: it is not free.")
    if (held := game.seat_for(player_id)) is not None:
        raise invalid(f"That seat cannot be kept for someone who has one already (seat {held}).")
    return ev.SeatKept(number, player_id)
