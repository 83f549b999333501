"""Which waiting table a quick match may join, and in which seat."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from domain.commands import TakeSeat
from domain.competition.rated_games import RATED_MATCH_IDLE_SECONDS, check_rated_options
from domain.creation import Plan
from domain.events import MAX_IDLE_SECONDS, Occupant, Options
from domain.refusals import Fault, Invalid, Refusal
from domain.seating.seats import take_seat
from domain.state import Game
from domain.variants import VARIANTS, rules_for

WAIT_SECONDS = 20

AvoidLists = Mapping[str, Collection[str]]
"""Whom each player asked not to meet. No one is ever shown another's."""


@dataclass(frozen=True)
class MatchRequest:
    player_id: str
    variant: str
    options: Mapping[str, object] = field(default_factory=dict)
    pool: str = ""
    rated: bool = False
    partner_id: str | None = None
    avoid: frozenset[str] = frozenset()
    bot: bool = False
    """The caller is a program. For rating, programs and people play apart."""


def checked_options(request: MatchRequest) -> Options:
    """Every option of the game that is asked for. Raises `Invalid` for a request that no table could suit."""
    variant = VARIANTS[request.variant]
    options = variant.read_options(request.options, variant.usual_players)
    if request.rated:
        if chosen := [name for name in ("pool", "partner_id", "avoid") if getattr(request, name)]:
            detail = "A rated quick match cannot choose its company. Leave this out, or rated."
            raise Invalid(*(Fault(f"/{name}", detail) for name in chosen))
        check_rated_options(variant.name, options, variant.usual_players)
    if request.partner_id is None:
        return options
    if not rules_for(variant.name, variant.usual_players, options).partners:
        raise Invalid(Fault("/partner_id", f"{variant.title} has no partners under these options."))
    if request.partner_id == request.player_id:
        raise Invalid(Fault("/partner_id", "Expected another player: you cannot be your own partner."))
    if request.partner_id in request.avoid:
        raise Invalid(Fault("/partner_id", "This player is also in avoid."))
    return options


def new_table(request: MatchRequest) -> Plan:
    players = VARIANTS[request.variant].usual_players
    seats = [Occupant("human", request.player_id), *[Occupant("open")] * (players - 1)]
    seats[players // 2] = Occupant("open", reserved_for=request.partner_id)
    return Plan(
        request.variant,
        seats=tuple(seats),
        options=request.options,
        visibility="public",
        start_in_seconds=WAIT_SECONDS,
        rated=request.rated,
        idle_seconds=RATED_MATCH_IDLE_SECONDS if request.rated else MAX_IDLE_SECONDS,
    )


def seat_at(game: Game, request: MatchRequest, lists: AvoidLists) -> TakeSeat | None:
    """How the caller would sit at this waiting table; None if it does not suit."""
    player_id, partner_id = request.player_id, request.partner_id
    if game.seat_of(player_id) is not None:
        return TakeSeat(player_id)
    command, comers = TakeSeat(player_id, partner_id=partner_id), {player_id, partner_id or player_id}
    if (partners_seat := game.seat_of(partner_id)) is not None:
        opposite = (partners_seat + len(game.seats) // 2) % len(game.seats)
        command, comers = TakeSeat(player_id, opposite), {player_id}
    elif partner_id and comers & game.members:
        return None  # One of them is awaited here as somebody else's partner.
    if would_clash(game, comers, request.avoid, lists):
        return None
    try:
        take_seat(game, command)
    except Refusal:
        return None
    return command


def would_clash(game: Game, comers: set[str], avoid: frozenset[str], lists: AvoidLists) -> bool:
    """Whether those who come avoid, or are avoided by, anyone who sits at the table or is awaited there."""
    others = game.members - comers
    return not avoid.isdisjoint(others) or any(comers.intersection(lists.get(id_, ())) for id_ in others)


def is_expecting(game: Game, request: MatchRequest) -> bool:
    """Whether the caller or their partner has a place here already. Such a table comes before any other."""
    return request.player_id in game.members or request.partner_id in game.members
