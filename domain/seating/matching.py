"""Which waiting table a quick match may join, and in which seat."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from domain.commands import LeaveSeat, TakeSeat
from domain.competition.rated_games import RATED_MATCH_IDLE_SECONDS, check_rated_options
from domain.creation import Plan
from domain.events import MAX_IDLE_SECONDS, GameCreated, Occupant
from domain.frozen import replace
from domain.refusals import Fault, Invalid, Refusal
from domain.seating.rooms import WAIT_SECONDS, room_of
from domain.seating.seats import can_keep, take_seat
from domain.state import Game
from domain.timing.schedule import KEPT_SEAT_MS
from domain.variants import VARIANTS, rules_for
from domain.variants.rules import Rules

AvoidLists = Mapping[str, Collection[str]]
"""Whom each player asked not to meet. No one is ever shown another's."""


@dataclass(frozen=True)
class MatchRequest:
    player_id: str
    partner_id: str | None = None
    avoid: frozenset[str] = frozenset()
    bot: bool = False
    """The caller is a program. For rating, programs and people play apart."""


def usual_table(variant: str, options: Mapping[str, object], pool: str, rated: bool) -> Plan:
    """The empty table of a quick match that is in no room, with every option. Raises `Invalid`."""
    players = VARIANTS[variant].usual_players
    every_option = VARIANTS[variant].read_options(options, players)
    if rated:
        check_rated_options(variant, every_option, players)
    return Plan(
        variant,
        seats=(Occupant("open"),) * players,
        options=every_option,
        visibility="public",
        start_in_seconds=WAIT_SECONDS,
        rated=rated,
        idle_seconds=RATED_MATCH_IDLE_SECONDS if rated else MAX_IDLE_SECONDS,
        entry="host" if pool else "open",
    )


def check_company(table: Plan, request: MatchRequest, pool: str = "") -> None:
    """Raises `Invalid` for wishes that no such table could meet."""
    wishes = {"pool": pool, "partner_id": request.partner_id, "avoid": request.avoid}
    if table.rated and (chosen := [name for name, wish in wishes.items() if wish]):
        detail = "Nobody chooses their company in a rated match. Leave this out."
        raise Invalid(*(Fault(f"/{name}", detail) for name in chosen))
    if request.partner_id is None:
        return
    if not _rules(table).partners:
        title = VARIANTS[table.variant].title
        raise Invalid(Fault("/partner_id", f"{title} has no partners under these options."))
    if request.partner_id == request.player_id:
        raise Invalid(Fault("/partner_id", "Expected another player: you cannot be your own partner."))
    if request.partner_id in request.avoid:
        raise Invalid(Fault("/partner_id", "This player is also in avoid."))


def new_table(table: Plan, request: MatchRequest) -> Plan:
    """The empty table, with the caller at it."""
    side_of = _rules(table).side_of
    seats = [Occupant("human", request.player_id), *[Occupant("open")] * (len(side_of) - 1)]
    seats[_partners_seat(side_of, 0)] = Occupant("open", reserved_for=request.partner_id)
    return replace(table, seats=tuple(seats))


def seat_at(game: Game, request: MatchRequest, lists: AvoidLists, blocks: AvoidLists) -> TakeSeat | None:
    """How the caller would sit at this waiting table; None if it does not suit."""
    player_id, partner_id = request.player_id, request.partner_id
    if (own := game.seat_of(player_id)) is not None:
        opposite = _partners_seat(game.rules.side_of, own)
        if not partner_id or not can_keep(game, opposite, partner_id):
            return TakeSeat(player_id)
        if would_clash(game, {partner_id}, frozenset(), lists) or is_blocked(game, {partner_id}, blocks):
            return TakeSeat(player_id)
        return TakeSeat(player_id, partner_id=partner_id, keep=((opposite, partner_id),))
    command, comers = TakeSeat(player_id, partner_id=partner_id), {player_id, partner_id or player_id}
    if (partner := game.seat_of(partner_id)) is not None:
        command, comers = TakeSeat(player_id, _partners_seat(game.rules.side_of, partner)), {player_id}
    elif partner_id and comers & game.members:
        return None  # One of them is awaited here as somebody else's partner.
    if would_clash(game, comers, request.avoid, lists) or is_blocked(game, comers, blocks):
        return None
    try:
        take_seat(game, command)
    except Refusal:
        return None
    return command


def lapsed_seat(game: Game, now: int) -> LeaveSeat | None:
    """Where no bot will take a kept seat, a partner who does not come must not hold up the table for ever."""
    if game.created.start_in_seconds or now < game.kept_at + KEPT_SEAT_MS:
        return None
    kept = (LeaveSeat(seat.reserved_for, n) for n, seat in enumerate(game.seats) if seat.reserved_for)
    return next(kept, None)


def check_seat_by_id(game: Game, command: TakeSeat, may_host: bool) -> None:
    """Raises a `Refusal` where only the matching gives this seat. It goes by the table's own terms."""
    created, player_id = game.created, command.player_id
    own = game.seat_for(player_id)
    is_own = own is not None and command.seat in (None, own)
    if created.entry == "operator" and game.seat_of(player_id) is None:
        raise Refusal("forbidden", "Only the operator may enter a player in this room, by POST /v1/matches.")
    if created.entry == "host" and own is None and not may_host:
        raise Refusal(
            "forbidden", "A seat at a pool's table needs the scope host, as asking for the pool does."
        )
    if not is_own and (created.rated or room_of(created)):
        what = "a room's table" if room_of(created) else "a rated quick match"
        raise Refusal("seat_unavailable", f"The seats of {what} are given by POST /v1/matches.")


def would_clash(game: Game, comers: set[str], avoid: frozenset[str], lists: AvoidLists) -> bool:
    """Whether those who come avoid, or are avoided by, anyone who sits at the table or is awaited there."""
    others = game.members - comers
    return not avoid.isdisjoint(others) or any(comers.intersection(lists.get(id_, ())) for id_ in others)


def blocks_hold(table: Plan | GameCreated) -> bool:
    """Nobody chooses their company where something is at stake."""
    return not table.rated and table.entry != "operator"


def is_blocked(game: Game, comers: set[str], blocks: AvoidLists) -> bool:
    """Whether any of those who come blocks, or is blocked by, anyone who sits at the table or is awaited."""
    theirs = frozenset(blocked for player_id in comers for blocked in blocks.get(player_id, ()))
    return would_clash(game, comers, theirs, blocks)


def is_expecting(game: Game, request: MatchRequest) -> bool:
    """Whether the caller or their partner has a place here already. Such a table comes before any other."""
    return request.player_id in game.members or request.partner_id in game.members


def _rules(table: Plan) -> Rules:
    players = len(table.seats or ())
    return rules_for(table.variant, players, VARIANTS[table.variant].read_options(table.options, players))


def _partners_seat(side_of: Sequence[int], seat: int) -> int:
    """The one opposite, unless that is an opponent's and another is not."""
    opposite = (seat + len(side_of) // 2) % len(side_of)
    beside = [other for other, side in enumerate(side_of) if side == side_of[seat] and other != seat]
    return beside[0] if beside and opposite not in beside else opposite
