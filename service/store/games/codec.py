"""An event as a stream entry: id `<seq>-0`, with the fields `v` (format), `c` (commit id) and `e`, in order.

In format 1, `e` is the MessagePack array `[at, type, field, ...]`, with the fields in the order below.
A dataclass inside an event (such as `Occupant` or `Line`) is a map by field name: those names are fixed.

Entries that are already stored must read for ever. A type of event may be added, or a field at the end
with a default in its event. Fields at the end that have their default are left out, to save room. Any
other change needs a new format, and an upgrade in `read_entry`. Packed games and backups hold the same rows.
"""

import re
from collections.abc import Sequence
from dataclasses import MISSING, dataclass
from functools import lru_cache
from typing import Any

import msgspec

from domain.events import EVENT_TYPES, Event, Recorded, defaults_of
from service.store.errors import NewerFormat, Unavailable

FORMAT = 1

FIELDS = {
    "game_created": (
        *("variant", "options", "seats", "scores", "bags", "rules", "creator_id", "visibility"),
        *("turn_seconds", "start_in_seconds", "bot_delay_ms", "practice", "quick_match", "preset_deals"),
        *("seed_sha256", "forked_from", "rematch_of", "seed", "invite", "dealer", "presets", "repeats"),
        *("idle_seconds", "rated", "aids", "challenge_id", "bot_seed", "metadata", "preset_turned"),
        *("origin", "fill_level", "all_deals", "sealed", "entry"),
    ),
    "seat_taken": ("seat", "kind", "player_id", "level"),
    "seat_left": ("seat", "kind", "player_id", "level", "reason"),
    "seat_kept": ("seat", "reserved_for"),
    "seat_declined": ("seat", "player_id"),
    "seat_away": ("seat", "reason"),
    "seat_returned": ("seat",),
    "game_started": (),
    "deal_started": ("deal", "dealer", "hands", "pass_offset", "unseen", "turned"),
    "hand_seen": ("seat", "hand"),
    "bid_made": ("seat", "bid", "blind", "by"),
    "call_made": ("seat", "call", "by"),
    "trump_chosen": ("seat", "trump", "sitting_out", "taken_by"),
    "cards_discarded": ("seat", "cards", "by"),
    "cards_passed": ("seat", "to", "cards", "by"),
    "passes_exchanged": ("received",),
    "card_played": ("seat", "card", "by"),
    "trick_won": ("seat", "trick"),
    "deal_scored": ("deal", "bids", "tricks", "points", "scores", "bags", "lines"),
    "game_finished": ("winners", "scores", "seed", "reason"),
    "game_abandoned": ("reason", "seed"),
}


_DEFAULTS = {name: defaults_of(kind) for name, kind in EVENT_TYPES.items()}
_decode = msgspec.msgpack.Decoder().decode
_COMMIT = re.compile(r"[0-9a-f]{8}")


class UnknownEvent(NewerFormat):
    """To read it without the part that we do not know would be to lose that part on packing it."""

    def __init__(self) -> None:
        Unavailable.__init__(self, "This game has an event from a newer tricklog. Upgrade this server.")


@dataclass(frozen=True)
class Entry(Recorded):
    commit: str = ""
    """Shared by the events of one append. It tells apart two histories that reached the same version."""


@dataclass(frozen=True)
class Rows:
    """A log from its first event, as plain values, which are much quicker to read and pack than entries."""

    times: Sequence[int]
    commits: Sequence[str]
    rows: Sequence[list[Any]]

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Rows":
        rows = [to_row(entry.event) for entry in entries]
        return cls([entry.at for entry in entries], [entry.commit for entry in entries], rows)


def is_commit(text: str) -> bool:
    return _COMMIT.fullmatch(text) is not None


def to_row(event: Event) -> list[Any]:
    names, defaults = FIELDS[event.type], _DEFAULTS[event.type]
    values = [getattr(event, name) for name in names]
    while values and values[-1] == defaults.get(names[len(values) - 1], MISSING):
        values.pop()
    return [event.type, *values]


def padded(kind: str, values: list[Any], width: int) -> list[Any]:
    """A row's values, with the defaults that it left out, up to `width` of them."""
    return values + [_DEFAULTS[kind][name] for name in FIELDS[kind][len(values) : width]]


def from_row(row: list[Any]) -> Event:
    return _common_event(*row) if row[0] in _COMMON else _event(*row)


def _event(kind: str, *values: Any) -> Event:
    names = FIELDS.get(kind)
    if names is None or len(values) > len(names):
        raise UnknownEvent()
    try:
        event: Event = msgspec.convert(dict(zip(names, values, strict=False)), EVENT_TYPES[kind])
    except msgspec.ValidationError as error:
        if str(error).startswith("Invalid enum value"):  # Such as a reason that a later release added.
            raise UnknownEvent() from None
        raise
    return event


# Nearly every event is one of these few hundred, which can be shared since they never change.
_COMMON = ("card_played", "trick_won", "bid_made")
_common_event = lru_cache(maxsize=4096, typed=True)(_event)


def write_event(event: Event, at: int) -> bytes:
    return msgspec.msgpack.encode([at, *to_row(event)])


def read_entry(reply: list[Any]) -> Entry:
    """From one item of an XRANGE reply."""
    entry_id, fields = reply
    if (version := int(fields[1])) > FORMAT:
        raise NewerFormat("game", version)
    at, *row = _decode(fields[5])
    return Entry(int(entry_id[:-2]), at, from_row(row), fields[3].decode())


def read_rows(replies: Sequence[list[Any]]) -> Rows:
    """From all the items of a stream. Its ids rise, so if the last is its length, none is missing."""
    if (version := max(map(int, {fields[1] for _, fields in replies}))) > FORMAT:
        raise NewerFormat("game", version)
    if replies[-1][0] != b"%d-0" % len(replies):
        raise ValueError("An event is missing.")
    rows = [_decode(fields[5]) for _, fields in replies]
    return Rows([row.pop(0) for row in rows], [fields[3].decode() for _, fields in replies], rows)
