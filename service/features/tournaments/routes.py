"""Organising, entering and reading tournaments."""

from flask import Blueprint, Response

from domain.refusals import Refusal
from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.responses import json_response, located, no_content, repeated_if
from service.api.schemas.queries import PAGE, PlacesQuery, places_wanted
from service.features.tournaments.entering import Entering
from service.features.tournaments.organising import Organising
from service.features.tournaments.qr_code import get_qr_code
from service.features.tournaments.queries import Queries
from service.features.tournaments.schemas import (
    EntryPageSchema,
    NewEntrySchema,
    NewRoundSchema,
    NewTournamentSchema,
    RoundSchema,
    TournamentPageSchema,
    TournamentSchema,
    TournamentsQuery,
    TournamentStandingPageSchema,
)

routes = Blueprint("tournaments", __name__, url_prefix="/v1/tournaments")
routes.get("/<tournament_id>/qr-code")(get_qr_code)


@routes.post("")
@operation(
    Operation(
        "createTournament",
        {201: TournamentSchema},
        (409,),
        access="token",
        scope="host",
        body=NewTournamentSchema,
        example={"title": "Friday night", "variant": "spades", "rounds": 3, "duplicate": True},
        idempotent=True,
    )
)
def create_tournament(call: Call) -> Response:
    """Make a tournament, in which its organiser need not play. Whoever is given its id may enter it."""
    tournament_id, again = call.services.of(Organising).create(call.caller, call.idempotency_key, **call.body)
    return repeated_if(again, located(_shown(call, tournament_id, 201), f"/v1/tournaments/{tournament_id}"))


@routes.get("")
@operation(
    Operation("listTournaments", {200: TournamentPageSchema}, (409,), access="anyone", query=TournamentsQuery)
)
def list_tournaments(call: Call) -> Response:
    """List the public tournaments and those that the caller organises or has entered, newest first.

    Either key lists them all.
    """
    get = call.query.get
    return json_response(
        call.services.of(Queries).page(call.caller, get("cursor"), get("limit", PAGE), get("mine", False))
    )


@routes.get("/<tournament_id>")
@operation(Operation("getTournament", {200: TournamentSchema}, (409,), access="anyone"))
def get_tournament(call: Call, tournament_id: str) -> Response:
    """Read a tournament, with the caller's entry and present table."""
    return _shown(call, tournament_id)


@routes.delete("/<tournament_id>")
@operation(Operation("callOffTournament", {204: None}, (409,), access="token", scope="host"))
def call_off_tournament(call: Call, tournament_id: str) -> Response:
    """Call a tournament off, as its organiser. A round in play is abandoned, and does not count."""
    call.services.of(Organising).call_off(tournament_id, call.caller)
    return no_content()


@routes.post("/<tournament_id>/entries")
@operation(
    Operation(
        "enterTournament",
        {201: TournamentSchema},
        (409,),
        scope="play",
        body=NewEntrySchema,
        optional_body=True,
        idempotent=True,
    )
)
def enter_tournament(call: Call, tournament_id: str) -> Response:
    """Enter, to be seated from the next round on."""
    again = call.services.of(Entering).enter(tournament_id, call.player_id, call.idempotency_key, **call.body)
    return repeated_if(again, located(_shown(call, tournament_id, 201), f"/v1/tournaments/{tournament_id}"))


@routes.get("/<tournament_id>/entries")
@operation(Operation("listEntries", {200: EntryPageSchema}, (409,), access="anyone", query=PlacesQuery))
def list_entries(call: Call, tournament_id: str) -> Response:
    """List those who would be seated in the next round, in the order in which they entered."""
    return json_response(call.services.of(Queries).entries(tournament_id, *places_wanted(call.query)))


@routes.put("/<tournament_id>/entries/<player_id>")
@operation(Operation("changeEntry", {200: TournamentSchema}, (409,), scope="play", body=NewEntrySchema))
def change_entry(call: Call, tournament_id: str, player_id: str) -> Response:
    """Name another partner, or none, before the caller's first round. The player may be `me`."""
    if player_id not in ("me", call.player_id):
        call.services.of(Queries).one(tournament_id, None)  # An unknown one is `not_found` first.
        raise Refusal("forbidden", "You may change only your own entry.")
    call.services.of(Entering).name_partner(tournament_id, call.player_id, **call.body)
    return _shown(call, tournament_id)


@routes.delete("/<tournament_id>/entries/<player_id>")
@operation(Operation("leaveTournament", {204: None}, (409,), access="token", scope="play"))
def leave_tournament(call: Call, tournament_id: str, player_id: str) -> Response:
    """Withdraw, or as the organiser remove a player. The player may be `me`.

    One who withdraws keeps their place in the standings, and may enter again. One who is removed does
    neither, and loses their seat at once.
    """
    call.services.of(Entering).leave(
        tournament_id, call.player_id if player_id == "me" else player_id, call.caller
    )
    return no_content()


@routes.post("/<tournament_id>/rounds")
@operation(
    Operation(
        "startRound",
        {201: TournamentSchema, 200: TournamentSchema},
        (409,),
        access="token",
        scope="host",
        body=NewRoundSchema,
        optional_body=True,
        idempotent=True,
    )
)
def start_round(call: Call, tournament_id: str) -> Response:
    """Start the next round, as the organiser.

    It is `round_not_over` while tables are playing, unless `force` is set. In the last round, `force` only
    ends them, which finishes the tournament, and the answer is 200.
    """
    organising = call.services.of(Organising)
    number, again = organising.start_round(tournament_id, call.caller, call.idempotency_key, **call.body)
    if number is None:
        return _shown(call, tournament_id)
    path = f"/v1/tournaments/{tournament_id}/rounds/{number}"
    return repeated_if(again, located(_shown(call, tournament_id, 201), path))


@routes.get("/<tournament_id>/rounds/<int(max=999999):round>")
@operation(Operation("getRound", {200: RoundSchema}, (409,), access="anyone", query=PlacesQuery))
def get_round(call: Call, tournament_id: str, round: int) -> Response:
    """Read a round, and list its tables. Rounds are numbered from 1."""
    queries = call.services.of(Queries)
    return json_response(queries.round(tournament_id, round, call.caller, *places_wanted(call.query)))


@routes.get("/<tournament_id>/standings")
@operation(
    Operation(
        "listTournamentStandings",
        {200: TournamentStandingPageSchema},
        (409,),
        access="anyone",
        query=PlacesQuery,
    )
)
def list_tournament_standings(call: Call, tournament_id: str) -> Response:
    """List the players, best first. A round counts once its last table has ended."""
    queries = call.services.of(Queries)
    return json_response(queries.standings(tournament_id, call.caller.player_id, *places_wanted(call.query)))


def _shown(call: Call, tournament_id: str, status: int = 200) -> Response:
    return json_response(call.services.of(Queries).one(tournament_id, call.caller.player_id), status)
