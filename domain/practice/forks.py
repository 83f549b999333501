"""A new game that plays on from some point of another."""

from collections.abc import Sequence

from domain import events as ev
from domain.commands import MakeMove
from domain.creation import Plan, Setup, check_seats, default_seats, first_event
from domain.frozen import replace
from domain.logs.moves import moves_in
from domain.practice.move_notation import write_move
from domain.refusals import Fault, Invalid, Refusal


def fork(
    log: Sequence[ev.Recorded],
    game_id: str | None,
    at: int,
    creator_id: str,
    seats: tuple[ev.Occupant, ...] | None,
    seed: str,
    invite: str | None,
    aids: bool = False,
) -> ev.GameCreated:
    """The first event of a game that will stand where `log` stood after the move that holds event `at`.

    `log` must be only what the creator may read, since every deal in it is dealt again. Raises `Invalid`.
    With no `invite`, the fork is for its creator's eyes alone.
    """
    original = log[0].event if log else None
    if not isinstance(original, ev.GameCreated):
        raise Invalid(Fault("/at", "The log has no event to play on from."))
    if not 1 <= at <= len(log):
        raise Invalid(Fault("/at", f"Expected an event from 1 to {len(log)}, where the readable log ends."))
    players = len(original.seats)
    seats = default_seats(creator_id, players) if seats is None else seats
    check_seats(seats, (players,))
    if invite is None and any(seat.kind != "bot" and seat.player_id != creator_id for seat in seats):
        raise Refusal("forbidden", "These are the cards of a challenge, so only bots may play them with you.")
    deals = [recorded.event for recorded in log if isinstance(recorded.event, ev.DealStarted)]
    setup = Setup(
        dealer=deals[0].dealer if deals else None,
        deals=tuple(deal.hands for deal in deals),
        turned=tuple(deal.turned for deal in deals if deal.turned),
        scores=original.scores,
        bags=original.bags,
    )
    # Under the rules that the moves were made by, or a corrected rule might refuse one of them.
    plan = Plan(
        original.variant,
        creator_id,
        seats,
        original.options,
        setup=setup,
        rules_revision=original.rules,
        aids=aids,
    )
    created = first_event(plan, seed, invite)
    past = log[: at + 1 if _opens_a_move(log, at) else at]
    return replace(created, forked_from=ev.ForkPoint(game_id, at), repeats=repeats_of(past))


def repeats_of(past: Sequence[ev.Recorded]) -> tuple[str, ...]:
    """The moves that bring a new game to where these events stand."""
    return tuple(write_move(_off_the_clock(command)) for _seq, command in moves_in(past))


def _opens_a_move(log: Sequence[ev.Recorded], at: int) -> bool:
    """Whether event `at` is a going or coming that the next event's move brought about."""
    if at == len(log):
        return False
    this, following = log[at - 1], log[at]
    move = following.event
    match this.event:
        case ev.SeatAway(seat, "timeout") if isinstance(move, ev.MoveEvent):
            return move.seat == seat and move.by == "clock"
        case ev.SeatReturned(seat) if isinstance(move, ev.MoveEvent | ev.HandSeen):
            # A player can also come back without moving. Only the time tells the two apart.
            return move.seat == seat and 0 < this.at == following.at
    return False


def _off_the_clock(command: MakeMove) -> MakeMove:
    """A bot made the clock's moves, and the seat's new player must not start out as late."""
    return replace(command, by="bot") if command.by == "clock" else command
