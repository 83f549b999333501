"""What is asked and said of quick matches and rooms."""

import unicodedata
from functools import partial
from typing import Any

from marshmallow import Schema, ValidationError, post_load

from domain.parsing import quoted
from service.api.schemas.answers import boolean, number, one, page_of, string
from service.api.schemas.fields import Request, any_player_id, flag, listed, name_from, text_read_by, whole
from service.api.schemas.metadata import given_metadata, shown_metadata
from service.api.schemas.names import MAX_TITLE, read_name, read_room
from service.api.schemas.options import GivenOptions, OptionsSchema
from service.api.schemas.requests import bot_level, start_in_seconds, turn_seconds, variant

MAX_POOL = 40
MAX_AVOIDED = 100

_ENTRY = "With `operator`, a player enters only through the operator's key and `Tricklog-Player`."


def _read_pool(value: object) -> str:
    # Putting a long run of marks in order takes quadratic time.
    is_short = isinstance(value, str) and len(value) <= 4 * MAX_POOL
    if not is_short or len(pool := unicodedata.normalize("NFC", str(value).strip())) > MAX_POOL:
        raise ValueError(f"Expected text of up to {MAX_POOL} characters, not {quoted(value)}.")
    return pool


class NewMatchSchema(Request):
    """Callers meet only in the same `room`, or with the same `variant`, full options, pool and `rated`."""

    variant = variant(required=False)
    options = GivenOptions()
    pool = text_read_by(_read_pool, "Any text, such as a club or a region.", maxLength=MAX_POOL)
    rated = flag("Play for rating. It needs the default options, and no `pool`, `partner_id` or `avoid`.")
    partner_id = any_player_id("In a partnership game: keep the seat opposite for this player.")
    avoid = listed(any_player_id(), "The ids of players not to meet. Nobody is shown it.", MAX_AVOIDED)
    room = text_read_by(read_room, "A room's name, in place of `variant`, `options`, `pool` and `rated`.")

    @post_load
    def _checked(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        if "room" not in data and "variant" not in data:
            raise ValidationError("This field is required, unless there is a room.", "variant")
        if "room" in data and (own := [n for n in ("variant", "options", "pool", "rated") if n in data]):
            raise ValidationError({name: ["A room sets its own terms. Leave this out."] for name in own})
        return data


class RoomTermsSchema(Request):
    """A field that is left out goes back to its default."""

    title = text_read_by(
        partial(read_name, what="title", longest=MAX_TITLE),
        f"What players are shown, in up to {MAX_TITLE} characters. The room's name, unless set.",
    )
    variant = variant()
    options = GivenOptions()
    players = whole("The size of a table. The game's usual number, unless set.")
    turn_seconds = turn_seconds("60")
    start_in_seconds = start_in_seconds(" Unless set, 20.")
    level = bot_level()
    rated = flag("Its games change ratings, whatever the options. Its bots are not `random` or installed.")
    metadata = given_metadata("Each game gets it, and anyone can read it.")
    entry = name_from(("open", "operator"), f"{_ENTRY} Unless set, `open`.")


class RoomSchema(Schema):
    name = string()
    title = string()
    variant = string()
    options = one(OptionsSchema)
    players = number("The size of a table.")
    turn_seconds = number("0 for no clock.")
    start_in_seconds = number("When bots fill a table. 0 for never.")
    level = string("Of those bots.")
    rated = boolean()
    metadata = shown_metadata()
    entry = string(f"`open` or `operator`. {_ENTRY}")
    waiting = number("How many players sit at its tables that have not started.")


RoomPageSchema = page_of(RoomSchema)
