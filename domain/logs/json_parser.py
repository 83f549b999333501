"""JSON text to values, a little at a time.

The standard decoder cannot be interrupted, and builds whatever it is given. So lists and objects are walked
here, where their depth and size can be checked, and it is given only single values and short runs of items.
"""

import json
import re
from collections.abc import Iterator
from math import isfinite

from domain.dealing.hand_notation import PBN_GAP
from domain.logs.unreadable import UnreadableLog
from domain.parsing import quoted

MAX_FIELDS = 10_000
_MAX_DIGITS = 308  # What a double can hold, and so what other programs can read.
_LONGEST_RUN = 8192

_SPACE = re.compile(r"[ \t\n\r]*")
# Items with no list or object inside, each with its comma. Text can mislead it, but such a run won't parse.
_RUN = re.compile(r"(?:(?:\{[^\[\]{}]*+\}\s*+|[^\[\]{},]++),[ \t\n\r]*+)++")
_LAST_WORD = re.compile(r"[\w.+\\-]{0,40}")
_PBN = re.compile(
    rf'% ?PBN|{PBN_GAP}(?:\[\s*[A-Z]\w*\s*"|[NESW]: ?(?:[-0-9TJQKA]{{0,14}}\.){{3}})', re.IGNORECASE
)
_PBN_WITHIN = 2**16


class _BadNumber(Exception):
    """Carries the number as it was written."""


def _integer(text: str) -> int:
    if len(text) > _MAX_DIGITS:
        raise _BadNumber(text)
    return int(text)


def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise _BadNumber(text)
    return number


_DECODER = json.JSONDecoder(parse_int=_integer, parse_float=_finite, parse_constant=_finite)


class JsonParser:
    """`steps` never ends, and is advanced between pieces of work."""

    def __init__(self, text: str, max_depth: int, steps: Iterator[object]) -> None:
        self._text = text
        self._max_depth = max_depth
        self._steps = steps
        self._no_runs_before = 0

    def value_at(self, start: int) -> tuple[object, int]:
        """The value and where it ends. Raises `UnreadableLog`, naming the line and column."""
        try:
            found = self._value(start, 1)
        except json.JSONDecodeError as error:
            next(self._steps)
            raise UnreadableLog(_complaint(self._text, start, error)) from None
        next(self._steps)
        return found

    def _value(self, at: int, depth: int) -> tuple[object, int]:
        next(self._steps)
        text = self._text
        if not text.startswith(("[", "{"), at):
            try:
                return _DECODER.raw_decode(text, at)
            except _BadNumber as error:
                number = f"{quoted(error.args[0])}, at {place(text, at)},"
                raise UnreadableLog(f"{number} is too large or is not a number.") from None
        if depth > self._max_depth:
            raise UnreadableLog(
                f"The JSON is nested more than {self._max_depth} levels deep, at {place(text, at)}."
            )
        return self._list(at, depth) if text[at] == "[" else self._object(at, depth)

    def _list(self, start: int, depth: int) -> tuple[object, int]:
        items: list[object] = []
        at, more = self._first(start, "]")
        while more:
            while depth < self._max_depth and (run := self._run(at)):
                items += run[0]
                at = self._skip(run[1])
            item, at = self._value(at, depth + 1)
            items.append(item)
            at, more = self._next(at, "]")
        return items, at

    def _run(self, at: int) -> tuple[list[object], int] | None:
        if at < self._no_runs_before or not (run := _RUN.match(self._text, at, at + _LONGEST_RUN)):
            return None
        next(self._steps)
        try:
            return _DECODER.decode(f"[{run[0].rpartition(',')[0]}]"), run.end()
        except (json.JSONDecodeError, _BadNumber):
            self._no_runs_before = run.end()
            return None

    def _object(self, start: int, depth: int) -> tuple[object, int]:
        text, fields = self._text, dict[str, object]()
        at, more = self._first(start, "}")
        while more:
            if len(fields) == MAX_FIELDS:
                where = f"The object at {place(text, start)}"
                raise UnreadableLog(f"{where} is over the limit of {MAX_FIELDS:,} fields.", too_large=True)
            if not text.startswith('"', at):
                raise json.JSONDecodeError("Expecting property name enclosed in double quotes", text, at)
            name, at = _DECODER.raw_decode(text, at)
            if not text.startswith(":", at := self._skip(at)):
                raise json.JSONDecodeError("Expecting ':' delimiter", text, at)
            fields[name], at = self._value(self._skip(at + 1), depth + 1)
            at, more = self._next(at, "}")
        return fields, at

    def _first(self, start: int, closing: str) -> tuple[int, bool]:
        at = self._skip(start + 1)
        return (at + 1, False) if self._text.startswith(closing, at) else (at, True)

    def _next(self, at: int, closing: str) -> tuple[int, bool]:
        """Past the comma or the closing bracket, and whether it was a comma."""
        at = self._skip(at)
        if self._text.startswith(",", at):
            return self._skip(at + 1), True
        if self._text.startswith(closing, at):
            return at + 1, False
        raise json.JSONDecodeError("Expecting ',' delimiter", self._text, at)

    def _skip(self, at: int) -> int:
        space = _SPACE.match(self._text, at)
        return space.end() if space else at


def place(text: str, index: int) -> str:
    breaks = text.count("\n", 0, index) + text.count("\r", 0, index) - text.count("\r\n", 0, index)
    column = index - max(text.rfind("\n", 0, index), text.rfind("\r", 0, index))
    return f"line {breaks + 1}, column {column}"


def _complaint(text: str, start: int, error: json.JSONDecodeError) -> str:
    if _PBN.match(text, start, start + _PBN_WITHIN):
        return (
            f"This is PBN, at {place(text, start)}, and a log is JSON. "
            'Give each PBN deal as the "hands" of a deal_started event.'
        )
    ran_out = error.msg.startswith("Unterminated string") or _LAST_WORD.fullmatch(text, error.pos)
    if ran_out and text[start] in "[{":
        return f"The JSON is cut short: it stops at {place(text, len(text))}, before it is complete."
    cause = error.msg.removesuffix(" at")
    if text[error.pos] in "]}" and text[: error.pos].rstrip().endswith(","):
        cause = "A comma comes before the closing bracket"
    found = quoted(text[error.pos : error.pos + 20].splitlines()[0] or text[error.pos])
    return f"This is not JSON: {cause[0].lower()}{cause[1:]} at {place(text, error.pos)}, near {found}."
