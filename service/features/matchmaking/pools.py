"""The tables that quick matches are filling, in a list for each pool of callers who may meet.

A table is named in its list before it is made, so that rivals make the same one. An avoid list is written
before its player sits, so whoever has read the game and then the lists has the lists of all who sit there.
"""

from collections.abc import Collection, Sequence
from typing import Any

from domain.timing.schedule import DAY_MS
from service.store import keys
from service.store.clock import Clock
from service.store.connection.client import Read, RedisClient
from service.store.connection.replies import pairs, scores
from service.store.connection.scripts import Script

KEPT_MS = 3_600_000
ROOM_KEPT_MS = 365 * DAY_MS
"""A room's table may wait for as long as it is not idle."""
UNMADE_MS = 30_000
"""How long after it was named a table may be made. Later, its id may be that of a game which has been
archived, and the store refuses to make that again only for a minute."""

Listed = dict[str, int]
"""The ids of a pool's tables, oldest first, each with when it was named."""

_NEXT_TABLE, _KEEP_AVOID_LIST = Script("matchmaking/next_table"), Script("matchmaking/keep_avoid_list")


def room_pool(name: str) -> str:
    """One list holds all of a room's tables, whatever terms they were opened on."""
    return keys.derived_id("room", name)


class MatchPools:
    def __init__(self, client: RedisClient, clock: Clock) -> None:
        self._client = client
        self._clock = clock

    def tables(self, pool_id: str) -> Listed:
        return self.tables_of_each([pool_id])[pool_id]

    def tables_of_each(self, pool_ids: Sequence[str]) -> dict[str, Listed]:
        found = self._client.gather([("ZRANGE", _list(id_), 0, -1, "WITHSCORES") for id_ in pool_ids])
        return dict(zip(pool_ids, map(scores, found), strict=True))

    def add(self, pool_id: str, game_id: str, named_at: int, kept_ms: int) -> bool:
        """Whether the list lacked it."""
        key = _list(pool_id)
        return bool(
            self._client.gather([("ZADD", key, "NX", named_at, game_id), ("PEXPIRE", key, kept_ms)])[0]
        )

    def drop(self, closed: Sequence[tuple[str, str]]) -> None:
        """Each is a pool's id and a table's."""
        self._client.gather([("ZREM", _list(pool_id), game_id) for pool_id, game_id in closed])

    def name_another(self, pool_id: str, seen: Listed, closed: Sequence[str], kept_ms: int) -> Listed:
        """The list without `closed`, and with a table that was not `seen`. It may still have to be made."""
        arguments = (next(reversed(seen), ""), keys.new_id(), self._clock.now(), kept_ms)
        return scores(self._client.run(_NEXT_TABLE, [_list(pool_id)], [*arguments, *closed]))

    def read_avoid_lists(self, game_id: str) -> Read[dict[str, set[str]]]:
        def parse(replies: list[Any]) -> dict[str, set[str]]:
            return {
                player_id.decode(): set(avoided.decode().split()) for player_id, avoided in pairs(replies[0])
            }

        return Read(self._client, [("HGETALL", keys.of("avoid", game_id))], parse)

    def keep_avoid_list(self, game_id: str, player_id: str, avoided: Collection[str]) -> None:
        self._client.run(
            _KEEP_AVOID_LIST, [keys.of("avoid", game_id)], [player_id, " ".join(avoided), KEPT_MS]
        )


def _list(pool_id: str) -> str:
    return keys.of("matches", pool_id)
