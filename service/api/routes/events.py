"""A game's events: by the page, or as a stream."""

from collections.abc import Iterable, Iterator, Sequence

from flask import Blueprint, Response, request

from service.api.call import Call
from service.api.event_streams import event_stream, hang_up_check, message
from service.api.operations import Operation, operation
from service.api.request_costs import Cost
from service.api.responses import json_response, no_content
from service.api.schemas.games import EventPageSchema
from service.api.schemas.queries import EVENT_PAGE, EventsQuery, StreamQuery
from service.app.auth import Caller
from service.app.play.live_game import Position
from service.app.play.queries import VIEWS_A_PAGE, Batch, position_in, work_for_views
from service.app.streams.abandoned_streams import Slot
from service.app.streams.subscriptions import Message
from service.store.games.snapshots import StoredGame

routes = Blueprint("events", __name__, url_prefix="/v1/games/<game_id>")


def _searched(call: Call, game_id: str) -> int:
    game, after = call.game.game, _resumed(call, call.query.get("last_event_id")).seq
    by_type = game.version - after if "type" in call.query else 0
    return by_type + (work_for_views(game, after, VIEWS_A_PAGE) if call.query.get("each_view") else 0)


def _streamed(call: Call, game_id: str) -> int:
    after = _resumed(call, request.headers.get("Last-Event-ID")) if call.query.get("each_view") else None
    return work_for_views(call.game.game, after.seq) if after else 0


@routes.get("/events")
@operation(
    Operation(
        "listEvents",
        {200: EventPageSchema},
        (409,),
        access="anyone",
        cost=Cost(history=_searched),
        query=EventsQuery,
    )
)
def list_events(call: Call, game_id: str) -> Response:
    """List the events as the caller may see them. `type=deal_scored` gives the score sheet."""
    get = call.query.get
    after, each_view = _resumed(call, get("last_event_id")), get("each_view", False)
    limit = min(get("limit", EVENT_PAGE), VIEWS_A_PAGE) if each_view else get("limit", EVENT_PAGE)
    known = None

    def read(stored: StoredGame, caller: Caller) -> Batch:
        nonlocal after, known
        wanted = limit, get("type", ()), get("view", False), each_view
        batch = call.services.queries.events(stored, caller, after, *wanted, known)
        after, known = batch.reached, batch.game  # Those of other types need not be read again.
        return batch

    batch = call.services.subscriptions.poll_game(
        call.game, call.caller, call.invite, get("wait", 0), read, lambda b: bool(b.events), hang_up_check()
    )
    page = {"items": [event for _, event in batch.events], "next": batch.reached.seq if batch.more else None}
    return json_response(page | {"version": batch.version, "event_id": batch.reached.event_id})


@routes.get("/stream")
@operation(
    Operation(
        "streamEvents",
        {200: None, 204: None},
        (409,),
        access="anyone",
        cost=Cost(history=_streamed),
        query=StreamQuery,
        media_type="text/event-stream",
        headers={"Last-Event-ID": "The `id` of the last message received. It wins over `after`."},
    )
)
def stream_events(call: Call, game_id: str) -> Response:
    """Follow the events as Server-Sent Events.

    Each message's `data` is one `Event`, and its `id` is opaque. A comment comes every 15 s. The stream
    closes after the last event of an ended game, and a reconnect then gets 204. With `notices`, that
    happens 10 minutes after the end, and a message with `event: notice` has a `Notice` and no `id`.
    """
    services, caller, invite = call.services, call.caller, call.invite
    with_view, with_notices = call.query.get("view", False), call.query.get("notices", False)
    each_view, known = call.query.get("each_view", False), None

    def read(stored: StoredGame, caller: Caller, after: Position) -> Batch:
        nonlocal known
        limit = VIEWS_A_PAGE if each_view else EVENT_PAGE
        batch = services.queries.events(stored, caller, after, limit, (), with_view, each_view, known)
        known = batch.game
        return batch

    first = read(call.game, caller, _resumed(call, request.headers.get("Last-Event-ID")))
    if not first.events and services.subscriptions.seconds_open(call.game.game, with_notices) <= 0:
        return no_content()

    def chunks(slot: Slot) -> Iterator[bytes]:
        return _chunks(
            services.subscriptions.follow(slot, call.game, caller, invite, first, read, with_notices)
        )

    return event_stream(call, chunks)


def _resumed(call: Call, event_id: str | None) -> Position:
    return position_in(event_id) if event_id and event_id.strip() else Position(call.query.get("after", 0))


def _chunks(batches: Iterable[Sequence[Message]]) -> Iterator[bytes]:
    for batch in batches:
        yield b"".join(message(data, f"id: {at.event_id}" if at else "event: notice") for at, data in batch)
