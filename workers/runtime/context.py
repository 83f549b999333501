"""What a worker's jobs work with."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass

from service.app.services import Services
from workers.runtime.job_kind import JobKind
from workers.runtime.queues import Queues


@dataclass(frozen=True)
class JobContext:
    services: Services
    queues: Queues
    kinds: Sequence[JobKind]
    polls: Sequence[Callable[[], bool]] = ()
    """Each is called every second, and at once again while it says that there is more to do."""


current: ContextVar[JobContext] = ContextVar("job_context")
"""Set by each thread that runs jobs, since RQ passes a job only its arguments."""


def run_job(queue: str, subject: object) -> None:
    """The one function that RQ calls."""
    context = current.get()
    next(kind for kind in context.kinds if kind.queue == queue).handler(context, subject)
