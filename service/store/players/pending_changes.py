"""The players whose ban or deletion has yet to reach the database and the features."""

from service.store import keys
from service.store.connection.client import RedisClient


class PendingChanges:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def add(self, player_id: str) -> None:
        self._client.call("ZADD", keys.pending_changes(), 0, player_id)

    def remove(self, player_id: str) -> None:
        self._client.call("ZREM", keys.pending_changes(), player_id)

    def some(self, limit: int) -> list[str]:
        return [id_.decode() for id_ in self._client.call("ZRANGE", keys.pending_changes(), 0, limit - 1)]
