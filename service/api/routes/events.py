"""A game's events: by the page, or as a stream."""

import re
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
from service.app.play.queries import Batch, history_changed
from service.app.streams.abandoned_streams import Slot
from service.app.streams.subscriptions import Message
from service.store.games.snapshots import StoredGame

routes = Blueprint("events", __name__, url_prefix="/v1/games/<game_id>")

_EVENT_ID = re.compile(r"([0-9]{1,9})-([0-9a-f]{8})")


def _searched_for_type(call: Call, game_id: str) -> int:
    return call.game.game.version - call.query.get("after", 0) if "type" in call.query else 0


@routes.get("/events")
@operation(
    Operation(
        "listEvents",
        {200: EventPageSchema},
        (409,),
        access="anyone",
        cost=Cost(history=_searched_for_type),
        query=EventsQuery,
    )
)
def list_events(call: Call, game_id: str) -> Response:
    """List the events as the caller may see them. `type=deal_scored` gives the score sheet."""
    get, after = call.query.get, Position(call.query.get("after", 0))

    def read(stored: StoredGame, caller: Caller) -> Batch:
        nonlocal after
        wanted = get("limit", EVENT_PAGE), get("type", ()), get("view", False)
        batch = call.services.queries.events(stored, caller, after, *wanted)
        after = batch.reached  # Those of other types need not be read again.
        return batch

    batch = call.services.subscriptions.poll_game(
        call.game, call.caller, call.invite, get("wait", 0), read, lambda b: bool(b.events), hang_up_check()
    )
    following = batch.reached.seq if batch.more else None
    return json_response(
        {"items": [event for _, event in batch.events], "next": following, "version": batch.version}
    )


@routes.get("/stream")
@operation(
    Operation(
        "streamEvents",
        {200: None, 204: None},
        (409,),
        access="anyone",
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

    def read(stored: StoredGame, caller: Caller, after: Position) -> Batch:
        return services.queries.events(stored, caller, after, EVENT_PAGE, with_view=with_view)

    first = read(call.game, caller, _resumed(call))
    if not first.events and services.subscriptions.seconds_open(call.game.game, with_notices) <= 0:
        return no_content()

    def chunks(slot: Slot) -> Iterator[bytes]:
        return _chunks(
            services.subscriptions.follow(slot, call.game, caller, invite, first, read, with_notices)
        )

    return event_stream(call, chunks)


def _resumed(call: Call) -> Position:
    last_id = request.headers.get("Last-Event-ID", "").strip()
    if not last_id:
        return Position(call.query.get("after", 0))
    if form := _EVENT_ID.fullmatch(last_id):
        return Position(int(form[1]), form[2])
    raise history_changed()


def _chunks(batches: Iterable[Sequence[Message]]) -> Iterator[bytes]:
    for batch in batches:
        yield b"".join(
            message(data, f"id: {at.seq}-{at.commit}" if at else "event: notice") for at, data in batch
        )
