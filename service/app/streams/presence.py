"""Keeping the store told of the seated players with a stream, long poll or socket open in this process."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from domain.seating.hosting import is_host
from domain.state import Game
from service.store import keys
from service.store.errors import Unavailable
from service.store.people.presence import BACKGROUND, KEPT_SECONDS, Attendee
from service.store.store import Store
from service.time_slicing import paced

log = logging.getLogger(__name__)

BEAT_SECONDS = 3.0
# A player stays present this long afterwards, so that a reconnect or the next poll changes nothing.
AFTER_STREAM_SECONDS = 4.0
AFTER_POLL_SECONDS = 20.0
_PATIENCE_SECONDS = 1.0


@dataclass(eq=False)
class _Visit:
    attendee: Attendee
    has_hung_up: Callable[[], bool] | None
    seconds_after: float
    device: str | None


def _is_at(game: Game, player_id: str) -> bool:
    """A host with no seat is shown to nobody, but keeps the say over a waiting table."""
    return player_id in game.player_ids or (game.status == "waiting" and is_host(game, player_id))


class Presence:
    """It listens for the players who have said, to any process, that their app is in the background."""

    def __init__(self, store: Store) -> None:
        self._repository = store.presence
        self._pubsub = store.pubsub
        self.channels = [BACKGROUND]
        self._lock = threading.Lock()
        self._visits: set[_Visit] = set()
        self._until: dict[Attendee, float] = {}
        """All who are present. Each stays so until then at least, and for as long as they have a visit."""
        self._listeners: set[Callable[[set[str]], None]] = set()
        self._tended = False
        self._writing = threading.Lock()
        self._name = keys.new_id()
        self._start_anew()

    @contextmanager
    def visit(
        self,
        game_id: str,
        player_id: str | None,
        has_hung_up: Callable[[], bool] | None,
        seconds_after: float,
        device: str | None = None,
    ) -> Iterator[Callable[[Game], None]]:
        """Show the game to what this gives, at each change. The player is present once they are seated.

        `to_background` ends it early, if it is given the same `device`.
        """
        visit: _Visit | None = None

        def see(game: Game) -> None:
            nonlocal visit
            if visit is None and player_id and _is_at(game, player_id):
                visit = _Visit(Attendee(game_id, player_id), has_hung_up, seconds_after, device)
                self._arrive(visit)

        try:
            yield see
        finally:
            if visit:
                self._depart(visit)

    def leave(self, attendees: Iterable[Attendee], device: str | None = None) -> None:
        """They are absent at once, but for any who still have a visit in this process from another device."""
        leaving = set(attendees)
        with self._lock:
            if not (leaving := leaving & self._until.keys()):
                return
            theirs = [visit for visit in self._visits if visit.attendee in leaving]
            self._visits.difference_update(visit for visit in theirs if device and visit.device == device)
            for attendee in leaving - {visit.attendee for visit in theirs if visit in self._visits}:
                del self._until[attendee]
        if self._writing.acquire(timeout=_PATIENCE_SECONDS):  # Failing that, the next beat writes it.
            try:
                with suppress(Unavailable):
                    self._write()
            finally:
                self._writing.release()

    def to_background(self, attendee: Attendee, device: str) -> None:
        """`leave`, in every process."""
        self.leave([attendee], device)
        self._repository.announce_background(self._name, attendee, device)

    def wake(self, channel: str, message: str = "") -> None:
        if message:
            sender, game_id, player_id, device = message.split()
            if sender != self._name and (attendee := Attendee(game_id, player_id)) in self._until:
                threading.Thread(target=self.leave, args=([attendee], device), daemon=True).start()

    def add_listener(self, listener: Callable[[set[str]], None]) -> None:
        """It is told at each heartbeat which processes are alive."""
        with self._lock:
            self._listeners.add(listener)
            self._keep_tended()

    def remove_listener(self, listener: Callable[[set[str]], None]) -> None:
        with self._lock:
            self._listeners.discard(listener)

    def beat(self) -> None:
        """Bring the store up to date with who has gone, and say that this process is alive."""
        for visit in paced(list(self._visits)):
            # A stream only writes, so by itself it would notice up to 30 s later.
            if visit.has_hung_up and visit in self._visits and visit.has_hung_up():
                self._depart(visit)
        with self._lock:
            now, visiting = time.monotonic(), {visit.attendee for visit in self._visits}
            self._until = {each: at for each, at in self._until.items() if at > now or each in visiting}
        with self._writing:
            if self._breaks != self._pubsub.breaks or now > self._renew_at:
                self._start_anew()
            alive = self._say_alive()
            self._write()
        for listener in paced(list(self._listeners)):
            listener(alive)

    def _start_anew(self) -> None:
        """A failover may have undone any write. Under a new name all is written again, and the old lapses."""
        self._process, self._written = keys.new_id(), set[Attendee]()
        self._breaks, self._renew_at = self._pubsub.breaks, time.monotonic() + KEPT_SECONDS / 2
        self._alive_at = -math.inf

    def _arrive(self, visit: _Visit) -> None:
        with self._lock:
            is_new = visit.attendee not in self._until
            self._until.setdefault(visit.attendee, 0)
            self._visits.add(visit)
            self._keep_tended()
        # Whoever has the lock writes for all who have come meanwhile. Failing that, the next beat does.
        if is_new and self._writing.acquire(timeout=_PATIENCE_SECONDS):
            try:
                if visit.attendee not in self._written:
                    with suppress(Unavailable):
                        if time.monotonic() > self._alive_at + 2 * BEAT_SECONDS:
                            self._say_alive()
                        self._write()
            finally:
                self._writing.release()

    def _depart(self, visit: _Visit) -> None:
        with self._lock:
            if visit in self._visits:
                self._visits.remove(visit)
                until = time.monotonic() + visit.seconds_after
                self._until[visit.attendee] = max(until, self._until[visit.attendee])

    def _say_alive(self) -> set[str]:
        alive, self._alive_at = self._repository.beat(self._process), time.monotonic()
        return alive

    def _write(self) -> None:
        with self._lock:
            present = set(self._until)
        come, gone = list(present - self._written), list(self._written - present)
        self._written.update(self._repository.mark(self._process, come, present=True))
        self._written.difference_update(self._repository.mark(self._process, gone, present=False))

    def _keep_tended(self) -> None:
        if not self._tended:
            self._tended = True
            self._pubsub.add(self)
            threading.Thread(target=self._tend, name="presence", daemon=True).start()

    def _tend(self) -> None:
        while True:
            time.sleep(BEAT_SECONDS)
            with self._lock:
                if self._pubsub.closed or not (self._until or self._written or self._listeners):
                    self._tended = False
                    self._pubsub.remove(self)
                    return
            try:
                self.beat()
            except Unavailable:
                pass  # The store's client has logged it.
            except Exception:
                log.exception("Could not keep presence up to date.")
