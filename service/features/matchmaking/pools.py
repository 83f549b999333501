"""The tables that quick matches are filling, in a list for each pool of callers who may meet.

A table is named in its list before it is made, so that rivals make the same one. An avoid list is written
before its player sits, so whoever has read the game and then the lists has the lists of all who sit there.
"""

from collections.abc import Collection, Sequence
from typing import Any

from service.store import keys
from service.store.clock import Clock
from service.store.connection.client import Read, RedisClient
from service.store.connection.replies import pairs, scores
from service.store.connection.scripts import Script

KEPT_MS = 3_600_000

Listed = dict[str, int]
"""The ids of a pool's tables, oldest first, each with when it was named."""

_NEXT_TABLE, _KEEP_AVOID_LIST = Script("matchmaking/next_table"), Script("matchmaking/keep_avoid_list")


class MatchPools:
    def __init__(self, client: RedisClient, clock: Clock) -> None:
        self._client = client
        self._clock = clock

    def tables(self, pool_id: str) -> Listed:
        return scores(self._client.call("ZRANGE", keys.of("matches", pool_id), 0, -1, "WITHSCORES"))

    def name_another(self, pool_id: str, seen: Listed, closed: Sequence[str]) -> Listed:
        """The list without `closed`, and with a table that was not `seen`. It may still have to be made."""
        arguments = (next(reversed(seen), ""), keys.new_id(), self._clock.now(), KEPT_MS)
        return scores(self._client.run(_NEXT_TABLE, [keys.of("matches", pool_id)], [*arguments, *closed]))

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
