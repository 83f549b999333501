"""Results, and the operator's feed of them."""

from flask import Blueprint, Response

from domain.visibility import Json
from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.request_costs import Cost
from service.api.responses import json_response
from service.api.schemas.queries import PAGE, FeedQuery, InviteQuery
from service.api.schemas.requests import Nothing
from service.api.schemas.results import ResultPageSchema, ResultSchema
from service.app.auth import Caller
from service.store import keys

routes = Blueprint("results", __name__, url_prefix="/v1")


@routes.get("/games/<game_id>/result")
@operation(
    Operation(
        "getResult",
        {200: ResultSchema},
        (409,),
        access="anyone",
        cost=Cost(history=lambda call, game_id: call.game.game.version),
        query=InviteQuery,
    )
)
def get_result(call: Call, game_id: str) -> Response:
    """Read what an ended game came to, for each seat."""
    return json_response(call.services.results.of_game(call.game))


@routes.get("/results")
@operation(Operation("listResults", {200: ResultPageSchema}, (409,), access="operator", query=FeedQuery))
def list_results(call: Call) -> Response:
    """As the operator, list every ended game's result, numbered 1, 2, 3 with no gap.

    Save the last `number` that you have dealt with, and the `epoch`. Send them as `after` and `epoch`.
    If either no longer fits the feed, the answer is `history_changed`.
    """
    get = call.query.get

    def read(_: Caller) -> Json:
        return call.services.feed.page(
            get("after", 0), get("limit", PAGE), get("epoch"), get("log", False), get("player_id")
        )

    poll = call.services.subscriptions.poll
    return json_response(
        poll(call.caller, keys.feed_channel(), get("wait", 0), read, lambda page: bool(page["items"]))
    )


@routes.post("/games/<game_id>/void")
@operation(Operation("voidGame", {200: ResultSchema}, (409,), access="operator", body=Nothing))
def void_game(call: Call, game_id: str) -> Response:
    """As the operator, take an ended game out of all that is worked out from results.

    The feed gets one more entry, with `voided` true. Asking again changes nothing.
    """
    return json_response(call.services.feed.void(game_id))
