"""How a kind of job is queued and run."""

from collections.abc import Callable
from dataclasses import dataclass

from service.store.jobs.fair_queues import FairQueue
from workers.runtime.lanes import Lane


@dataclass(frozen=True)
class JobKind:
    queue: str
    lane: Lane
    handler: Callable[..., None]
    """Given the context, and either the ids that were claimed, each with until when, or its fair queue."""
    seconds: int
    at_once: int = 0
    """How many threads one lane's process has for it."""
    behind: "JobKind | None" = None
    """It runs on that kind's threads, when no job of that kind is waiting."""
    longest: int = 1
    """The length of its queue past which more would only wait there and go stale."""
    due: str | None = None
    """The due sets that the sweeper fills its queue from. None if it serves a fair queue."""
    batch: int = 1
    """The most ids in one job."""
    fair: FairQueue | None = None
    """Its job does one slice of whatever is first in this fair queue."""
    waited_for: bool = True
    """A lane that is stopping gives it a moment to finish."""
    counted_as: str | None = None
    """Its queue's label in the metrics, if that is not its name."""
