"""Work that takes turns by owner: start-time fair queueing, at one turn a slice.

A fair queue only orders the work. Each id also keeps its entry in the schedule, up to `PARKED_MS` ahead, so
one that is lost from here joins again. RQ takes turns between queues, but not between owners within one.
"""

from collections.abc import Mapping

from domain.levels import INSTALLED_LEVELS
from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.scripts import Script

FairQueue = str
"""One of `held_by_queue`."""
_HOLDS: dict[FairQueue, str] = {
    "turns": "games",
    "search": "games",
    "awaited": "games",
    "short-replays": "replays",
    "long-replays": "replays",
    "results": "results",
}

PARKED_MS = 30_000

_FORGOTTEN_SECONDS = 600
_JOIN, _TAKE = Script("jobs/join_fair_queue"), Script("jobs/take_from_fair_queue")
_PLACES = keys.of_each_partition()


def queues_of_level(level: str) -> tuple[FairQueue, FairQueue]:
    """An installed level's own: for tables at which a person is playing, and for the others."""
    return f"awaited-bot-{level}", f"unattended-bot-{level}"


def held_by_queue() -> dict[FairQueue, str]:
    """Every fair queue, and the kind of work that it holds."""
    return _HOLDS | {queue: "games" for level in INSTALLED_LEVELS for queue in queues_of_level(level)}


class FairQueues:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def join(self, queue: FairQueue, owners: Mapping[str, str]) -> None:
        """Ids, and whose each is. One that is waiting already keeps its place."""
        members = [f"{keys.derived_id(owner)}:{id_}" for id_, owner in owners.items()]
        self._client.run(_JOIN, self._keys(queue), [_FORGOTTEN_SECONDS, *members])

    def take(self, queue: FairQueue) -> tuple[str | None, int]:
        """The id whose turn it is, and how many wait behind it."""
        id_, waiting = self._client.run(_TAKE, self._keys(queue))
        return id_.decode() or None, waiting

    def owners(self, queue: FairQueue) -> int:
        """How many have something waiting."""
        return max(int(self._client.call("HLEN", self._keys(queue)[1])) - 1, 0)  # One field is the round.

    def lengths(self) -> dict[FairQueue, int]:
        queues = held_by_queue()
        replies = self._client.gather([("ZCARD", self._keys(queue)[0]) for queue in queues])
        return dict(zip(queues, replies, strict=True))

    def _keys(self, queue: FairQueue) -> list[str]:
        partition = _PLACES.index(self._client.first_answering(_PLACES))
        return [keys.fair_queue(queue, partition), keys.fair_rounds(queue, partition)]
