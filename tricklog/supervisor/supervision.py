"""Keeping a set of children running until a signal says stop, and then stopping them."""

import signal
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tricklog.supervisor.child import Child, report
from tricklog.supervisor.errors import StartError
from tricklog.supervisor.watchdog import Watchdog

STOP_SECONDS = 8
_TICK_SECONDS = 0.1


def on_stop_signals(action: Callable[[], object]) -> None:
    _tell_stop_signals_to(lambda _: action())


@contextmanager
def noting_stop_signals() -> Iterator[list[int]]:
    """For the block, they are only added to this list."""
    noted: list[int] = []
    before = {number: signal.getsignal(number) for number in _stop_signals()}
    _tell_stop_signals_to(noted.append)
    try:
        yield noted
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _stop_signals() -> list[signal.Signals]:
    # Under nohup, a closed terminal is not meant to stop anything.
    nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([] if nohup else [signal.SIGHUP])]


def _tell_stop_signals_to(action: Callable[[int], object]) -> None:
    for number in _stop_signals():
        signal.signal(number, lambda number, _: action(number))


class Supervisor:
    def __init__(self, watchdog: Watchdog) -> None:
        self._watchdog = watchdog
        self._children: list[Child] = []
        self._stop_signals: list[int] = []
        _tell_stop_signals_to(self._stop_signals.append)

    def start(self, children: Iterable[Child]) -> None:
        for child in children:
            self._children.append(child)
            child.start()
            self._tell_watchdog()

    def wait_until(self, ready: Callable[[], bool]) -> bool:
        """False if told to stop first. A child that dies this early would only die again."""
        while not self._stop_signals:
            if ready():
                return True
            for child in self._children:
                if death := child.death():
                    raise StartError(f"{death} while starting.")
            time.sleep(_TICK_SECONDS)
        return False

    def run(self) -> None:
        """Restarts whatever dies, until told to stop."""
        while not self._stop_signals:
            self._tick()

    def drain(self, seconds: int, begin: Callable[[], object]) -> None:
        """After a SIGTERM, calls `begin` and keeps everything running for a while, or until another signal.

        Other signals come from a terminal, where somebody is waiting and no load balancer is.
        """
        if not seconds or self._stop_signals != [signal.SIGTERM]:
            return
        begin()
        report(
            f"Draining: /readyz says 503 for {seconds} s before the port closes. A second signal skips it."
        )
        deadline = time.monotonic() + seconds
        while len(self._stop_signals) == 1 and time.monotonic() < deadline:
            self._tick()
        # The signal that ended the wait does not also cut off the requests in hand.
        del self._stop_signals[1:2]

    def stop(self) -> None:
        """Lets the children finish what they are doing, unless a second signal says not to wait."""
        for child in self._children:
            child.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        while self._pids() and len(self._stop_signals) < 2 and time.monotonic() < deadline:
            time.sleep(_TICK_SECONDS / 5)
            for child in self._children:
                child.death()
            self._tell_watchdog()
        for child in self._children:
            child.kill()

    def _tick(self) -> None:
        for child in self._children:
            if death := child.death():
                report(f"{death}; starting it again.")
            if child.due:
                try:
                    child.start()
                except OSError as error:
                    report(f"{child.name} could not be started: {error}")
            self._tell_watchdog()
        time.sleep(_TICK_SECONDS)

    def _pids(self) -> list[int]:
        return [child.pid for child in self._children if child.pid]

    def _tell_watchdog(self) -> None:
        self._watchdog.watch(self._pids())


@contextmanager
def supervising(scratch: Path | None = None) -> Iterator[Supervisor]:
    """No child outlives this block, nor this process, however it ends."""
    with Watchdog(scratch=scratch) as watchdog:
        supervisor = Supervisor(watchdog)
        try:
            yield supervisor
        finally:
            supervisor.stop()
