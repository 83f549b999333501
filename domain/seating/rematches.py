"""Which games have a rematch, and what it takes over from them."""

from collections.abc import Container

from domain.creation import NORMAL_BOT, Plan
from domain.events import Occupant
from domain.levels import plays
from domain.refusals import Refusal
from domain.seating.rooms import room_of
from domain.seating.seats import can_keep
from domain.state import Game, Seat


def check_rematch(game: Game, player_id: str) -> None:
    """For a player who had a seat in the game."""
    created = game.created
    if created.challenge_id is not None:
        raise Refusal("forbidden", "A challenge's board is played once, and has no rematch.")
    if room_of(created):
        raise Refusal("forbidden", "A room's game has no rematch. Enter the room again.")
    if created.origin:
        raise Refusal("forbidden", "A tournament's table has no rematch.")
    if created.creator_id is None and not created.quick_match:
        raise Refusal("forbidden", "The operator made this game, so it has no rematch.")
    if player_id in game.removed:
        raise Refusal("forbidden", "You were removed from this game, and have no part in its rematch.")
    if not game.ended:
        raise Refusal("game_not_over", "A rematch can be asked for once the game has ended.")


def rematch_plan(game: Game, player_id: str, able: Container[str | None]) -> Plan:
    """The asker sits down, and a seat is kept for each of the others who is still `able` to play."""

    def occupant(seat: Seat) -> Occupant:
        if seat.level and not plays(seat.level, game.created.variant):
            return NORMAL_BOT  # Its package has gone.
        if seat.kind == "bot" or seat.player_id == player_id:
            return Occupant(seat.kind, seat.player_id, seat.level)
        is_kept = seat.player_id in able and seat.away != "removed"
        return Occupant("open", reserved_for=seat.player_id if is_kept else None)

    old = game.created
    return Plan(
        variant=old.variant,
        creator_id=player_id,
        seats=tuple(map(occupant, game.seats)),
        options=old.options,
        visibility=old.visibility,
        turn_seconds=old.turn_seconds,
        start_in_seconds=old.start_in_seconds,
        bot_delay_ms=old.bot_delay_ms,
        idle_seconds=None if old.rated else old.idle_seconds,  # A rated game's is short because it is rated.
        aids=old.aids,
    )


def seats_to_offer_again(game: Game, rematch: Game, player_id: str) -> dict[int, str]:
    """The old seats, still free, of those who declined or got up. To accept an offer is not to repeat it."""
    if any(seat.reserved_for == player_id for seat in rematch.seats):
        return {}
    others = {n: s.player_id for n, s in enumerate(game.seats) if s.player_id and s.away != "removed"}
    return {n: id_ for n, id_ in others.items() if id_ != player_id and can_keep(rematch, n, id_)}
