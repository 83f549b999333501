"""What a request for a quick match takes."""

import unicodedata
from typing import Any

from marshmallow import post_load

from domain.parsing import quoted
from service.api.schemas.fields import Request, any_player_id, flag, listed, text_read_by
from service.api.schemas.options import GivenOptions
from service.api.schemas.requests import variant

MAX_POOL = 40
MAX_AVOIDED = 100


def _read_pool(value: object) -> str:
    # Putting a long run of marks in order takes quadratic time.
    is_short = isinstance(value, str) and len(value) <= 4 * MAX_POOL
    if not is_short or len(pool := unicodedata.normalize("NFC", str(value).strip())) > MAX_POOL:
        raise ValueError(f"Expected text of up to {MAX_POOL} characters, not {quoted(value)}.")
    return pool


class NewMatchSchema(Request):
    """Callers meet only if their variant, full options, pool and `rated` are the same."""

    variant = variant()
    options = GivenOptions()
    pool = text_read_by(_read_pool, "Any text, such as a club or a region.", maxLength=MAX_POOL)
    rated = flag("Play for rating. It needs the default options, and no `pool`, `partner_id` or `avoid`.")
    partner_id = any_player_id("In a partnership game: keep the seat opposite for this player.")
    avoid = listed(any_player_id(), "The ids of players not to meet. Nobody is shown it.", MAX_AVOIDED)

    @post_load
    def _with_a_set(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        return data | {"avoid": frozenset(data.get("avoid", ()))}
