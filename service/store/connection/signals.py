"""Waking those who wait in this process, one or thousands at a time."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

_WOKEN_AT_ONCE = 24


class Flag(Protocol):
    def set(self) -> None:
        """It must not block."""


class Signal:
    """An event that waiting clears, for one waiter. `threading.Event` takes several times the CPU."""

    def __init__(self) -> None:
        self._unset = threading.Lock()
        self._unset.acquire()

    def set(self) -> None:
        if self._unset.locked():
            with suppress(RuntimeError):  # Another thread has just set it.
                self._unset.release()

    def wait(self, seconds: float) -> bool:
        return self._unset.acquire(timeout=max(seconds, 0))


def set_all(signals: Sequence[Flag]) -> None:
    """It does not block."""
    if len(signals) > _WOKEN_AT_ONCE:
        threading.Thread(target=_set_in_batches, args=[signals], name="fan-out", daemon=True).start()
    else:
        _set_in_batches(signals)


def _set_in_batches(signals: Sequence[Flag]) -> None:
    """gevent runs those who are ready in order, so a new connection would wait behind a whole crowd."""
    for place, signal in enumerate(signals):
        if place and place % _WOKEN_AT_ONCE == 0:
            time.sleep(1e-6)
        signal.set()
