"""Every kind of job: its queue, the lane that runs it, its time limit and its handler.

An earlier release may have left jobs in the queues. So a queue's handler and its arguments never change, and
a new form of job gets a new queue.
"""

from dataclasses import dataclass

from service.store.jobs.fair_queues import FairQueue
from service.store.keys import DueKind
from workers.runtime.lanes import Lane


@dataclass(frozen=True)
class JobKind:
    queue: str
    lane: Lane
    handler: str
    seconds: int
    at_once: int = 0
    """How many threads one lane's process has for it."""
    behind: "JobKind | None" = None
    """It runs on that kind's threads, when no job of that kind is waiting."""
    longest: int = 1
    """The length of its queue past which more would only wait there and go stale."""
    due: DueKind | None = None
    """The due sets that the sweeper fills its queue from. None if it serves a fair queue."""
    batch: int | None = None
    """The most ids in one job, whose handler is then given them all. Otherwise each has a job."""
    fair: FairQueue | None = None
    """Its job is given no id, and does one slice of whatever is first in this fair queue."""
    waited_for: bool = True
    """A lane that is stopping gives it a moment to finish."""
    counted_as: str | None = None
    """Its queue's label in the metrics, if that is not its name."""


# A quick turn mostly waits for Redis. The games that fall due meanwhile share one job, and one sync.
TURNS = JobKind(
    "turn-batches",
    "turns",
    "workers.jobs.take_all_turns",
    30,
    at_once=3,
    longest=8,
    due="games",
    batch=32,
    counted_as="turns",
)
# Only the sweepers of earlier releases fill this queue.
SINGLE_TURNS = JobKind("turns", "turns", "workers.jobs.take_turns", 30, behind=TURNS)
UNATTENDED = JobKind(
    "unattended", "turns", "workers.jobs.play_unattended", 30, at_once=1, fair="turns", counted_as="turns"
)

SEARCH = JobKind(
    "awaited-search", "search", "workers.jobs.search", 60, at_once=1, fair="awaited", counted_as="search"
)
HINTS = JobKind(
    "hint-batches",
    "turns",
    "workers.jobs.queue_hints",
    30,
    behind=TURNS,
    longest=8,
    due="hints",
    batch=32,
    counted_as="hints",
)
UNATTENDED_SEARCH = JobKind(
    "unattended-search",
    "search",
    "workers.jobs.play_unattended",
    60,
    behind=SEARCH,
    fair="search",
    counted_as="search",
)

REPLAYS = JobKind("replays", "replays", "workers.jobs.replay", 3600, at_once=4, longest=20, due="replays")
SHORT_REPLAYS = JobKind(
    "short-replays",
    "replays",
    "workers.jobs.continue_replay",
    3600,
    at_once=1,
    fair="short-replays",
    counted_as="replays",
)
LONG_REPLAYS = JobKind(
    "long-replays",
    "replays",
    "workers.jobs.continue_replay",
    3600,
    behind=SHORT_REPLAYS,
    fair="long-replays",
    counted_as="replays",
)

WEBHOOKS = JobKind(
    "webhooks", "turns", "workers.jobs.deliver", 30, at_once=8, longest=16, due="webhooks", waited_for=False
)
# A batch is one transaction, and so one sync of the database's disk.
RESULTS = JobKind(
    "results", "turns", "workers.jobs.record", 120, at_once=1, longest=2, due="results", batch=64
)
BULK_RESULTS = JobKind(
    "bulk-results",
    "turns",
    "workers.jobs.record_in_turn",
    120,
    at_once=1,
    fair="results",
    counted_as="results",
)
ARCHIVE = JobKind(
    "archive", "turns", "workers.jobs.archive", 120, at_once=1, longest=2, due="archive", batch=32
)
STANDINGS = JobKind(
    "standings", "turns", "workers.jobs.rank", 120, at_once=2, longest=16, due="standings", waited_for=False
)

JOB_KINDS = (
    *(TURNS, SINGLE_TURNS, UNATTENDED, SEARCH, HINTS, UNATTENDED_SEARCH),
    *(REPLAYS, SHORT_REPLAYS, LONG_REPLAYS, WEBHOOKS, RESULTS, BULK_RESULTS, ARCHIVE, STANDINGS),
)
FAIR_KINDS = {kind.fair: kind for kind in JOB_KINDS if kind.fair}
