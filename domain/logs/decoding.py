"""From bytes to JSON values by the standard decoder, within limits, and with refusals that name the place."""

import codecs
import json
import re
from collections.abc import Iterator
from math import isfinite
from typing import Any

from domain.dealing.hand_notation import PBN_GAP
from domain.logs.unreadable import UnreadableLog
from domain.pacing import Pace, unpaced
from domain.parsing import quoted

MAX_DEPTH = 16
MAX_FIELDS = 10_000
# These bound the memory that a file can take, and can be counted without parsing it.
MAX_COMMAS = 1_000_000
MAX_BRACKETS = 300_000
_MAX_DIGITS = 308  # What a double can hold, and so what other programs can read.

GZIP = b"\x1f\x8b"
_GAP = re.compile(r"[\s\ufeff]*")
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[\w.+-]+')
_LAST_WORD = re.compile(r"[\w.+\\-]{0,40}")
_PBN = re.compile(
    rf'% ?PBN|{PBN_GAP}(?:\[\s*[A-Z]\w*\s*"|[NESW]: ?(?:[-0-9TJQKA]{{0,14}}\.){{3}})', re.IGNORECASE
)
_PBN_WITHIN = 2**16


def decode_json(data: bytes, max_depth: int = MAX_DEPTH, pace: Pace = unpaced) -> object:
    """The one JSON value in `data`. Raises `UnreadableLog`."""
    text = _text(data)
    value, end = _value_at(text, _skip_gap(text, 0), max_depth, pace)
    if (end := _skip_gap(text, end)) < len(text):
        raise UnreadableLog(f"There is more after the end of the JSON, at {_place(text, end)}.")
    return value


def decode_values(data: bytes, pace: Pace = unpaced) -> Iterator[object]:
    """Each JSON value in `data`: one for a document, many for JSON Lines, never none."""
    text, end = _text(data), 0
    while (start := _skip_gap(text, end)) < len(text):
        value, end = _value_at(text, start, MAX_DEPTH, pace)
        yield value


def _text(data: bytes) -> str:
    if data.startswith(GZIP):
        raise UnreadableLog("It is gzipped. Unpack it first, as with `gunzip`.")
    try:
        # As `json.loads` decodes, but a last character that is cut in half leaves the file merely cut short.
        text = codecs.getincrementaldecoder(json.detect_encoding(data))().decode(data)
    except UnicodeDecodeError as error:
        text = error.object[: error.start].decode(error.encoding).removeprefix("\ufeff")
        raise UnreadableLog(f"It is not Unicode, at {_place(text, len(text))}. Save it as UTF-8.") from None
    # Old DOS tools end a file with Ctrl-Z, and a crash can pad one with NULs.
    text = text.rstrip("\x1a\x00 \t\r\n")
    if _skip_gap(text, 0) == len(text):
        raise UnreadableLog("It is empty.")
    for marks, most, what in ((",", MAX_COMMAS, "commas"), ("[{", MAX_BRACKETS, "opening brackets")):
        if sum(map(text.count, marks)) > most:
            raise UnreadableLog(f"It has more than {most:,} {what}, the limit for a log.", too_large=True)
    return text


def _integer(text: str) -> int:
    if len(text) > _MAX_DIGITS:
        raise OverflowError(text)
    return int(text)


def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise OverflowError(text)
    return number


def _object(fields: dict[str, object]) -> dict[str, object]:
    if len(fields) > MAX_FIELDS:
        which = f"The object that starts with {quoted(next(iter(fields)))}"
        raise UnreadableLog(f"{which} is over the limit of {MAX_FIELDS:,} fields.", too_large=True)
    return fields


_DECODER = json.JSONDecoder(
    object_hook=_object, parse_int=_integer, parse_float=_finite, parse_constant=_finite
)


def _value_at(text: str, start: int, max_depth: int, pace: Pace) -> tuple[object, int]:
    """The value, and where it ends."""
    bad_number = None
    try:
        value, end = _DECODER.raw_decode(text, start)
        if not _is_deeper(value, max_depth, pace):
            return value, end
    except json.JSONDecodeError as error:
        raise UnreadableLog(_complaint(text, start, error)) from None
    except OverflowError as error:
        bad_number = error.args[0]
    except RecursionError:
        pass
    # The decoder gives no place for these two faults.
    depth = 0
    for token in pace(_TOKEN.finditer(text, start)):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > max_depth or (bad_number and token[0].startswith(bad_number)):
            break
    place = _place(text, token.start())
    if depth > max_depth:
        raise UnreadableLog(f"The JSON is nested more than {max_depth} levels deep, at {place}.")
    raise UnreadableLog(f"{quoted(bad_number)}, at {place}, is too large or is not a number.")


def _is_deeper(value: object, max_depth: int, pace: Pace) -> bool:
    level: list[Any] = [[value]]
    for _ in pace(range(max_depth + 1)):
        level = [
            item
            for held in level
            for item in (held.values() if type(held) is dict else held)
            if type(item) in (dict, list)
        ]
        if not level:
            return False
    return True


def _complaint(text: str, start: int, error: json.JSONDecodeError) -> str:
    if _PBN.match(text, start, start + _PBN_WITHIN):
        return (
            f"This is PBN, at {_place(text, start)}, and a log is JSON. "
            'Give each PBN deal as the "hands" of a deal_started event.'
        )
    ran_out = error.msg.startswith("Unterminated string") or _LAST_WORD.fullmatch(text, error.pos)
    if ran_out and text[start] in "[{":
        return f"The JSON is cut short: it stops at {_place(text, len(text))}, before it is complete."
    cause = error.msg.removesuffix(" at")
    if text[error.pos] in "]}" and text[: error.pos].rstrip().endswith(","):
        cause = "A comma comes before the closing bracket"
    found = quoted(text[error.pos : error.pos + 20].splitlines()[0] or text[error.pos])
    return f"This is not JSON: {cause[0].lower()}{cause[1:]} at {_place(text, error.pos)}, near {found}."


def _place(text: str, index: int) -> str:
    breaks = text.count("\n", 0, index) + text.count("\r", 0, index) - text.count("\r\n", 0, index)
    column = index - max(text.rfind("\n", 0, index), text.rfind("\r", 0, index))
    return f"line {breaks + 1}, column {column}"


def _skip_gap(text: str, start: int) -> int:
    gap = _GAP.match(text, start)
    return gap.end() if gap else start
