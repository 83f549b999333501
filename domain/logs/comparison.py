"""Compare what a log records with what the rules give. A field that is left out is not compared."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from domain import events as ev
from domain.cards import SUIT_NAMES, read_suit
from domain.logs.fields import (
    Raw,
    Reader,
    an_object,
    bid,
    cards,
    choice,
    list_of,
    numbers,
    optional,
    seat_number,
    text,
)
from domain.logs.verdict import BadEvent
from domain.parsing import bare, quoted, whole_number
from domain.terms import (
    SEAT_KINDS,
)

_SEATS: dict[type[ev.Event], str] = {
    ev.DealStarted: "dealer",
    ev.HandSeen: "seat",
    ev.CardsPassed: "to",
    ev.TrickWon: "seat",
    ev.TrumpChosen: "seat",
}
_COMPARED: dict[type[ev.Event], dict[str, Reader[Any]]] = {
    ev.SeatLeft: {"kind": choice(*SEAT_KINDS), "player_id": text},
    ev.SeatDeclined: {"player_id": text},
    ev.DealStarted: {"deal": whole_number},
    ev.HandSeen: {"hand": cards},
    ev.TrumpChosen: {"trump": read_suit},
    ev.TrickWon: {"trick": whole_number},
    ev.DealScored: {
        "deal": whole_number,
        "bids": list_of(bid),
        **dict.fromkeys(("tricks", "points", "scores", "bags"), numbers),
    },
    ev.GameFinished: {"winners": numbers, "scores": numbers},
}
_IN_ANY_ORDER = ("hand", "winners", "sitting_out")
_CALLED = {
    "to": "the receiver of the pass",
    "kind": "the kind of player",
    "player_id": "the player",
    "deal": "the deal's number",
    "trick": "the trick's number",
    "trump": "trumps",
    "sitting_out": "those who sit out",
    "taken_by": "the taker of the turned card",
}
_SEAT_CALLED = {ev.TrickWon: "the trick's winner", ev.TrumpChosen: "the maker of trumps"}
_ADVICE = {"to": ' The option "pass_direction" says where the cards go.'}


def mismatch(detail: str) -> BadEvent:
    return BadEvent("mismatch", detail)


def compare(raw: Raw, event: ev.Event, players: int) -> None:
    """Raises a `mismatch` for the first field of `raw` that differs from the event's."""
    seat, readers = partial(seat_number, players=players), _COMPARED.get(type(event), {})
    if type(event) in _SEATS:
        readers = {_SEATS[type(event)]: seat} | readers
    if isinstance(event, ev.TrumpChosen):
        readers |= {"sitting_out": list_of(seat), "taken_by": seat}
    for name, read in readers.items():
        recorded, right = optional(raw, name, read), getattr(event, name)
        if recorded is None or recorded == right:
            continue
        if name not in _IN_ANY_ORDER or sorted(recorded) != sorted(right):
            what = (_SEAT_CALLED.get(type(event)) if name == "seat" else _CALLED.get(name)) or f"the {name}"
            raise mismatch(
                f"The log gives {what} as {_shown(name, recorded)}, but it should be {_shown(name, right)}."
                + _ADVICE.get(name, "")
            )
    if isinstance(event, ev.DealScored):
        lines = optional(raw, "lines", list_of(partial(_line, seat=seat)))
        if lines is not None:
            _compare_lines(lines, event.lines)


class _LoggedLine(NamedTuple):
    """A line of a score as a log gives it, whose reason may be any text."""

    side: int
    seat: int | None
    reason: str
    points: int


def _line(value: object, seat: Reader[int]) -> _LoggedLine:
    raw = an_object(value)
    side, points = whole_number(raw.get("side")), whole_number(raw.get("points"))
    return _LoggedLine(side, optional(raw, "seat", seat), text(raw.get("reason")), points)


def _compare_lines(recorded: Iterable[_LoggedLine], right: Iterable[ev.Line]) -> None:
    unmatched = list(right)
    for line in recorded:
        same = next((other for other in unmatched if _same_line(line, other)), None)
        if same:
            unmatched.remove(same)
        elif line.points:
            raise mismatch(f"The deal's score gives {_in_words(line)}, but the rules do not.")
    if unmatched:
        raise mismatch(f"The deal's score leaves out {_in_words(unmatched[0])}.")


def _same_line(recorded: _LoggedLine, right: ev.Line) -> bool:
    return (
        (recorded.side, recorded.points) == (right.side, right.points)
        and recorded.seat in (None, right.seat)
        and bare(recorded.reason) == bare(right.reason)
    )


def _in_words(line: ev.Line | _LoggedLine) -> str:
    seat = "" if line.seat is None else f" (seat {line.seat})"
    return f"{line.points} to side {line.side}{seat} for {quoted(line.reason.replace('_', ' '))}"


def _shown(name: str, value: object) -> str:
    """A seat or side is written singly, as in "seat 2", so that a client can put a name in its place."""
    if isinstance(value, tuple):
        return ", ".join(_shown(name, each) for each in value) or "none"
    if value is None:
        return "none"
    if name in (*_SEATS.values(), "sitting_out", "taken_by"):
        return f"seat {value}"
    if name == "winners":
        return f"side {value}"
    if name == "trump":
        return SUIT_NAMES[str(value)]
    return str(value) if name == "hand" else quoted(value)
