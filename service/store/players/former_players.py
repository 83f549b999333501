"""The deleted players whom an identity has had, for as long as a challenge that they began could be open."""

from collections.abc import Iterable, Mapping

from domain.competition.challenges import MAX_OPEN_SECONDS
from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.replies import scores
from service.store.connection.scripts import Script

MOST_FORMER = 10
"""Only the latest are kept."""

_ADD = Script("players/add_former_players")


class FormerPlayers:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def of(self, external: str) -> dict[str, int]:
        """When each was deleted, by id."""
        return scores(self._client.call("ZRANGE", keys.former_players(external), 0, -1, "WITHSCORES"))

    def add(self, external: str, deleted_at: Mapping[str, int]) -> None:
        if deleted_at:
            pairs = [part for player_id, at in deleted_at.items() for part in (at, player_id)]
            arguments = [MOST_FORMER, MAX_OPEN_SECONDS * 1000, *pairs]
            self._client.run(_ADD, [keys.former_players(external)], arguments, replicate=True)

    def inherit(self, external: str, others: Iterable[str]) -> None:
        """From the other hashes under which the same identity may have been stored."""
        for other in set(others) - {external}:
            self.add(external, self.of(other))
