"""Making, finding and playing games."""

from flask import Blueprint, Response, current_app, request

from domain.competition.rated_games import rated_plan
from domain.refusals import Fault, Invalid, Refusal
from domain.state import Game
from domain.terms import STATUSES
from service.api import stored_sizes
from service.api.call import Call
from service.api.event_streams import hang_up_check
from service.api.operations import Operation, operation
from service.api.plans import plan_of
from service.api.request_costs import Cost
from service.api.responses import etag_of, gzipped, json_response, no_content
from service.api.schemas.games import SummaryPageSchema, ViewSchema
from service.api.schemas.queries import PAGE, LobbyQuery, MyGamesQuery, ViewQuery
from service.api.schemas.requests import MoveSchema, NewGameSchema
from service.app.auth import Caller
from service.app.play.listings import Page
from service.limits.definitions import GAMES
from service.store import keys
from service.store.games.indexes import ENDED
from service.store.games.snapshots import StoredGame

routes = Blueprint("games", __name__, url_prefix="/v1")


@routes.post("/games")
@operation(
    Operation(
        "createGame",
        {201: ViewSchema},
        (409,),
        access="token",
        scope="host",
        cost=Cost(GAMES, stored=stored_sizes.of_new_game),
        body=NewGameSchema,
        example={"variant": "spades", "options": {"target": 300}},
        idempotent=True,
    )
)
def create_game(call: Call) -> Response:
    """Make a game. It starts when no seat is open.

    The operator seats a whole table in one call. Such a game has no creator, and no rematch.
    """
    if (plan := plan_of(call)).rated:
        plan = rated_plan(plan)
        call.services.require_database()
    return call.view(call.services.tables.create(plan, call.idempotency_key), 201)


@routes.get("/games")
@operation(Operation("listGames", {200: SummaryPageSchema}, access="token", query=MyGamesQuery))
def list_games(call: Call) -> Response:
    """List the caller's games, newest first.

    With `my_turn=true` and `wait`, one connection serves a program that plays many games.
    The operator and the reader get every running game, or with `player_id` that player's games.
    """
    query, my_turn, listings = call.query, call.query.get("my_turn", False), call.services.listings
    player_id = query.get("player_id", call.caller.player_id)
    paging = query.get("cursor"), query.get("limit", PAGE)
    statuses, variant = query.get("status", STATUSES), query.get("variant")
    if player_id is None:
        if my_turn or set(query.get("status", ())) & set(ENDED):
            detail = "Only running games are listed for everybody. Name a player, or read GET /v1/results."
            raise Invalid(Fault("/player_id", detail))
        return _summaries(call, listings.all_running(statuses, variant, *paging))
    if call.caller.player_id not in (None, player_id):
        raise Refusal("forbidden", "Only the operator and the reader may list another player's games.")
    if call.caller.player_id is None:
        call.services.players.load(player_id)

    def read(_: Caller) -> Page:
        return listings.of_player(player_id, statuses, variant, my_turn, *paging)

    channel, seconds = keys.channel("turn", player_id), query.get("wait", 0) if my_turn else 0
    return _summaries(
        call, call.services.subscriptions.poll(call.caller, channel, seconds, read, lambda p: bool(p.games))
    )


@routes.get("/lobby")
@operation(Operation("listLobby", {200: SummaryPageSchema}, access="anyone", query=LobbyQuery))
def list_lobby(call: Call) -> Response:
    """List public games, newest first."""
    get = call.query.get
    page = call.services.listings.lobby(
        get("status", "waiting"), get("variant"), get("cursor"), get("limit", PAGE)
    )
    return _summaries(call, page)


@routes.get("/games/<game_id>")
@operation(
    Operation(
        "getGame",
        {200: ViewSchema, 304: None},
        (409,),
        access="anyone",
        cost=Cost(history=lambda call, game_id: min(call.query.get("at", 0), call.game.game.version)),
        query=ViewQuery,
        headers={"If-None-Match": "The `ETag` of the view that the caller has."},
    )
)
def get_game(call: Call, game_id: str) -> Response:
    """Read the caller's view of a game: as it is, as it was, or as soon as it changes."""
    at, after, queries = call.query.get("at"), call.query.get("after"), call.services.queries

    def read(stored: StoredGame, caller: Caller) -> tuple[Game, StoredGame, Caller]:
        return queries.game(stored, at, after or 0), stored, caller

    def ready(found: tuple[Game, StoredGame, Caller]) -> bool:
        return at is not None or after is None or found[0].version > after

    game, stored, caller = found = call.services.subscriptions.poll_game(
        call.game, call.caller, call.invite, call.query.get("wait", 0), read, ready, hang_up_check()
    )
    # When the time ran out, the names that came with the game are as old as the wait.
    is_latest = at is None and ready(found)
    response = json_response(
        queries.latest_view(stored, caller)
        if is_latest
        else queries.view(game_id, game, caller, past=at is not None)
    )
    etag = etag_of(response)
    if request.if_none_match.contains_weak(etag):
        response = no_content(304)
    response.set_etag(etag)
    return response


@routes.post("/games/<game_id>/moves")
@operation(
    Operation(
        "makeMove",
        {200: ViewSchema},
        (409,),
        scope="play",
        body=MoveSchema,
        example={"type": "bid", "bid": 3},
        idempotent=True,
    )
)
def make_move(call: Call, game_id: str) -> Response:
    """Make a move, and get the view just after it. Bots move afterwards, in a worker."""
    result = call.services.games.move(
        call.game, call.viewer, **call.body, idempotency_key=call.idempotency_key
    )
    if not result.replayed:
        current_app.extensions["metrics"].count_move()
    return call.view(result)


def _summaries(call: Call, page: Page) -> Response:
    items = call.services.queries.summaries(page.games, call.caller)
    return gzipped(json_response({"items": items, "next": page.next}), cached=False)
