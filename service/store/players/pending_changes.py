"""The players whose ban or deletion has yet to reach the leaderboards in the database."""

from collections.abc import Collection

from service.store import keys
from service.store.connection.client import RedisClient


class PendingExclusions:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def begin(self, player_ids: Collection[str]) -> None:
        self._client.call("ZADD", keys.pending_exclusions(), *(p for id_ in player_ids for p in (0, id_)))

    def end(self, player_ids: Collection[str]) -> None:
        self._client.call("ZREM", keys.pending_exclusions(), *player_ids)

    def pending(self, limit: int) -> list[str]:
        return [id_.decode() for id_ in self._client.call("ZRANGE", keys.pending_exclusions(), 0, limit - 1)]
