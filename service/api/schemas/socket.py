"""What is said on the socket. No operation has these, so the specification names them itself."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load

from domain.parsing import quoted
from service.api.schemas.answers import boolean, number, one, string, time
from service.api.schemas.fields import Request, name_from, text, text_read_by
from service.api.schemas.games import EventSchema, ViewSchema
from service.api.schemas.people import HomeMessageSchema, NoticeSchema
from service.api.schemas.requests import MoveSchema, invite
from service.api.schemas.server import ProblemSchema

MAX_ID = 100
_TAKES = {
    "hello": {"token", "player_id"},
    "follow": {"game_id", "invite", "last_event_id"},
    "unfollow": {"game_id"},
    "follow_home": set(),
    "unfollow_home": set(),
    "move": {"game_id", "key", "move"},
    "ping": set(),
}
_NEEDED = ("game_id", "move")


def read_id(value: object) -> str | int:
    if (isinstance(value, str) and len(value) <= MAX_ID) or (type(value) is int and abs(value) < 2**53):
        return value
    raise ValueError(f"Expected text of up to {MAX_ID} characters, or a whole number, not {quoted(value)}.")


def _read_key(value: object) -> str:
    """Clients differ in how they put any other character in a header, so a retry by HTTP would not match."""
    if isinstance(value, str) and value.isascii():
        return value.strip(" \t")
    raise ValueError(f"Expected a key in ASCII, such as a UUID, not {quoted(value)}.")


class SocketRequestSchema(Request):
    """What a client sends on `/v1/socket`: `type`, and the fields that go with it."""

    type = name_from(_TAKES, "What is asked.", required=True)
    id = text_read_by(read_id, "The answer has the same. A whole number will do too.", maxLength=MAX_ID)
    token = text("With `hello`. It may be left out where anonymous reading is on.", 4096)
    player_id = text("With `hello` and the operator's key: the player to act as.", 200)
    game_id = text("With `follow`, `unfollow` and `move`.", 200)
    invite = invite()
    last_event_id = text("With `follow`: the `event_id` to go on from.", 100)
    key = text_read_by(_read_key, "With `move`: the route's `Idempotency-Key`, in ASCII.", maxLength=255)
    move = fields.Nested(MoveSchema)

    @post_load
    def _checked(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        kind, takes = data["type"], _TAKES[data["type"]]
        faults = {name: [f"A {kind} has no {name}."] for name in data.keys() - takes - {"type", "id"}}
        faults |= {name: [f"A {kind} needs this."] for name in _NEEDED if name in takes and name not in data}
        if faults:
            raise ValidationError(faults)
        return data


class SocketMessageSchema(Schema):
    """What the server sends on `/v1/socket`. Ignore types that you do not know."""

    type = string("`welcome`, `answer`, `event`, `view`, `notice`, `home`, `unfollowed` or `ping`.")
    player_id = string("With `welcome`. Null for a caller who is no player.", null=True, always=False)
    now = time("With `welcome`: the server's time, by which deadlines fall.", always=False)
    id = string("With `answer`: the request's, as it was sent. Null if it had none.", True, always=False)
    status = number("With `answer`: what HTTP's would be.", always=False)
    problem = one(ProblemSchema, "With a refusal, and an `unfollowed` that has a cause.", always=False)
    retry_after = number("With 429 and 503: the seconds to wait.", always=False)
    view = one(ViewSchema, "With the answer to `follow`: the table at `event_id`.", always=False)
    version = number("With the answer to `move`: the game's, just after it.", always=False)
    replayed = boolean("With the answer to `move`: an earlier request with its key made it.", always=False)
    game_id = string("With `event`, `view`, `notice` and `unfollowed`.", always=False)
    event_id = string("With `event` and the answer to `follow`. Resume with the last.", always=False)
    event = one(EventSchema, always=False)
    # Not a `Dict`: for one with `additionalProperties`, the Dart generator makes a map that throws at a null.
    changes = fields.Raw(
        metadata={
            "type": "object",
            "description": "With `event` and `view`: the fields of the `View` that have changed.",
        }
    )
    notice = one(NoticeSchema, always=False)
    message = one(HomeMessageSchema, "With `home`.", always=False)
