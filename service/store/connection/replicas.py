"""How many replicas must confirm a write to one primary: all that it is known to have.

`WAIT 1` is not enough with two. In a planned failover the old primary goes on taking writes, and the replica
that was not promoted confirms them. A replica that goes missing may have been promoted, so writes are refused
for a while, and go on with fewer only for as long as this is confirmed to be the primary.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from service.store.connection.failures import NO_ANSWER, warn
from service.store.connection.pool import Pool
from service.store.connection.promotions import Missing, replicas_in
from service.store.connection.replies import info_fields
from service.store.connection.scripts import Script
from service.store.connection.topology import TopologyWatcher
from service.store.errors import Unavailable

WAIT_MS = 800
FORGOTTEN_MS = 24 * 3_600_000
"""A replica that has been missing for this long was taken away on purpose."""

_CONFIRMED_SECONDS = 4.0
_NOTE = Script("connection/note_replicas").forms[0][0]


class Count(NamedTuple):
    known: int = 0
    confirming: int = 0
    excused_until: float = 0.0
    """Until then, by this process's clock, writes need not wait for those that are missing."""

    @property
    def required(self) -> int:
        return self.confirming if time.monotonic() < self.excused_until else self.known


class ReplicaWatcher:
    """Counts every second, on a connection of its own, so that a write asks Redis nothing for it.

    What is known is kept on the primary too, at `key()`, for a process that starts while one is missing.
    """

    def __init__(self, node: Pool, key: Callable[[], str], may_go_on: Callable[[Missing], bool]) -> None:
        self._node, self._key, self._may_go_on = node, key, may_go_on
        self._own = Pool(node.dial, 1)
        self._count = Count()
        self._fell_at: int | None = None
        self._counted, self._failure = False, Unavailable(NO_ANSWER)
        self.topology = TopologyWatcher(lambda _: self._try_to_look(), [("", 0)])

    def count(self) -> Count:
        """The latest. Raises `Unavailable` if Redis has never answered."""
        self.topology.ready()
        if not self._counted:
            self.topology.hurry()
            raise Unavailable(str(self._failure)) from self._failure.__cause__
        return self._count

    def close(self) -> None:
        self.topology.close()
        self._own.close()

    def _try_to_look(self) -> None:
        try:
            self._look()
            self._counted = True
        except Unavailable as error:
            self._failure = error

    def _look(self) -> None:
        key = self._key()
        if self._count.confirming < self._count.known:
            self._own.close()  # So that the address is looked up afresh.
        reply, noted = self._own.send([("INFO", "replication"), ("HMGET", key, "known", "addresses")])
        info, (most, addresses) = info_fields(reply), noted if isinstance(noted, list) else (None, None)
        known, heard = max(self._count.known, int(most or 0)), replicas_in(info)
        absent = set((addresses or b"").decode().split()) - heard if len(heard) < known else set()
        confirming = 0
        if connected := int(info.get("connected_slaves", known + 1)):  # INFO may be forbidden.
            # A frozen replica stays connected for a minute, so each must confirm a write.
            write = [("HSET", key, "addresses", " ".join(sorted(heard | absent)))] if known or heard else []
            reply = self._own.send([*write, ("WAIT", connected, WAIT_MS)])[-1]
            confirming = reply if isinstance(reply, int) else 0
        if known := max(known, confirming):
            self._count = self._judged(key, known, confirming, Missing(0, absent, info.get("master_replid")))

    def _judged(self, key: str, known: int, confirming: int, missing: Missing) -> Count:
        (noted,) = self._own.send([("EVAL", _NOTE, 1, key, known, confirming, FORGOTTEN_MS)])
        if isinstance(noted, Exception):
            return Count(known, confirming)
        known, fell_at, missing_ms = noted
        if self._fell_at not in (None, fell_at):
            # The address may lead to another server now, and the old one must get no more writes.
            self._count = Count(known, confirming)
            self._node.renew()
        self._fell_at = fell_at
        if confirming == known:
            return Count(known, confirming)
        going_on = self._may_go_on(missing._replace(seconds=missing_ms / 1000))
        then = "It is still the primary, so play goes on" if going_on else "Moves wait, in case of a failover"
        warn(then, f"Only {confirming} of Redis's {known} replicas confirm writes. {then}.")
        return Count(known, confirming, time.monotonic() + _CONFIRMED_SECONDS if going_on else 0.0)
