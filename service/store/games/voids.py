"""Which games have been voided. The feed knows, and Redis has a note of the last day's."""

from collections.abc import Iterable

from service.store import keys
from service.store.clock import Clock
from service.store.connection.client import RedisClient
from service.store.errors import Unavailable
from service.store.games.archive import Archive
from service.store.games.snapshots import StoredGame

_KEPT_MS = 24 * 3_600_000


class Voids:
    def __init__(self, client: RedisClient, clock: Clock, archive: Archive) -> None:
        self._client, self._clock, self._archive = client, clock, archive

    def note(self, game_id: str) -> None:
        """For a day, also in case the database goes back. The game's followers read it again."""
        key, now = keys.voids(), self._clock.now()
        self._client.scatter(
            [
                ("ZREMRANGEBYSCORE", key, "-inf", now - _KEPT_MS),
                ("ZADD", key, now, game_id),
                ("PEXPIRE", key, _KEPT_MS),
                ("PUBLISH", keys.channel("game", game_id), ""),
            ]
        )

    def recent(self) -> list[str]:
        return [game_id.decode() for game_id in self._client.call("ZRANGE", keys.voids(), 0, -1)]

    def among(self, games: Iterable[StoredGame]) -> set[str]:
        """The ids of those that are voided. A game that is still in Redis does not need the database."""
        ended = {s.id: s.game.updated_at for s in games if s.game.ended and self._archive.exists}
        if not ended:
            return set()
        notes, *in_redis = self._client.scatter(
            [("ZMSCORE", keys.voids(), *ended), *(("EXISTS", keys.log(i), keys.packed_log(i)) for i in ended)]
        )
        noted = (
            {id_ for id_, at in zip(ended, notes, strict=True) if at} if isinstance(notes, list) else set()
        )
        archived = {id_ for id_, exists in zip(ended, in_redis, strict=True) if not exists}
        old = {id_ for id_, ended_at in ended.items() if ended_at < self._clock.now() - _KEPT_MS}
        try:
            return (noted - archived) | self._archive.voided(archived | old)
        except Unavailable:
            if archived:
                raise
            return noted
