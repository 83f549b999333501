"""How far the feed had got, as each primary of Redis remembers it. Either store can go back in time."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.scripts import Script
from service.store.errors import Unavailable

_ADVANCE = Script("games/advance_feed")
_PLACES = [keys.feed_position(partition) for partition in keys.PARTITIONS]


class FeedPosition(NamedTuple):
    epoch: str
    number: int


class FeedPositions:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def read(self) -> dict[str, FeedPosition]:
        """By key, of each primary that answers. One that remembers nothing has an empty epoch."""
        places = self._client.one_for_each_primary(_PLACES)
        replies = self._client.gather([("HMGET", place, "epoch", "number") for place in places])
        return {
            place: FeedPosition((epoch or b"").decode(), int(number or 0))
            for place, (epoch, number) in zip(places, replies, strict=True)
        }

    def partitions_of(self, places: Collection[str]) -> set[int]:
        """Those of the primaries that have these keys."""
        nodes, found = set(map(self._client.node_for, places)), set()
        for partition, place in enumerate(_PLACES):
            with suppress(Unavailable):  # No node has its slot.
                found |= {partition} if self._client.node_for(place) in nodes else set()
        return found

    def advance(self, seen: Mapping[str, FeedPosition], head: FeedPosition) -> None:
        """Each primary's, unless it has gone back since it was `seen`."""
        self._client.run_all(
            _ADVANCE, [([place], [*was, *head]) for place, was in seen.items() if was != head]
        )
