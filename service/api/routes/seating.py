"""Sitting down and getting up: seats, kicks, early endings and rematches."""

from flask import Blueprint, Response

from domain.commands import CallOff, EndGame, Kick, LeaveSeat, TakeSeat
from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.request_costs import Cost
from service.api.responses import json_response, no_content, repeated_if
from service.api.schemas.games import ViewSchema
from service.api.schemas.queries import InviteQuery
from service.api.schemas.requests import Nothing, SeatRequestSchema
from service.api.schemas.results import ResultSchema
from service.api.schemas.seating import EndingSchema, KickSchema, RematchOfferSchema
from service.limits.definitions import GAMES, SEAT_CHANGES

routes = Blueprint("tables", __name__, url_prefix="/v1")


@routes.post("/games/<game_id>/seats")
@operation(
    Operation(
        "takeSeat",
        {200: ViewSchema},
        (409,),
        access="token",
        scope="play",
        cost=Cost(SEAT_CHANGES),
        query=InviteQuery,
        body=SeatRequestSchema,
        example={},
        idempotent=True,
    )
)
def take_seat(call: Call, game_id: str) -> Response:
    """Take an open seat, or give one to a bot.

    A seated player may move to another seat while the game waits. After that, this ends their being away.
    The creator and the operator may seat a bot, and so may anyone seated from the view's `bots_at`.
    At a pool's table, a seat that is not kept for the caller also needs the scope `host`.
    """
    seat, key = call.body.get("seat"), call.idempotency_key
    if call.body.get("kind") == "bot":
        level = call.body.get("level", "normal")
        return call.view(call.services.tables.seat_bot(call.game, call.viewer, level, seat, key))
    command, may_host = TakeSeat(call.player_id, seat), call.caller.has_scope("host")
    return call.view(call.services.tables.take_seat(call.game, call.viewer, command, may_host, key))


@routes.delete("/games/<game_id>/seats/<int(max=999999):seat>")
@operation(Operation("leaveSeat", {204: None}, (409,), scope="play", cost=Cost(SEAT_CHANGES)))
def leave_seat(call: Call, game_id: str, seat: int) -> Response:
    """Leave one's own seat, or decline one that is kept.

    Before the start it opens again. After it, a bot plays for the player until they return. A started
    game or a quick match that every human has left is abandoned.
    """
    call.services.games.execute(call.game, call.viewer, lambda _: LeaveSeat(call.player_id, seat))
    return no_content()


@routes.post("/games/<game_id>/kick")
@operation(
    Operation(
        "kickPlayer",
        {200: ViewSchema},
        (409,),
        access="token",
        scope="host",
        cost=Cost(SEAT_CHANGES),
        body=KickSchema,
        example={"seat": 1},
        idempotent=True,
    )
)
def kick_player(call: Call, game_id: str) -> Response:
    """Take a player out of a seat.

    The operator removes anyone at any time, and the creator does so before the start. A player who is removed
    can take no seat in that game again. After the start, in a game with a creator and no clock, a seat that
    has kept the table waiting for 2 minutes may be handed to a bot, and its player may return.
    """
    command = Kick(call.caller.player_id, call.body["seat"])
    return call.view(
        call.services.games.execute(call.game, call.viewer, lambda _: command, call.idempotency_key)
    )


@routes.post("/games/<game_id>/end")
@operation(
    Operation(
        "endGame",
        {200: ResultSchema},
        (409,),
        access="operator",
        body=EndingSchema,
        optional_body=True,
        example={"winners": [0]},
        idempotent=True,
    )
)
def end_game(call: Call, game_id: str) -> Response:
    """As the operator, end any game.

    With `winners`, a started game is finished by `decision`. Without them, it is abandoned as `operator`.
    """
    games, command = call.services.games, EndGame(tuple(call.body.get("winners", ())))
    done = games.execute(call.game, call.viewer, lambda _: command, call.idempotency_key)
    response = json_response(call.services.results.of_game(games.load_visible(game_id, call.viewer)))
    return repeated_if(done.replayed, response)


@routes.delete("/games/<game_id>")
@operation(Operation("callOffGame", {204: None}, (409,), access="token", scope="host"))
def call_off_game(call: Call, game_id: str) -> Response:
    """As its creator, call off a game that has not started or has no other human in it. The log stays.

    The operator calls off a game that has no creator, which is the same as ending it with no winners.
    """
    is_operators = call.viewer.operator and call.game.game.created.creator_id is None
    command = EndGame() if is_operators else CallOff(call.player_id)
    call.services.games.execute(call.game, call.viewer, lambda _: command)
    return no_content()


@routes.post("/games/<game_id>/rematch")
@operation(
    Operation(
        "rematch", {200: ViewSchema}, (409,), scope="host", cost=Cost(GAMES), body=Nothing, idempotent=True
    )
)
def rematch(call: Call, game_id: str) -> Response:
    """Take one's old seat in an ended game's rematch.

    The first to ask becomes its creator. The others find it in their lists, with their seats kept for them.
    Asking again renews the offer to those who declined it. A rematch that has ended makes way for a new one.
    """
    return call.view(call.services.rematches.join(call.game, call.player_id, call.idempotency_key))


@routes.get("/games/<game_id>/rematch")
@operation(Operation("getRematch", {200: RematchOfferSchema}))
def get_rematch(call: Call, game_id: str) -> Response:
    """As one of a game's players, find out whether a rematch is waiting or playing, without sitting down."""
    found = call.services.rematches.find(call.game, call.player_id)
    shown = call.services.queries.summaries([found], call.caller) if found else []
    return json_response({"rematch": shown[0] if shown else None})
