"""Putting what an earlier release stored into an index that it did not keep."""

import threading
from collections.abc import Callable, Sequence

from service.store import keys
from service.store.admin.scan import scan
from service.store.connection.client import RedisClient


class Backfill:
    """Whoever first reads the index does it, so no start waits. `add` may be given an id twice."""

    def __init__(self, client: RedisClient, kind: str, add: Callable[[Sequence[str]], object]) -> None:
        self._client, self._kind, self._add = client, kind, add
        self._lock = threading.Lock()

    def require(self) -> None:
        """Returns once every key of its kind has been gone through."""
        with self._lock:
            if not self._client.call("HEXISTS", keys.backfilled(), self._kind):
                for page in scan(self._client, self._kind):
                    self._add([id_ for id_ in map(keys.id_in, page) if keys.is_id(id_)])
                self._client.scatter(
                    [("HSET", keys.backfilled(), self._kind, "")]
                )  # A full store is read too.
