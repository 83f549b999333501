"""The limit on one caller's open streams and long polls.

Each holds a slot in the store, in the name of its process. The process says that it is alive, once for
all of them, and the slots of one that has gone silent are cleared when a caller needs the room.
"""

import itertools
import threading
import time
from contextlib import suppress

from service.app.auth import Caller
from service.limits.definitions import ANONYMOUS_STREAMS, STREAMS
from service.settings import Settings
from service.store import keys
from service.store.errors import Unavailable
from service.store.limits.usage import Usage

BEAT_SECONDS = 2.0
SILENT_SECONDS = 10.0
RETRY_SECONDS = 5

SlotId = tuple[str, str]
"""Whose slot it is, and its name among theirs."""


class ConcurrencyLimiter:
    def __init__(self, usage: Usage, settings: Settings) -> None:
        self._usage = usage
        self._settings = settings
        self._process = keys.new_id()
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._held = 0
        self._tended = False
        self._beat_at = 0.0
        # A slot is kept until the next beat, so that one long poll after another costs the store nothing.
        self._spare: dict[str, list[str]] = {}
        self._doubtful: list[SlotId] = []

    def take(self, caller: Caller) -> SlotId | None:
        """None if this caller's slots are not counted. Raises `Limited`."""
        who = caller.player_id or caller.address
        if who is None or not self._settings.rate_limits:
            return None
        with self._lock:
            self._held += 1
            if spare := self._spare.get(who):
                return who, spare.pop()
            if not self._tended:
                self._tended = True
                threading.Thread(target=self._tend, name="slots", daemon=True).start()
        limit = STREAMS if caller.player_id else ANONYMOUS_STREAMS
        slot, most = (who, f"{self._process}:{next(self._numbers)}"), self._settings.most(limit)
        try:
            if time.monotonic() > self._beat_at + 2 * BEAT_SECONDS:
                self._beat()
            if self._usage.take_slot(*slot, most, SILENT_SECONDS):
                return slot
        except Unavailable:
            # It goes uncounted. In case it was stored all the same, it is freed when the store is back.
            with self._lock:
                self._held -= 1
                self._doubtful.append(slot)
            return None
        with self._lock:
            self._held -= 1
        raise limit.reached(most, RETRY_SECONDS)

    def give_back(self, slot: SlotId) -> None:
        with self._lock:
            self._held -= 1
            self._spare.setdefault(slot[0], []).append(slot[1])

    def _beat(self) -> None:
        self._usage.beat(self._process, SILENT_SECONDS)
        self._beat_at = time.monotonic()

    def _tend(self) -> None:
        """For as long as this process has a slot in the store."""
        while True:
            time.sleep(BEAT_SECONDS)
            with self._lock:
                unused = self._doubtful + [(who, id_) for who, ids in self._spare.items() for id_ in ids]
                self._spare, self._doubtful = {}, []
                if not (unused or self._held):
                    self._tended = False
                    return
            with suppress(Unavailable):
                unused = self._usage.free_slots(unused)
            with self._lock:
                self._doubtful += unused
            with suppress(Unavailable):
                self._beat()
