"""Comings and goings at the table."""

from domain import events as ev
from domain.commands import Kick, LeaveSeat, SeatBot, TakeSeat
from domain.levels import check_level
from domain.refusals import Fault, Invalid, Refusal
from domain.seating import hosting
from domain.seating.endings import abandoned, others_stay
from domain.state import Game
from domain.terms import AwayReason


def take_seat(game: Game, command: TakeSeat) -> list[ev.Event]:
    kept = [ev.SeatKept(*each) for each in command.keep if can_keep(game, *each)]
    return [*_sit(game, command), *kept]


def can_keep(game: Game, number: int, player_id: str) -> bool:
    is_free = game.status == "waiting" and game.seats[number].kind == "open"
    is_new = game.seat_for(player_id) is None and player_id not in game.removed
    return is_free and is_new and not game.seats[number].reserved_for


def _sit(game: Game, command: TakeSeat) -> list[ev.Event]:
    player_id, held = command.player_id, game.seat_of(command.player_id)
    _check_exists(game, command.seat)
    if player_id in game.removed:
        raise Refusal("forbidden", "You were removed from this game, and can take no seat in it.")
    if held is not None and (game.status != "waiting" or command.seat in (None, held)):
        return [ev.SeatReturned(held)] if game.seats[held].away else []
    if held is None and command.partner_id is not None:
        return _take_pair(game, player_id, command.partner_id)
    free = [number for number in _open_seats(game) if game.seats[number].reserved_for in (None, player_id)]
    if not free and _open_seats(game):
        raise Refusal("seat_unavailable", "Every open seat at this table is kept for another player.")
    if (assigned := _assigned_seat(game, player_id)) is not None:
        if assigned not in free or command.seat not in (None, assigned):
            raise Refusal("seat_unavailable", f"The operator gave you seat {assigned}, and no other.")
        free = [assigned]
    free.sort(key=lambda number: game.seats[number].reserved_for is None)
    taken = ev.SeatTaken(_choose(free, command.seat), "human", player_id, None)
    if held is None:
        return [taken]
    return [ev.SeatLeft(held, "human", player_id, None), *_withdraw_invitation(game, held), taken]


def seat_bot(game: Game, command: SeatBot, at: int) -> list[ev.Event]:
    hosting.check_may_seat_bot(game, command, at)
    _check_exists(game, command.seat)
    check_level(game.created, command.level, "/level")
    if game.created.rated and command.level == "random":
        raise Invalid(Fault("/level", "A rated game cannot have a random bot."))
    free = sorted(_open_seats(game), key=lambda number: game.seats[number].reserved_for is not None)
    return [ev.SeatTaken(_choose(free, command.seat), "bot", None, command.level)]


def fill_with_bots(game: Game) -> list[ev.Event]:
    if hosting.is_deserted(game):
        return [abandoned(game, "everyone_left")]
    return [ev.SeatTaken(number, "bot", None, game.created.fill_level) for number in _open_seats(game)]


def leave_seat(game: Game, command: LeaveSeat) -> list[ev.Event]:
    number, player_id = command.seat, command.player_id
    if not 0 <= number < len(game.seats):
        raise Refusal("not_found", _no_such_seat(game, number))
    if (own := game.seat_for(player_id)) is None:
        raise Refusal("not_seated", "You have no seat in this game.")
    if own != number:
        raise Refusal("forbidden", "You may leave only your own seat.")
    if game.seats[own].kind == "open":
        return [ev.SeatDeclined(own, player_id)]
    return _vacate(game, own, command.reason)


def kick(game: Game, command: Kick, at: int) -> list[ev.Event]:
    number, kicker = command.seat, command.player_id
    if kicker is not None:
        hosting.check_may_kick(game, kicker)
    _check_exists(game, number)
    seat = game.seats[number]
    if seat.kind != "human":
        raise Invalid(Fault("/seat", "No player is in that seat."))
    if kicker is not None and kicker == seat.player_id:
        raise Invalid(Fault("/seat", "That seat is your own. You may leave it."))
    if kicker is None or game.status == "waiting":
        return _vacate(game, number, "removed")
    if seat.away == "kicked":
        return []
    hosting.check_kept_waiting(game, number, at)
    return [ev.SeatAway(number, "kicked")]


def _take_pair(game: Game, player_id: str, partner_id: str) -> list[ev.Event]:
    """Two free seats that face each other. If no two do, a player who waits alone moves over to make them."""
    free = [number for number in _open_seats(game) if game.seats[number].reserved_for is None]
    side_of, seats = game.rules.side_of, game.seats
    pairs = [(a, b) for a in free for b in range(len(seats)) if a != b and side_of[a] == side_of[b]]
    can_be_had = [(a, b) for a, b in pairs if b in free] or [
        (a, b) for a, b in pairs if seats[b].kind != "open" and len(free) > 1
    ]
    if not can_be_had or partner_id in game.removed or game.seat_for(partner_id) is not None:
        raise Refusal("seat_unavailable", "This table has no two seats for you and your partner.")
    own, kept = can_be_had[0]
    events: list[ev.Event] = [ev.SeatTaken(own, "human", player_id, None), ev.SeatKept(kept, partner_id)]
    if kept in free:
        return events
    single, spare = (seats[kept].kind, seats[kept].player_id, seats[kept].level), max(set(free) - {own})
    return [ev.SeatLeft(kept, *single), ev.SeatTaken(spare, *single), *events]


def _vacate(game: Game, number: int, reason: AwayReason) -> list[ev.Event]:
    seat, waiting = game.seats[number], game.status == "waiting"
    if seat.away in (reason, "removed"):
        return []
    left = (
        ev.SeatLeft(number, "human", seat.player_id, None, "removed" if reason == "removed" else None)
        if waiting
        else ev.SeatAway(number, reason)
    )
    if (not waiting or game.created.quick_match) and not others_stay(game, seat.player_id):
        return [left, abandoned(game, "everyone_left")]
    return [left, *_withdraw_invitation(game, number)]


def _withdraw_invitation(game: Game, vacated: int) -> list[ev.Event]:
    """A quick match keeps a seat only beside the partner who asked for it."""
    if not game.created.quick_match:
        return []
    side_of = game.rules.side_of
    return [
        ev.SeatDeclined(number, seat.reserved_for)
        for number, seat in enumerate(game.seats)
        if seat.reserved_for and side_of[number] == side_of[vacated]
    ]


def _assigned_seat(game: Game, player_id: str) -> int | None:
    """Where the operator seated the player or kept them a seat: it has chosen their side."""
    if game.created.creator_id is not None or game.created.quick_match:
        return None
    named = [seat.player_id or seat.reserved_for for seat in game.created.seats]
    return named.index(player_id) if player_id in named else None


def _open_seats(game: Game) -> list[int]:
    return [number for number, seat in enumerate(game.seats) if seat.kind == "open"]


def _choose(free: list[int], wanted: int | None) -> int:
    if not free:
        raise Refusal("seat_unavailable", "No seat at this table is free.")
    if wanted is not None and wanted not in free:
        raise Refusal(
            "seat_unavailable", f"Seat {wanted} is not free. Free: {', '.join(map(str, sorted(free)))}."
        )
    return free[0] if wanted is None else wanted


def _check_exists(game: Game, seat: int | None) -> None:
    if seat is not None and not 0 <= seat < len(game.seats):
        raise Invalid(Fault("/seat", _no_such_seat(game, seat)))


def _no_such_seat(game: Game, seat: int) -> str:
    return f"There is no seat {seat}: this table has seats 0 to {len(game.seats) - 1}."
