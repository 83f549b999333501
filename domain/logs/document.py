"""The envelope of a log: its format, its names and its list of events."""

import re
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass
from itertools import islice

from domain.events import DealStarted, Recorded
from domain.logs.decoding import decode_values
from domain.logs.fields import MAX_TEXT, encodable, type_of
from domain.logs.unreadable import UnreadableLog
from domain.pacing import Pace, unpaced
from domain.parsing import quoted, without_overrides
from domain.variants.options import MAX_DEALS
from domain.visibility import Json, full_events, readable_log
from domain.visibility.company import log_hides_company

FORMAT = "tricklog/1"
MAX_BYTES = 8 * 1024 * 1024
MAX_EVENTS = 100_000
"""Six times what 200 deals need. Without it, 8 MB of `{}` would be millions of events to look through."""


@dataclass(frozen=True)
class Log:
    """A log as it was written. Nothing in `events` has been checked: that is for `audit`."""

    game_id: str | None
    names: dict[str, str]
    events: Sequence[object]


def export_log(
    game_id: str | None, names: Mapping[str, str], log: Sequence[Recorded], pace: Pace = unpaced
) -> Json:
    """The document for a stored game. It holds no deal that is still in play."""
    events = full_events(readable_log(log), pace)
    shown = {} if log_hides_company(log) else dict(names)
    return {"format": FORMAT, "game_id": game_id, "names": shown, "events": events}


def check_size(data: Sized) -> None:
    if len(data) > MAX_BYTES:
        raise UnreadableLog(
            f"It is larger than {MAX_BYTES // 2**20} MB, the limit for a log.", too_large=True
        )


def read_log(data: bytes, pace: Pace = unpaced) -> Log:
    """The log in a file: a document, a bare list of events, or JSON Lines. Raises `UnreadableLog`."""
    check_size(data)
    values = islice(pace(decode_values(data, pace)), MAX_EVENTS + 2)  # A first line, and one event too many.
    first = next(values)
    if isinstance(first, dict) and "events" not in first:
        if "type" in first:
            return log_from([first, *values], pace)
        if lines := list(values):
            return log_from(first | {"events": lines}, pace)
    log = log_from(first, pace)
    for more in values:
        if isinstance(more, dict) and "events" in more:
            raise UnreadableLog(
                "It holds more than one game. Copy one game, which in an export is one line, to a file of "
                "its own. `tricklog replay` can read a game on each line."
            )
        raise UnreadableLog("There is more JSON after the end of the log. Remove it.")
    return log


def log_from(document: object, pace: Pace = unpaced) -> Log:
    """The log in JSON that is already parsed. Raises `UnreadableLog`."""
    if isinstance(document, list):
        document = {"events": document}
    if not isinstance(document, dict):
        raise UnreadableLog(f'This is not a log: expected an object with "events", not {quoted(document)}.')
    _check_format(document.get("format"))
    events = document.get("events")
    if not isinstance(events, list):
        found = "there is none" if events is None else f"it is {quoted(events)}"
        raise UnreadableLog(f'This is not a log: "events" should be a list of events, but {found}.')
    if len(events) > MAX_EVENTS:
        raise UnreadableLog(f"It has more than {MAX_EVENTS:,} events, the limit for a log.", too_large=True)
    types = list(map(type_of, pace(events)))
    if not any(types):
        if events and isinstance(events[0], dict) and "events" in events[0]:
            raise UnreadableLog("This is a list of logs. Give one, or to `tricklog replay` one on each line.")
        raise UnreadableLog('This is not a log: it has no event with a "type" such as "game_created".')
    if (deals := types.count(DealStarted)) > MAX_DEALS:
        raise UnreadableLog(f"It has {deals} deals, and the limit for a log is {MAX_DEALS}.", too_large=True)
    return Log(_label(document.get("game_id")), _names(document.get("names")), events)


def _check_format(given: object) -> None:
    name = given.strip().lower() if isinstance(given, str) else given
    if name is None or name == FORMAT:
        return
    if isinstance(name, str) and re.fullmatch(r"tricklog/([2-9]|[1-9][0-9.]+)", name):
        raise UnreadableLog(
            f'Its "format" is {quoted(given)}, which is newer than {FORMAT}. It needs a newer tricklog.'
        )
    raise UnreadableLog(f'This is not a log: its "format" is {quoted(given)}, not "{FORMAT}".')


def _names(given: object) -> dict[str, str]:
    if given is None:
        return {}
    if not isinstance(given, dict):
        raise UnreadableLog(f'"names" should be an object from player ids to names, not {quoted(given)}.')
    return {
        encodable(player_id): label
        for player_id, name in given.items()
        # No seat can have a longer id.
        if len(player_id) <= MAX_TEXT and (label := without_overrides(_label(name) or ""))
    }


def _label(value: object) -> str | None:
    """Labels decide nothing, so an odd one is shortened or dropped, and the game can still be read."""
    return encodable(str(value)[:MAX_TEXT]) if type(value) in (str, int) else None
