"""The workers' figures, on their way to `/metrics`: a worker may be on any machine."""

import threading
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from service.store import keys
from service.store.clock import Clock
from service.store.connection.client import RedisClient
from service.store.connection.replies import pairs
from service.store.connection.scripts import Script
from service.store.errors import Unavailable
from service.store.jobs.fair_queues import FairQueues, held_by_queue

WAIT_BOUNDS_MS = (5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000)

_TOTALS_SECONDS = 7 * 24 * 3600
_DEPTHS_SECONDS = 10
_FAILED = "failed "
_ADD, _SET = Script("jobs/add_metrics"), Script("jobs/set_metrics")


@dataclass(frozen=True)
class Waits:
    """How many moves were made within each bound but not the one before, and then beyond the last."""

    counts: list[int]
    total_ms: int


@dataclass(frozen=True)
class Report:
    waits: dict[tuple[str, str], Waits]
    """By who moved (`bot` or `clock`) and the level."""
    queue_depths: dict[str, int]
    """Empty while no worker is alive."""
    overdue: dict[str, int]
    """What is due and not yet claimed, what waits in a fair queue, and the replays in RQ's."""
    projection_lags: dict[str, int]
    """Empty while no worker can reach the database."""
    unrecorded: int
    failures: dict[tuple[str, str], int]
    """How often `normal` moved for an installed bot, by its level and the reason."""


class WorkerMetrics:
    def __init__(
        self, client: RedisClient, clock: Clock, fair_queues: FairQueues, kinds: Sequence[str]
    ) -> None:
        self._kinds = kinds
        self._fair_queues = fair_queues
        self._client = client
        self._clock = clock
        self._lock = threading.Lock()
        self._unsent: Counter[str] = Counter()

    def moved(self, by: str, level: str, waited_ms: int) -> None:
        """Count a move in this process, until the next `send`."""
        bounds = (*WAIT_BOUNDS_MS, "more")
        with self._lock:
            self._unsent[f"{by} {level} {bounds[bisect_left(WAIT_BOUNDS_MS, waited_ms)]}"] += 1
            self._unsent[f"{by} {level} total"] += waited_ms

    def failed(self, level: str, reason: str) -> None:
        with self._lock:
            self._unsent[f"{_FAILED}{level} {reason}"] += 1

    def send(self) -> None:
        with self._lock:
            batch, self._unsent = self._unsent, Counter()
        try:
            if batch:
                self._client.run(_ADD, [keys.metrics("waits")], _flat(_TOTALS_SECONDS, batch))
        except Unavailable:
            with self._lock:
                self._unsent.update(batch)
            raise

    def set_queue_depths(self, depths: Mapping[str, int]) -> None:
        self._client.run(_SET, [keys.metrics("queues")], _flat(_DEPTHS_SECONDS, depths))

    def set_projection_lags(self, lags: Mapping[str, int]) -> None:
        self._client.run_all(_SET, [([keys.metrics("projections")], _flat(_DEPTHS_SECONDS, lags))])

    def report(self) -> Report:
        now, each = self._clock.now(), len(keys.PARTITIONS)
        totals, depths, lags, unrecorded, *due = self._client.gather(
            [
                ("HGETALL", keys.metrics("waits")),
                ("HGETALL", keys.metrics("queues")),
                ("HGETALL", keys.metrics("projections")),
                ("HLEN", keys.set_aside()),
                # A result that cannot be recorded is claimed again and again, so all of those count.
                *[
                    ("ZCOUNT", keys.due(kind, p), "-inf", "+inf" if kind == "results" else now)
                    for kind in self._kinds
                    for p in keys.PARTITIONS
                ],
            ]
        )
        found, failures = Counter(_numbers(totals)), {}
        for name in [name for name in found if name.startswith(_FAILED)]:
            level, _, reason = name.removeprefix(_FAILED).rpartition(" ")
            failures[level, reason] = found.pop(name)
        waits = {
            (by, level): Waits(
                [found[f"{by} {level} {bound}"] for bound in (*WAIT_BOUNDS_MS, "more")],
                found[f"{by} {level} total"],
            )
            for by, level, _ in map(str.split, sorted(found))
        }
        overdue: dict[str, int] = {
            kind: sum(due[n * each : (n + 1) * each]) for n, kind in enumerate(self._kinds)
        }
        for queue, length in self._fair_queues.lengths().items():
            overdue[held_by_queue()[queue]] += 0 if queue == "results" else length
        queued = _numbers(depths)
        overdue["replays"] += queued.get("replays", 0)
        return Report(waits, queued, overdue, _numbers(lags), unrecorded, failures)


def _flat(seconds: int, figures: Mapping[str, int]) -> list[str | int]:
    return [seconds, *chain.from_iterable(figures.items())]  # type: ignore[list-item]


def _numbers(reply: list[bytes]) -> dict[str, int]:
    return {name.decode(): int(value) for name, value in pairs(reply)}
