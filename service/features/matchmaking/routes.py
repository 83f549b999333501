"""Asking for a quick match."""

from flask import Blueprint, Response

from domain.seating.matching import MatchRequest
from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.request_costs import Cost
from service.api.schemas.games import ViewSchema
from service.features.matchmaking.quick_matches import QuickMatches
from service.features.matchmaking.schemas import NewMatchSchema
from service.limits.definitions import GAMES

routes = Blueprint("matchmaking", __name__, url_prefix="/v1")


@routes.post("/matches")
@operation(
    Operation(
        "quickMatch",
        {200: ViewSchema},
        (409,),
        scope="host",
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
    kept for a partner. Two players never meet if either avoids the other. Asking again while waiting changes
    nothing. In a rated match, players who signed up with `bot` meet only each other.
    """
    player_id, profile = call.player_id, call.caller.profile
    request = MatchRequest(player_id, bot=bool(profile and profile.bot), **call.body)
    return call.view(call.services.of(QuickMatches).match(request, call.idempotency_key))
