"""Asking for a quick match, and keeping rooms."""

from flask import Blueprint, Response

from domain.refusals import Fault, Invalid
from domain.seating.matching import MatchRequest
from domain.seating.rooms import Room
from domain.variants import VARIANTS
from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.request_costs import Cost
from service.api.responses import gzipped, json_response, no_content
from service.api.schemas.games import ViewSchema
from service.api.schemas.names import check_room_name
from service.features.matchmaking.quick_matches import QuickMatches
from service.features.matchmaking.rooms import Rooms
from service.features.matchmaking.schemas import NewMatchSchema, RoomPageSchema, RoomSchema, RoomTermsSchema
from service.limits.definitions import GAMES

routes = Blueprint("matchmaking", __name__, url_prefix="/v1")


@routes.post("/matches")
@operation(
    Operation(
        "quickMatch",
        {200: ViewSchema},
        (409,),
        scope="host",
        lesser_scope="play",
        cost=Cost(GAMES),
        body=NewMatchSchema,
        example={"variant": "hearts"},
        idempotent=True,
        tag="tables",
    )
)
def quick_match(call: Call) -> Response:
    """Join whoever else is asking for this game.

    The table is public, with a 60 s clock. Bots take the open seats after 20 s, or 60 s after a seat was
    kept for a partner. Two players never meet if either avoids or blocks the other. Asking again while
    waiting gives the same table, where the seat opposite is kept for a partner only if it is free.
    In a rated match, players who signed up with `bot` meet only each other.
    A `room` has its own clock and wait, and for one the scope `play` is enough.
    """
    terms, caller, matches = dict(call.body), call.caller, call.services.of(QuickMatches)
    partner_id, avoid = terms.pop("partner_id", None), frozenset(terms.pop("avoid", ()))
    request = MatchRequest(call.player_id, partner_id, avoid, bool(caller.profile and caller.profile.bot))
    if "room" in terms:
        return call.view(matches.enter(request, call.idempotency_key, terms["room"], caller.operator))
    caller.require_scope("host")
    return call.view(matches.match(request, call.idempotency_key, **terms))


@routes.get("/rooms")
@operation(Operation("listRooms", {200: RoomPageSchema}, access="anyone", tag="rooms"))
def list_rooms(call: Call) -> Response:
    """List the rooms by name, with how many players wait in each. They fit on one page."""
    return gzipped(json_response(call.services.of(Rooms).page()), cached=False)


@routes.put("/rooms/<name>")
@operation(
    Operation(
        "putRoom",
        {200: RoomSchema},
        (409,),
        access="operator",
        body=RoomTermsSchema,
        example={"title": "Gold", "variant": "spades", "metadata": {"stake": "100"}, "entry": "operator"},
        tag="rooms",
    )
)
def put_room(call: Call, name: str) -> Response:
    """As the operator, make or change a room, which is a quick match on the operator's terms.

    A name is up to 40 lower-case letters, digits and hyphens. Tables that are already open keep their terms.
    """
    try:
        check_room_name(name)
    except ValueError as error:
        raise Invalid(Fault("/name", str(error))) from None
    usual = {"title": name, "players": VARIANTS[call.body["variant"]].usual_players}
    return json_response(call.services.of(Rooms).put(Room(name, **usual | call.body)))


@routes.delete("/rooms/<name>")
@operation(Operation("deleteRoom", {204: None}, access="operator", tag="rooms"))
def delete_room(call: Call, name: str) -> Response:
    """As the operator, remove a room. Its games go on."""
    call.services.of(Rooms).remove(name)
    return no_content()
