"""Whom each player blocks, and since when: a sorted set beside their record."""

from collections.abc import Collection

from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.replies import scores
from service.store.connection.scripts import Script

MAX_BLOCKS = 100

_BLOCK = Script("support/block")


class BlockRepository:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def of(self, player_ids: Collection[str]) -> dict[str, dict[str, int]]:
        """Each player's, oldest first."""
        found = self._client.gather([("ZRANGE", _key(id_), 0, -1, "WITHSCORES") for id_ in player_ids])
        return dict(zip(player_ids, map(scores, found), strict=True))

    def add(self, player_id: str, blocked_id: str, at: int) -> bool:
        """False if they have the most already."""
        names = [_key(player_id), keys.player(player_id)]
        return bool(self._client.run(_BLOCK, names, [blocked_id, at, MAX_BLOCKS], replicate=True))

    def remove(self, player_id: str, blocked_ids: Collection[str]) -> None:
        self._client.call("ZREM", _key(player_id), *blocked_ids)
        self._client.confirm(_key(player_id))

    def forget(self, player_id: str) -> None:
        self._client.call("UNLINK", _key(player_id))


def _key(player_id: str) -> str:
    return keys.of("blocks", player_id)
