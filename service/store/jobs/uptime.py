"""When web processes were serving, and whether Redis's clock has been set back.

Each primary has a record of its own, so that an outage of one node of a cluster counts for its games alone.
"""

import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from domain.events import MAX_IDLE_SECONDS
from domain.state import Game
from domain.timing.downtime import Downtime
from domain.timing.schedule import deadline
from service.store import keys
from service.store.clock import Clock
from service.store.connection.client import RedisClient
from service.store.connection.replies import pairs
from service.store.connection.scripts import Script
from service.store.errors import Unavailable
from service.store.revision import Revision

BEAT_MS = 1000
SILENT_MS = 3000
"""A longer silence of all the web processes is an outage."""

_KEPT_OUTAGES = 50
_NOTE = Script("jobs/note_uptime")
_PLACES = [keys.uptime(partition) for partition in keys.PARTITIONS]

Note = Literal["web", "worker", "restore"]


class Uptime:
    def __init__(self, client: RedisClient, clock: Clock, revision: Revision) -> None:
        self._client = client
        self._clock = clock
        self._revision = revision
        self._known: dict[str, Downtime] = {}
        self._beat_at = math.inf

    def note(self, what: Note) -> list[Downtime]:
        """Tell every primary that answers, and learn what each knows. `note_uptime.lua` explains `what`."""
        self._revision.raise_to_ours()  # Only a process that writes games makes a note.
        asked = self._client.one_for_each_primary(_PLACES)
        if what == "web":
            asked = list(filter(self._takes_moves, asked))
        arguments = [what, SILENT_MS, _KEPT_OUTAGES]
        replies = self._client.run_all(_NOTE, [([place], arguments) for place in asked])
        known = {asked[number]: _downtime(reply) for number, reply in replies.items()}
        self._clock.sync()
        self._known = self._known | known
        return list(known.values())

    def beat(self) -> None:
        with suppress(Unavailable):
            self.note("web")
            self._beat_at = time.monotonic()

    def keep_serving(self, on_new_deadlines: Callable[[], None]) -> None:
        """Say that this is a web process, now and for as long as it lives."""

        def shifts() -> list[object]:
            return [(known.outages, known.set_back) for known in self._known.values()]

        def keep_beating() -> None:
            told = shifts()
            while True:
                time.sleep(BEAT_MS / 1000)
                self.beat()
                if told != (told := shifts()):
                    on_new_deadlines()

        self.beat()
        threading.Thread(target=keep_beating, name="uptime", daemon=True).start()

    def read(self, game_id: str) -> Downtime:
        return _downtime(self._client.call("HMGET", self._place(game_id), "web", "outages", "set_back"))

    def pause(self, game_id: str) -> None:
        """Note that nobody can play this game now, since it is not installed."""
        self._client.call("SET", keys.paused(game_id), self._clock.now(), "EX", 2 * MAX_IDLE_SECONDS)

    def paused_at(self, game_id: str) -> int:
        """When that was last so, or 0."""
        return int(self._client.call("GET", keys.paused(game_id)) or 0)

    def moved_deadline(self, game_id: str, game: Game) -> int | None:
        """The game's deadline, if downtime has moved it. It goes by the last beat, unless one is overdue."""
        if time.monotonic() > self._beat_at + SILENT_MS / 1000:  # The store has only just come back.
            self.beat()
        if not any(known.outages or known.set_back for known in self._known.values()):
            return None
        with suppress(Unavailable):
            moved = self._known.get(self._place(game_id), Downtime()).deadline(game, self._clock.now())
            return None if moved == deadline(game) else moved
        return None

    def _takes_moves(self, place: str) -> bool:
        """While moves wait for a replica, nobody is being served, and so the clocks stand still."""
        with suppress(Unavailable):
            self._client.replicas_to_wait_for(place)
            return True
        return False

    def _place(self, game_id: str) -> str:
        node = self._client.node_for(keys.log(game_id))
        for place in _PLACES:
            with suppress(Unavailable):
                if self._client.node_for(place) is node:
                    return place
        return _PLACES[keys.partition_of(game_id)]


def _downtime(reply: list[bytes | None]) -> Downtime:
    web, outages, set_back = ([int(time_) for time_ in (field or b"").split()] for field in reply)
    return Downtime(
        tuple(pairs(outages)),
        web[0] if web else None,
        (set_back[0], set_back[1]) if set_back else None,
    )
