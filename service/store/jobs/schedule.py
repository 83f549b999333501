"""What is due, and when: one sorted set for each kind of work in each partition.

An entry is written with the change that makes it due, and stays until the work is done. Claiming only
moves its time forward, so a lost job or a flushed queue costs a delay of one lease.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from service.store import keys
from service.store.clock import Clock
from service.store.connection.client import RedisClient
from service.store.connection.scripts import Script

LEASE_MS = 5000
SWEEP_MS = 1000
"""How often a sweeper looks by itself. Only what falls due sooner needs announcing."""
LONGEST_BACK_OFF_MS = 300_000

_CLAIM, _BACK_OFF, _HOLD = Script("jobs/claim"), Script("jobs/back_off"), Script("jobs/hold")
_REWIND = Script("jobs/rewind")


@dataclass(frozen=True)
class Claim:
    ids: list[str]
    until: int
    next_at: int | None


class Schedule:
    def __init__(self, client: RedisClient, clock: Clock, kinds: Sequence[str]) -> None:
        self.kinds = kinds
        self._client = client
        self._clock = clock

    def add(self, kind: str, id_: str, at: int) -> bool:
        """False if it has an entry already, which keeps its time."""
        return bool(self._client.call("ZADD", keys.due(kind, keys.partition_of(id_)), "NX", at, id_))

    def ask_for(self, kind: str, ids: Iterable[str]) -> None:
        """Make each due now, unless it has an entry already."""
        for id_ in ids:
            if self.add(kind, id_, self._clock.now()):
                self.announce(kind, id_)

    def announce(self, kind: str, id_: str) -> None:
        """Have the sweeper look at this entry's set now, and not at its next sweep."""
        self._client.call("PUBLISH", keys.due(kind, keys.partition_of(id_)), "")

    def remove(self, kind: str, id_: str) -> None:
        self._client.call("ZREM", keys.due(kind, keys.partition_of(id_)), id_)

    def earliest(self, sets: Sequence[tuple[str, int]]) -> list[int | None]:
        """For each kind and partition, when its first entry is due. A node that is down has none."""
        replies = self._client.scatter([("ZRANGE", keys.due(*name), 0, 0, "WITHSCORES") for name in sets])
        return [int(float(reply[1])) if isinstance(reply, list) and reply else None for reply in replies]

    def claim(self, kind: str, partitions: Sequence[int], limit: int) -> dict[int, Claim]:
        """Up to `limit` from each partition. One whose node is down is left out."""
        replies = self._client.run_all(_CLAIM, [([keys.due(kind, p)], [LEASE_MS, limit]) for p in partitions])
        return {
            partitions[place]: Claim(
                [id_.decode() for id_ in ids], int(until), next_at and int(float(next_at))
            )
            for place, (until, next_at, ids) in replies.items()
        }

    def put_off(self, kind: str, id_: str, until: int) -> None:
        self._client.call("ZADD", keys.due(kind, keys.partition_of(id_)), until, id_)

    def lease(self, kind: str, id_: str) -> int:
        """See that an entry comes due within one lease, now that it is in hand. Returns when it does."""
        due, until = keys.due(kind, keys.partition_of(id_)), self._clock.now() + LEASE_MS
        _, at = self._client.gather([("ZADD", due, "XX", "LT", until, id_), ("ZSCORE", due, id_)])
        return int(float(at or until))

    def rewind(self, after: int, last: int, step: int) -> bool:
        """Make all that is due between two times due `step` sooner. False if some node could not."""
        sets = [keys.due(kind, partition) for kind in self.kinds for partition in keys.PARTITIONS]
        done = self._client.run_all(_REWIND, [([name], [after, last, step]) for name in sets])
        return len(done) == len(sets)

    def back_off(self, kind: str, id_: str, claimed_until: int) -> None:
        names = [keys.due(kind, keys.partition_of(id_)), keys.failures(id_)]
        self._client.run(_BACK_OFF, names, [id_, claimed_until, LEASE_MS, LONGEST_BACK_OFF_MS])

    def hold(self, kind: str, id_: str, holder: str, milliseconds: int = LEASE_MS) -> bool:
        """Take or renew the sole right to a long job; False if another holder has it. 0 ms lets go."""
        names = [keys.lock(id_), keys.due(kind, keys.partition_of(id_))]
        return bool(
            self._client.run(_HOLD, names, [id_, holder, milliseconds, self._clock.now() + milliseconds])
        )
