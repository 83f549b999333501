"""Every kind of job: its queue, the lane that runs it, its handler and its time limit."""

from functools import partial

import redis

from domain.levels import INSTALLED_LEVELS
from service.app.services import Services
from service.feature import Job
from service.store.jobs.fair_queues import queues_of_level
from workers.jobs import handlers
from workers.jobs.installed_levels import InstalledLevel
from workers.runtime.context import JobContext
from workers.runtime.job_kind import JobKind
from workers.runtime.queues import Queues

# A quick turn mostly waits for Redis. The games that fall due meanwhile share one job, and one sync.
TURNS = JobKind("turns", "turns", handlers.take_all_turns, 30, at_once=3, longest=8, due="games", batch=32)
UNATTENDED = JobKind(
    "unattended", "turns", handlers.play_unattended, 30, at_once=1, fair="turns", counted_as="turns"
)

SEARCH = JobKind(
    "awaited-search", "search", handlers.search, 60, at_once=1, fair="awaited", counted_as="search"
)
HINTS = JobKind("hints", "turns", handlers.queue_hints, 30, behind=TURNS, longest=8, due="hints", batch=32)
UNATTENDED_SEARCH = JobKind(
    "unattended-search",
    "search",
    handlers.play_unattended,
    60,
    behind=SEARCH,
    fair="search",
    counted_as="search",
)

REPLAYS = JobKind("replays", "replays", handlers.replay, 3600, at_once=4, longest=20, due="replays")
SHORT_REPLAYS = JobKind(
    "short-replays",
    "replays",
    handlers.continue_replay,
    3600,
    at_once=1,
    fair="short-replays",
    counted_as="replays",
)
LONG_REPLAYS = JobKind(
    "long-replays",
    "replays",
    handlers.continue_replay,
    3600,
    behind=SHORT_REPLAYS,
    fair="long-replays",
    counted_as="replays",
)

# A batch is one transaction, and so one sync of the database's disk.
RESULTS = JobKind("results", "turns", handlers.record, 120, at_once=1, longest=2, due="results", batch=64)
BULK_RESULTS = JobKind(
    "bulk-results", "turns", handlers.record_in_turn, 120, at_once=1, fair="results", counted_as="results"
)
ARCHIVE = JobKind("archive", "turns", handlers.hand_over, 120, at_once=1, longest=2, due="archive", batch=32)

_PLAY = (TURNS, UNATTENDED, SEARCH, HINTS, UNATTENDED_SEARCH, REPLAYS, SHORT_REPLAYS, LONG_REPLAYS)
_RECORDING = (RESULTS, BULK_RESULTS, ARCHIVE)


def job_context(services: Services, queue_client: redis.Redis) -> JobContext:
    """With the kinds that this deployment has. The metrics count the queues of the others too."""
    own = {job: _kind_of(job) for feature in services.listed_features for job in feature.jobs}
    wanted = [own[job] for each in services.features for job in each.jobs if job.is_wanted(services.settings)]
    play = [*_PLAY, *(kind for level in INSTALLED_LEVELS for kind in _kinds_of_level(level))]
    queues = Queues(queue_client, [*play, *_RECORDING, *own.values()])
    if not services.has_database:
        return JobContext(services, queues, [*play, *wanted])
    # Nothing announces that a store has gone back, or that a projection could now go on.
    return JobContext(services, queues, [*play, *_RECORDING, *wanted], [services.recording.look])


def _kinds_of_level(level: str) -> tuple[JobKind, JobKind]:
    """An installed level has one thread, which waits for its processes, so it can hold up only itself."""
    handler = partial(handlers.play_installed, InstalledLevel(level))
    awaited, unattended = queues_of_level(level)
    first = JobKind(awaited, "turns", handler, 240, at_once=1, fair=awaited, counted_as="turns")
    return first, JobKind(
        unattended, "turns", handler, 240, behind=first, fair=unattended, counted_as="turns"
    )


def _kind_of(job: Job) -> JobKind:
    handler = partial(handlers.for_a_feature, job)
    return JobKind(
        job.name, "turns", handler, job.seconds, job.at_once, longest=16, due=job.name, waited_for=False
    )
