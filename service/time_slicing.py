"""Cooperative time slicing, so that a long request does not hold up the others in its web process.

Under gevent, a request runs until it waits for something. So a loop that a caller can make last more than
about 50 ms goes over `paced(items)`, and a function of the domain with one is given `paced` as its `Pace`.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.002
"""Short, since another request waits for one slice at each of its round trips."""


def paced(items: Iterable[T], /) -> Iterable[T]:
    """The same items, with a pause after each slice of time spent in making or using them.

    Other requests run in a pause, just as they do during a call to the store.
    """
    return _sliced(items) if _has_others() else items


def _has_others() -> bool:
    """A worker or a command has nobody to let in."""
    return time.sleep.__module__.startswith("gevent")


def _sliced(items: Iterable[T]) -> Iterator[T]:
    until = monotonic() + SLICE_SECONDS
    for item in items:
        if monotonic() >= until:
            _turns.wait()
            until = monotonic() + SLICE_SECONDS
        yield item


class _Turns:
    """Long loops go on one at a time, in order. So many at once delay the others no more than one does."""

    # With 0, gevent would come back without looking at its sockets.
    _MOMENT = 1e-6
    # Some steps cannot be sliced. After one, those who were kept waiting get time for all their round trips.
    _OVERRUN, _REST = 4 * SLICE_SECONDS, 0.004

    def __init__(self) -> None:
        self._queue: list[threading.Event] = []
        self._resumed_at = 0.0

    def wait(self) -> None:
        self._queue.append(turn := threading.Event())
        try:
            if self._queue[0] is not turn:
                turn.wait()
            time.sleep(self._REST if monotonic() - self._resumed_at > self._OVERRUN else self._MOMENT)
            self._resumed_at = monotonic()
        finally:
            self._queue.remove(turn)
            if self._queue:
                self._queue[0].set()


_turns = _Turns()
