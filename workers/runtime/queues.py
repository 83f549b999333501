"""RQ's queues, which are disposable: what is due is in the store, and a job only points at it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import redis
from rq import Queue
from rq.serializers import JSONSerializer

from service.store.jobs.fair_queues import FairQueue
from service.store.jobs.schedule import LEASE_MS
from workers.runtime.job_kind import JobKind

# By then it has been offered again many times.
_STALE_SECONDS = 24 * LEASE_MS // 1000
_KEEPING: dict[str, Any] = {"ttl": _STALE_SECONDS, "result_ttl": 0, "failure_ttl": 600}


class Queues:
    def __init__(self, client: redis.Redis, kinds: Sequence[JobKind]) -> None:
        self.client, self._kinds = client, kinds
        self.fair = {kind.fair: kind for kind in kinds if kind.fair}
        self._queues = {
            kind.queue: Queue(f"tricklog.{kind.queue}", client, serializer=JSONSerializer) for kind in kinds
        }

    def __getitem__(self, kind: JobKind) -> Queue:
        return self._queues[kind.queue]

    def lengths(self) -> dict[JobKind, int]:
        with self.client.pipeline(transaction=False) as pipeline:
            for kind in self._kinds:
                pipeline.llen(self[kind].key)
            return dict(zip(self._kinds, pipeline.execute(), strict=True))

    def depths(self) -> Counter[str]:
        """By label. A job for a fair queue is no work of its own."""
        depths = Counter[str]()
        for kind, length in self.lengths().items():
            depths[kind.counted_as or kind.queue] += 0 if kind.fair else length
        return depths

    def offer(self, kind: JobKind, claimed: dict[str, int]) -> None:
        """Ids, and until when each is claimed. An offer may come to nothing: it is then made again."""
        claims = list(claimed.items())
        if kind.batch > 1:
            batches = (dict(claims[n : n + kind.batch]) for n in range(0, len(claims), kind.batch))
            self._enqueue(kind, [(None, batch) for batch in batches])
        else:
            # A job's id begins with its subject's, so one that outwaits its lease is not offered twice.
            subjects = {job_id.partition("-")[0] for job_id in self[kind].get_job_ids()}
            fresh = [
                (f"{id_}-{kind.queue}-{until}", {id_: until}) for id_, until in claims if id_ not in subjects
            ]
            self._enqueue(kind, fresh)

    def offer_slice(self, queue: FairQueue) -> None:
        """See that a job is waiting for this fair queue. Whoever takes it offers the next."""
        if not self[self.fair[queue]].count:
            self._enqueue(self.fair[queue], [(None, queue)])

    def _enqueue(self, kind: JobKind, calls: Sequence[tuple[str | None, object]]) -> None:
        if calls:
            self[kind].enqueue_many(
                Queue.prepare_data(
                    "workers.runtime.context.run_job",
                    (kind.queue, subject),
                    timeout=kind.seconds,
                    job_id=job_id,
                    description=kind.queue,
                    **_KEEPING,
                )
                for job_id, subject in calls
            )
