"""Logs, replays and forks. All of them read only what the route for the log would give the caller."""

from collections.abc import Sequence

from flask import Blueprint, Response

from domain.events import Recorded
from domain.visibility import Json
from service.api import stored_sizes
from service.api.bodies import MAX_UPLOAD
from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.plans import seats_of
from service.api.request_costs import Cost
from service.api.responses import json_response, located, no_content, repeated_if
from service.api.schemas.games import LogSchema, ViewSchema
from service.api.schemas.queries import (
    PAGE,
    FramesQuery,
    GameFramesQuery,
    InviteQuery,
    ReplayFileQuery,
    ReplayQuery,
)
from service.api.schemas.replays import FramePageSchema, ReplaySchema
from service.api.schemas.requests import NewForkSchema, NewReplaySchema
from service.app.auth import Caller
from service.app.ended.replays import shown_replay
from service.limits.definitions import GAMES, REPLAYS
from service.store import keys
from service.store.replays.repository import Replay

routes = Blueprint("replays", __name__, url_prefix="/v1")

_FORK_EXAMPLE = {"at": 2}


def _whole_game(call: Call, game_id: str) -> int:
    return call.game.game.version


def _whole_replay(call: Call, replay_id: str) -> int:
    return call.services.replays.load_own(replay_id, call.caller).result.get("version") or 0


def _frames_wanted(call: Call) -> tuple[int, int]:
    """After which event, and how many."""
    get = call.query.get
    return get("cursor", get("after", 0)), get("limit", PAGE)


def _up_to_last_frame(call: Call, replay_id: str) -> int:
    return min(sum(_frames_wanted(call)), _whole_replay(call, replay_id))


def _read_for_frames(call: Call, game_id: str) -> int:
    game = call.game.game
    return min(sum(_frames_wanted(call)), game.version) if game.ended else game.version


def _page_of_frames(frames: list[Json], more: bool) -> Response:
    return json_response({"items": frames, "next": str(frames[-1]["seq"]) if more else None})


@routes.get("/games/<game_id>/log")
@operation(
    Operation("getLog", {200: LogSchema}, access="anyone", cost=Cost(history=_whole_game), query=InviteQuery)
)
def get_log(call: Call, game_id: str) -> Response:
    """Export a game, with all hands.

    For a game that is still going, it stops short of the deal in play and has no seed. So does the log of
    a board that the caller has not played out, until its challenge closes.

    A table of a duplicate round is 403 `forbidden` until the round's last table has ended.
    """
    return json_response(call.services.queries.log(call.readable_game, call.caller))


@routes.get("/games/<game_id>/frames")
@operation(
    Operation(
        "listGameFrames",
        {200: FramePageSchema},
        access="anyone",
        cost=Cost(history=_read_for_frames),
        query=GameFramesQuery,
    )
)
def list_game_frames(call: Call, game_id: str) -> Response:
    """List the table after each event of a game's log, with all hands open.

    It needs no replay. For a game that is still going, it stops short of the deal in play. Like the log,
    it is 403 `forbidden` during the game's duplicate round.
    """
    return _page_of_frames(*call.services.queries.frames(call.readable_game, *_frames_wanted(call)))


@routes.post("/replays")
@operation(
    Operation(
        "createReplay",
        {202: ReplaySchema},
        access="replays",
        scope="host",
        query=InviteQuery,
        cost=Cost(REPLAYS, stored=stored_sizes.of_replay),
        body=NewReplaySchema,
        example={"log": {"format": "tricklog/1", "events": [{"type": "game_created", "variant": "spades"}]}},
        idempotent=True,
        most_bytes=MAX_UPLOAD,
    )
)
def create_replay(call: Call) -> Response:
    """Have a worker play every move of a game or a log again through the rules.

    The analysis of a stored game that has ended is kept, and a later request for it is `done` at once.
    A table of a duplicate round is 403 `forbidden` until the round's last table has ended.
    """
    return _queued(call)


@routes.post("/replays/files")
@operation(
    Operation(
        "createReplayOfFile",
        {202: ReplaySchema},
        access="replays",
        scope="host",
        query=ReplayFileQuery,
        cost=Cost(REPLAYS, stored=stored_sizes.of_replay),
        log_file=True,
        idempotent=True,
        most_bytes=MAX_UPLOAD,
    )
)
def create_replay_of_file(call: Call) -> Response:
    """Have a worker replay a log file, which is sent just as it was saved.

    The body is whatever `tricklog replay` reads, of up to 8 MB: a `tricklog/1` document, a bare list of
    events or JSON Lines, in UTF-8, UTF-16 or UTF-32.
    """
    return _queued(call)


def _queued(call: Call) -> Response:
    body, replays, analyse = call.body, call.services.replays, call.body.get("analyse", False)
    if "log" in body:
        replay, again = replays.of_log(call.caller, body["log"], analyse, call.idempotency_key)
    else:
        replay, again = replays.of_game(
            call.caller, body["game_id"], call.invite, analyse, call.idempotency_key
        )
    response = json_response(shown_replay(replay), 202)
    return repeated_if(again, located(response, f"/v1/replays/{replay.id}"))


@routes.get("/replays/<replay_id>")
@operation(Operation("getReplay", {200: ReplaySchema}, access="token", query=ReplayQuery))
def get_replay(call: Call, replay_id: str) -> Response:
    """Read a replay's progress or verdict. Only its requester sees it, and it is kept for 7 days."""

    def read(caller: Caller) -> Replay:
        return call.services.replays.load_own(replay_id, caller)

    channel, seconds = keys.channel("replay", replay_id), call.query.get("wait", 0)
    replay = call.services.subscriptions.poll(call.caller, channel, seconds, read, lambda found: found.ended)
    # Progress is not announced, so what the wait ended with may be old.
    return json_response(shown_replay(read(call.caller) if seconds and not replay.ended else replay))


@routes.delete("/replays/<replay_id>")
@operation(Operation("deleteReplay", {204: None}, access="replays", scope="host"))
def delete_replay(call: Call, replay_id: str) -> Response:
    """Stop a replay, and forget it."""
    call.services.replays.delete(replay_id, call.caller)
    return no_content()


@routes.get("/replays/<replay_id>/frames")
@operation(
    Operation(
        "listFrames",
        {200: FramePageSchema},
        (409,),
        access="token",
        cost=Cost(history=_up_to_last_frame),
        query=FramesQuery,
    )
)
def list_frames(call: Call, replay_id: str) -> Response:
    """List the table after each event of a finished replay, with all hands open."""
    replays = call.services.replays
    return _page_of_frames(*replays.frames(replays.load_own(replay_id, call.caller), *_frames_wanted(call)))


@routes.post("/games/<game_id>/forks")
@operation(
    Operation(
        "forkGame",
        {201: ViewSchema},
        (409,),
        scope="host",
        cost=Cost(GAMES, history=_whole_game, stored=stored_sizes.of_fork),
        query=InviteQuery,
        body=NewForkSchema,
        example=_FORK_EXAMPLE,
        idempotent=True,
    )
)
def fork_game(call: Call, game_id: str) -> Response:
    """Play on from a point in a game's log, in a new private practice game.

    A table of a duplicate round is 403 `forbidden` until the round's last table has ended.
    """
    return _forked(call, call.services.queries.readable(call.readable_game), game_id)


@routes.post("/replays/<replay_id>/forks")
@operation(
    Operation(
        "forkReplay",
        {201: ViewSchema},
        (409,),
        scope="host",
        cost=Cost(GAMES, history=_whole_replay, stored=stored_sizes.of_fork),
        body=NewForkSchema,
        example=_FORK_EXAMPLE,
        idempotent=True,
    )
)
def fork_replay(call: Call, replay_id: str) -> Response:
    """Play on from a frame of a finished replay, such as that of an uploaded log."""
    replay = call.services.replays.load_own(replay_id, call.caller)
    return _forked(call, call.services.replays.events(replay), replay.request.game_id)


def _forked(call: Call, log: Sequence[Recorded], game_id: str | None) -> Response:
    at, seats, aids = call.body["at"], seats_of(call), call.body.get("aids", False)
    fork = call.services.tables.fork(log, game_id, call.player_id, at, seats, aids, call.idempotency_key)
    return call.view(fork, 201)
