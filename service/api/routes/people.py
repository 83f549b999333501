"""The people at a table, and a player's own stream."""

from collections.abc import Iterator

from flask import Blueprint, Response

from domain.seating.emotes import EMOTES
from service.api.call import Call
from service.api.event_streams import event_stream, message
from service.api.operations import Operation, operation
from service.api.responses import json_response, no_content, repeated_if
from service.api.schemas.people import EmotePageSchema, NewEmoteSchema, PresenceSchema, SeatedPlayerPageSchema
from service.api.schemas.queries import InviteQuery
from service.app.streams.abandoned_streams import Slot
from service.app.streams.home_screen import HomeScreen
from service.store.people.presence import Attendee

routes = Blueprint("people", __name__, url_prefix="/v1")


@routes.get("/players/me/stream")
@operation(Operation("streamMyGames", {200: None}, media_type="text/event-stream"))
def stream_my_games(call: Call) -> Response:
    """Follow the caller's games as Server-Sent Events, for a home screen.

    Each message's `data` is one `HomeMessage`. First comes a `game` for each waiting or running game and
    each kept seat, and then `ready`. A `game` follows whenever one appears, its status or who sits in it
    changes, or the turn comes to or leaves the caller; and `gone` when one is no longer theirs. A comment
    comes every 15 s. There is no cursor: a reconnect starts again.
    """
    services, caller = call.services, call.caller

    def chunks(slot: Slot) -> Iterator[bytes]:
        parts = services.store, services.auth, services.listings, services.queries
        for news in services.subscriptions.follow_home(slot, caller, HomeScreen(*parts, caller, slot.signal)):
            yield b"".join(map(message, news))

    return event_stream(call, chunks)


@routes.get("/games/<game_id>/presence")
@operation(Operation("getPresence", {200: PresenceSchema}, access="anyone", query=InviteQuery))
def get_presence(call: Call, game_id: str) -> Response:
    """Say who is there.

    A human is present while they follow this game, and for a short while after.
    """
    return json_response({"seats": call.services.notices.present(call.game)})


@routes.delete("/games/<game_id>/presence")
@operation(Operation("endPresence", {204: None}, scope="play"))
def end_presence(call: Call, game_id: str) -> Response:
    """Say that the app has gone to the background.

    The caller is absent at once, even if a stream or long poll that this token opened has not closed yet. The
    next one makes them present again.
    """
    call.services.presence.to_background(Attendee(call.game.id, call.player_id), call.caller.device)
    return no_content()


@routes.get("/games/<game_id>/players")
@operation(Operation("listSeatedPlayers", {200: SeatedPlayerPageSchema}, access="token", query=InviteQuery))
def list_seated_players(call: Call, game_id: str) -> Response:
    """List the players whom the view names at its seats, with their metadata and ratings."""
    return json_response({"items": call.services.tables.players(call.game.game, call.viewer), "next": None})


@routes.get("/emotes")
@operation(Operation("listEmotes", {200: EmotePageSchema}, access="open"))
def list_emotes(call: Call) -> Response:
    """List all that can be said at a table."""
    items = [{"name": name, "text": text} for name, text in EMOTES.items()]
    return json_response({"items": items, "next": None})


@routes.post("/games/<game_id>/emotes")
@operation(
    Operation(
        "sendEmote",
        {204: None},
        scope="play",
        body=NewEmoteSchema,
        example={"emote": "well_played"},
        idempotent=True,
    )
)
def send_emote(call: Call, game_id: str) -> Response:
    """As a seated player, say something to those who follow the game with `notices=true`.

    It is not kept, and its `Idempotency-Key` is remembered for 10 minutes. More than 5 in 10 s are refused.
    """
    is_new = call.services.notices.emote(call.game, call.player_id, call.body["emote"], call.idempotency_key)
    return repeated_if(not is_new, no_content())
