"""Numbers, names and times as people and programs write them. Each reader raises ValueError."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import TypeVar

Name = TypeVar("Name", bound=str)

_DIGITS = re.compile(r"[+-]?[0-9]{1,15}(\.0*)?")
_SEPARATORS = re.compile(r"[\s_\-‐‑–]+")
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]+")
_LONGEST_NAME = 256
_EPOCH = datetime(1970, 1, 1)


def quoted(value: object) -> str:
    """A user's value as it may stand in a message: short, and with no control characters."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return "a list"
    text = json.dumps(value[:41] if isinstance(value, str) else value, ensure_ascii=False, default=str)
    text = text if len(text) <= 42 else text[:40] + "…"
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def whole_number(value: object, minimum: int | None = None, maximum: int | None = None) -> int:
    """
    >>> whole_number(4), whole_number("4"), whole_number(4.0)
    (4, 4, 4)
    """
    number = None
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        number = int(value) if abs(value) < 10**15 else None
    elif isinstance(value, str) and _DIGITS.fullmatch(value.strip()):
        number = int(value.strip().partition(".")[0])
    if (
        number is not None
        and (minimum is None or number >= minimum)
        and (maximum is None or number <= maximum)
    ):
        return number
    if minimum is None:
        bounds = "" if maximum is None else f" up to {maximum}"
    else:
        bounds = f" of {minimum} or more" if maximum is None else f" from {minimum} to {maximum}"
    raise ValueError(f"Expected a whole number{bounds}, not {quoted(value)}.")


def true_or_false(value: object) -> bool:
    if isinstance(value, bool):
        return value
    raise ValueError(f"Expected true or false, not {quoted(value)}.")


def one_of(value: object, names: Iterable[Name]) -> Name:
    """The name that is meant, whatever its case, spaces or hyphens.

    >>> one_of("Black-Maria", ["spades", "black_maria"])
    'black_maria'
    """
    names = tuple(names)
    if isinstance(value, str):
        if value in names:
            return names[names.index(value)]
        meant = bare(value)
        for name in names:
            if bare(name) == meant:
                return name
    raise ValueError(f"Expected one of {', '.join(names)}, not {quoted(value)}.")


def either(choices: Iterable[object]) -> str:
    """
    >>> either([1, 2, 3]), either(["pass"])
    ('1, 2 or 3', 'pass')
    """
    *most, last = map(str, choices)
    return f"{', '.join(most)} or {last}" if most else last


def numbers_in_words(rising: tuple[int, ...]) -> str:
    """
    >>> numbers_in_words((3, 4, 5, 6)), numbers_in_words((2, 6))
    ('3 to 6', '2 or 6')
    """
    is_range = len(rising) > 2 and rising[-1] - rising[0] == len(rising) - 1
    return f"{rising[0]} to {rising[-1]}" if is_range else either(rising)


def bare(name: str) -> str:
    """Text far longer than any name is left as it is: it could be megabytes of separators."""
    return _SEPARATORS.sub("", name).lower() if len(name) <= _LONGEST_NAME else name


def without_overrides(name: str) -> str:
    """Without the characters that set the direction of what follows, and so can reverse a neighbour."""
    return name if name.isascii() else _DIRECTION_OVERRIDES.sub("", name)


def timestamp(milliseconds: int) -> str:
    """
    >>> timestamp(1769850300000)
    '2026-01-31T09:05:00.000Z'
    """
    return (_EPOCH + timedelta(milliseconds=milliseconds)).isoformat(timespec="milliseconds") + "Z"


def milliseconds(value: object) -> int:
    """Read an ISO 8601 time. One without a zone is in UTC."""
    try:
        moment = datetime.fromisoformat(value.strip() if isinstance(value, str) else "")
        if moment.tzinfo:
            moment = moment.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        raise ValueError(f"Expected a time such as 2026-01-31T09:05:00.000Z, not {quoted(value)}.") from None
    return (moment - _EPOCH) // timedelta(milliseconds=1)
