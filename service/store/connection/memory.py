"""Keeps the last of the store's memory and disk for the games that are running."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress

import redis

from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.failures import warn
from service.store.connection.pool import Pool
from service.store.connection.replies import info_fields
from service.store.errors import Unavailable

NEARLY_FULL = 0.9
FRESH_SECONDS = 1.0
SPARE_DISK_BYTES = 256 * 2**20


class Memory:
    def __init__(self, client: RedisClient, require_data: Callable[[], None] | None) -> None:
        """`require_data` raises if the store has been emptied."""
        self._client, self._require_data = client, require_data
        self._shortages: dict[Pool, tuple[str | None, float]] = {}

    def require_room(self, what: str, id_: str, unless: str | None = None) -> None:
        """Refuse something new under this id if its node is nearly full. A move never asks.

        `unless` is a key which, if it exists, shows that the thing is not new after all.
        """
        if self._client.fake or not (shortage := self._shortage(keys.log(id_))):
            return
        if not (unless and self._client.call("EXISTS", unless)):
            said = f"{shortage} is nearly full, so it takes no new {what} for now."
            warn(shortage, said)
            raise Unavailable(f"{said} Games that have begun go on.")

    def _shortage(self, key: str) -> str | None:
        node = self._client.node_for(key)
        shortage, good_until = self._shortages.get(node, (None, 0.0))
        if time.monotonic() >= good_until:
            shortage = self._look(key, node)
            self._shortages[node] = (shortage, time.monotonic() + FRESH_SECONDS)
        return shortage

    def _look(self, key: str, node: Pool) -> str | None:
        if self._require_data:
            self._require_data()
        info = info_fields(self._client.send(key, [("INFO", "memory", "persistence")])[0])
        if share_used(info) >= NEARLY_FULL:
            return "The store"
        # Redis does not tell of its disk, so that can be seen only from its own machine.
        if info.get("aof_enabled") == "1" and isinstance(node.dial(), redis.UnixDomainSocketConnection):
            folder = node.send([("CONFIG", "GET", "dir")])[0]
            if isinstance(folder, list) and folder and _disk_is_short(folder[1], info):
                return "The store's disk"
        return None


def _disk_is_short(folder: bytes, info: dict[str, str]) -> bool:
    """Redis rewrites its file beside the old one, and the games in play go on adding to that."""
    with suppress(OSError):  # Such as a folder in another container.
        disk = shutil.disk_usage(os.fsdecode(folder))
        rewritten = min(int(info["used_memory"]), int(info["aof_current_size"]))
        return disk.free < rewritten + min(SPARE_DISK_BYTES, disk.total * (1 - NEARLY_FULL))
    return False


def share_used(memory: dict[str, str]) -> float:
    """As Redis itself counts against `maxmemory`. Without that, of the machine's memory; 0 if unknown."""
    used, uncounted, most, machine = (
        int(memory.get(name, 0))
        for name in ("used_memory", "mem_not_counted_for_evict", "maxmemory", "total_system_memory")
    )
    limit = most or machine
    return (used - uncounted) / limit if limit else 0.0
