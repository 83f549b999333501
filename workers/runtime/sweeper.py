"""Turns what is due in the store into jobs. Nothing else does, so a lost job is simply offered again."""

import logging
import math
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

import redis

from domain.timing.downtime import CATCH_UP_MS, SKEW_MS
from service.store import keys
from service.store.connection.failures import log_failure
from service.store.connection.probes import check_queue
from service.store.errors import Full, Unavailable
from service.store.jobs.fair_queues import PARKED_MS
from service.store.jobs.schedule import SWEEP_MS
from service.store.store import Store
from workers.runtime.job_kind import JobKind
from workers.runtime.queues import Queues

log = logging.getLogger(__name__)

_BATCH = 50
_SHORTEST_PAUSE_MS, _LONGEST_PAUSE_MS = 2, 100
_OUTAGE_SECONDS = 0.25

DueSet = tuple[str, int]


class Sweeper:
    """The live workers share the partitions out. Two that overlap do no harm: a claim is atomic."""

    def __init__(self, store: Store, queues: Queues, kinds: Sequence[JobKind]) -> None:
        self._store = store
        self._queues = queues
        self._kinds = {kind.due: kind for kind in kinds if kind.due}
        self._name = " ".join([keys.new_id(), *self._kinds])
        self._backlog = dict.fromkeys(self._kinds, 0)
        self._offered_at = dict.fromkeys(self._kinds, 0)
        self._rewound: dict[tuple[int, int], int] = {}
        self._full = False

    def run(self, stop: threading.Event) -> None:
        failing = False
        while not stop.is_set():
            try:
                share = self._share()
                if failing:
                    log.warning("Redis is answering again.")
                failing = False
                self._serve(share, stop)
            except (Unavailable, redis.RedisError, OSError) as error:
                if not isinstance(error, Unavailable):
                    log_failure(error)
                if not failing:
                    log.warning("Waiting for Redis: %s", error)
                failing = True
                stop.wait(_OUTAGE_SECONDS)
        with suppress(Unavailable):
            self._store.heartbeats.leave(self._name)

    def _share(self) -> list[DueSet]:
        self._follow_the_clock()
        lengths = self._queue_lengths()
        self._backlog = {due: lengths[kind] for due, kind in self._kinds.items()}
        for queue, waiting in self._store.fair_queues.lengths().items():
            if waiting and not lengths[self._queues.fair[queue]]:  # Its job may have been lost.
                with suppress(redis.OutOfMemoryError):
                    self._queues.offer_slice(queue)
        workers, share = self._store.heartbeats.beat(self._name), []
        for kind in self._kinds:  # Another worker may have other settings, and so other kinds.
            peers = [name for name in workers if kind in name.split()]
            share += [(kind, p) for p in keys.PARTITIONS[peers.index(self._name) :: len(peers)]]
        return share

    def _follow_the_clock(self) -> None:
        """Once Redis's clock is set back, what was due soon is far off. An early job does no harm."""
        store = self._store
        for was, became in {known.set_back for known in store.uptime.note("worker") if known.set_back}:
            now, step = store.clock.now(), was - became
            # A wait that is longer than the step is left to run by the new clock.
            last = was + max(step, PARKED_MS) + CATCH_UP_MS
            # It is done twice more, for what other processes wrote before they noticed.
            done = self._rewound.get((was, became))
            stage = sum(now - became > ms for ms in (SKEW_MS, CATCH_UP_MS))
            if (
                now < last
                and done != stage
                and store.schedule.rewind(now if done is None else was, last, step)
            ):
                self._rewound[was, became] = stage
                if done is None:
                    log.warning("Redis's clock was set back by %d seconds.", round(step / 1000))

    def _queue_lengths(self) -> dict[JobKind, int]:
        """A worker that cannot use its queue gives up its share at once, and is no longer counted."""
        try:
            with suppress(Full):  # It still runs the jobs that are there, and so makes room.
                check_queue(self._queues.client, self._store.client.fake)
            return self._queues.lengths()
        except (Unavailable, redis.RedisError, OSError):
            self._store.heartbeats.leave(self._name)
            raise

    def _serve(self, share: list[DueSet], stop: threading.Event) -> None:
        """Until this worker's share changes."""
        clock, by_channel = self._store.clock, {keys.due(*due_set): due_set for due_set in share}
        with self._store.pubsub.watch(*by_channel) as watch:
            while not stop.is_set():
                earliest = zip(share, self._store.schedule.earliest(share), strict=True)
                times = {due_set: at for due_set, at in earliest if at is not None}
                next_sweep = time.monotonic() + SWEEP_MS / 1000  # The store's clock may be set meanwhile.
                while not stop.is_set() and time.monotonic() < next_sweep:
                    now = clock.now()
                    for kind in {kind for (kind, _), at in times.items() if at <= now}:
                        self._claim(kind, times, now)
                    soonest = (min(times.values(), default=math.inf) - clock.now()) / 1000
                    for channel in watch.wait(min(soonest, next_sweep - time.monotonic())):
                        times[by_channel[channel]] = min(times.get(by_channel[channel], now), now)
                if self._share() != share:
                    return

    def _claim(self, kind: str, times: dict[DueSet, int], now: int) -> None:
        """From all the sets of this kind that are due, oldest first, as far as the queue has room."""
        due = sorted((at, partition) for (of, partition), at in times.items() if of == kind and at <= now)
        job = self._kinds[kind]
        if self._backlog[kind] >= job.longest:
            self._backlog[kind] = self._queues[job].count
        if (room := (job.longest - self._backlog[kind]) * job.batch) <= 0:
            # The longer a queue has been full, the less often it is looked at.
            pause = min(max((now - self._offered_at[kind]) // 4, _SHORTEST_PAUSE_MS), _LONGEST_PAUSE_MS)
            times.update({(kind, partition): now + pause for _, partition in due})
        elif partitions := [partition for _, partition in due[:room]]:
            claims = self._store.schedule.claim(kind, partitions, min(_BATCH, room // len(partitions)))
            for partition in partitions:
                del times[kind, partition]  # If its node is down, the next sweep tries it again.
                if (claim := claims.get(partition)) and claim.next_at is not None:
                    # Never in the past, or a busy set, or a node whose clock lags, could starve the rest.
                    times[kind, partition] = max(claim.next_at, self._store.clock.now() + 1)
            if claimed := {id_: claim.until for claim in claims.values() for id_ in claim.ids}:
                self._offer(job, claimed)
                self._offered_at[kind] = now
                self._backlog[kind] += math.ceil(len(claimed) / job.batch)

    def _offer(self, job: JobKind, claimed: dict[str, int]) -> None:
        """A full Redis answers everything else, so it is not an outage that ends with the next sweep."""
        try:
            self._queues.offer(job, claimed)
        except redis.OutOfMemoryError:
            if not self._full:
                log.warning("The queue's Redis is full, so bots, clocks, replays and webhooks are waiting.")
            self._full = True
        else:
            self._full = False
