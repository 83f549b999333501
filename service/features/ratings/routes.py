"""Players' statistics and ratings, and the leaderboards."""

from flask import Blueprint, Response

from domain.competition.ratings import Leaderboard
from domain.refusals import Refusal
from domain.variants import read_variant
from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.responses import json_response
from service.api.schemas.queries import PAGE
from service.features.ratings.leaderboards import Leaderboards
from service.features.ratings.paging import Paging
from service.features.ratings.ratings import Ratings
from service.features.ratings.schemas import (
    LeaderboardQuery,
    LeaderboardSchema,
    RatingPageSchema,
    RatingsQuery,
    StatisticsPageSchema,
)

routes = Blueprint("ratings", __name__, url_prefix="/v1")


@routes.get("/players/<player_id>/stats")
@operation(Operation("listStatistics", {200: StatisticsPageSchema}, (409,), access="token"))
def list_statistics(call: Call, player_id: str) -> Response:
    """List a player's rating and totals in each variant that they have played. The id may be `me`."""
    return json_response(call.services.of(Ratings).statistics(_meant(call, player_id)))


@routes.get("/players/<player_id>/ratings")
@operation(Operation("listRatings", {200: RatingPageSchema}, (409,), access="token", query=RatingsQuery))
def list_ratings(call: Call, player_id: str) -> Response:
    """List a player's rating after each of their rated games in one variant, newest first."""
    query = call.query
    paging = query.get("cursor"), query.get("limit", PAGE)
    return json_response(
        call.services.of(Ratings).history(_meant(call, player_id), query["variant"], *paging)
    )


@routes.get("/leaderboards/<variant>")
@operation(
    Operation("getLeaderboard", {200: LeaderboardSchema}, (409,), access="anyone", query=LeaderboardQuery)
)
def get_leaderboard(call: Call, variant: str) -> Response:
    """List a variant's players, highest rating first, with the caller's own row.

    It lists people, or with `bots=true` programs. It leaves out the provisional, the banned, the deleted,
    and those with no rated game in 30 days. With `period`, it ranks by the rated games won in a day,
    a week or a month, and leaves out only the banned and the deleted.
    """
    try:
        name = read_variant(variant)
    except ValueError as error:
        raise Refusal("not_found", f"There is no such variant. {error}") from None
    query, boards = call.query, call.services.of(Leaderboards)
    board, around = Leaderboard(name, query.get("bots", False)), "around" in query
    you = call.player_id if around else call.caller.player_id
    paging = Paging(query.get("limit", PAGE), you, query.get("cursor"), around)
    if period := query.get("period"):
        return json_response(boards.page_of_period(board, paging, period, query.get("on"), query.get("room")))
    return json_response(boards.page(board, paging))


def _meant(call: Call, player_id: str) -> str:
    return call.player_id if player_id == "me" else player_id
