"""Read the fields of an event that anyone may have written. A bad one is an `invalid_event`."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from domain.cards import Hand, Hands, read_card
from domain.dealing.hand_notation import COMPASS, compass_seat, read_deal, read_hand
from domain.events import EVENT_TYPES, Event, GameAbandoned, GameFinished
from domain.logs.verdict import BadEvent
from domain.moves import NIL
from domain.parsing import Name, bare, milliseconds, one_of, quoted, whole_number

T = TypeVar("T")
Reader = Callable[[object], T]
Raw = Mapping[str, object]

MAX_TEXT = 256
_MAX_ITEMS = 64
_LATEST = milliseconds("9000-01-01")  # A view adds a clock to a time, and the sum must still be a date.
_YEAR_FIRST = re.compile(r"\s*([0-9]{4})[/.]([0-9]{1,2})[/.]([0-9]{1,2})")
_SURROGATES = re.compile("[\ud800-\udfff]")
_TYPES = EVENT_TYPES | {bare(name): kind for name, kind in EVENT_TYPES.items()}


def invalid(detail: str) -> BadEvent:
    return BadEvent("invalid_event", detail)


def type_of(raw: object) -> type[Event] | None:
    name = raw.get("type") if isinstance(raw, dict) else None
    return _TYPES.get(name) or _TYPES.get(bare(name)) if isinstance(name, str) else None


def optional(raw: Raw, name: str, read: Reader[T]) -> T | None:
    """None for a field that is null or left out."""
    value = raw.get(name)
    try:
        return None if value is None else read(value)
    except ValueError as error:
        raise invalid(f'In "{name}": {error}') from None


def required(raw: Raw, name: str, read: Reader[T]) -> T:
    value = optional(raw, name, read)
    if value is None:
        raise invalid(f'"{name}" is missing.')
    return value


def gives_reason(raw: Raw, reason: str) -> bool:
    """For an event whose `reason` is usually left out. Any other is passed over, as an unknown field is."""
    given = raw.get("reason")
    return isinstance(given, str) and bare(given) == bare(reason)


def published_seed(events: Iterable[object]) -> str | None:
    endings = (an_object(raw) for raw in events if type_of(raw) in (GameFinished, GameAbandoned))
    return optional(next(endings, {}), "seed", text)


def encodable(value: str) -> str:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return value if value.isascii() else _SURROGATES.sub("\ufffd", value)


def text(value: object) -> str:
    """Other programs number their players, so a whole number counts as its digits."""
    if type(value) not in (str, int) or len(str(value)) > MAX_TEXT:
        raise ValueError(f"Expected text of at most {MAX_TEXT} characters, not {quoted(value)}.")
    return encodable(str(value))


def moment(value: object) -> int | None:
    """A time decides nothing, so one that cannot be read for certain is passed over.

    >>> moment("2026/3/04 19:30:00") == moment("2026-03-04T19:30Z"), moment("03/04/2026 19:30")
    (True, None)
    """
    if isinstance(value, str) and (day := _YEAR_FIRST.match(value)):
        value = f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}{value[day.end() :]}"
    try:
        at = milliseconds(value)
    except ValueError:
        return None
    return at if 0 <= at < _LATEST else None


def an_object(value: object) -> Raw:
    if not isinstance(value, dict):
        raise ValueError(f"Expected an object, not {quoted(value)}.")
    return value


def between(minimum: int, maximum: int | None = None) -> Reader[int]:
    return lambda value: whole_number(value, minimum, maximum)


def choice(*names: Name) -> Reader[Name]:
    return lambda value: one_of(value, names)


def list_of(read: Reader[T]) -> Reader[tuple[T, ...]]:
    def read_list(value: object) -> tuple[T, ...]:
        if not isinstance(value, list):
            raise ValueError(f"Expected a list, not {quoted(value)}.")
        if len(value) > _MAX_ITEMS:
            raise ValueError(f"Expected at most {_MAX_ITEMS} items, not {len(value)}.")
        return tuple(map(read, value))

    return read_list


numbers = list_of(whole_number)


def seat_number(value: object, players: int) -> int:
    """A number, in range or not; or at a table of four, a point of the compass."""
    if (seat := compass_seat(value)) is None:
        return whole_number(value)
    if players != len(COMPASS):
        raise ValueError(f"{quoted(value)} is a seat of four. With {players} players, number them from 0.")
    return seat


def seat_among(players: int) -> Reader[int]:
    return lambda value: whole_number(
        value if compass_seat(value) is None else seat_number(value, players), 0, players - 1
    )


def bid(value: object) -> int:
    return NIL if isinstance(value, str) and bare(value) == "nil" else whole_number(value)


def cards(value: object) -> Hand:
    return read_hand(value) if isinstance(value, str) else list_of(read_card)(value)


def hands(value: object) -> Hands:
    if isinstance(value, str):
        return read_deal(value)
    read = []
    for seat, hand in enumerate(list_of(lambda hand: hand)(value)):
        try:
            read.append(cards(hand))
        except ValueError as error:
            raise ValueError(f"Seat {seat}: {error}") from None
    return tuple(read)
