"""One lane of a real worker, RQ and all, in the test's own process."""

import threading
from contextlib import contextmanager

from tests.support.serving import eventually
from tricklog.wiring import job_context_for
from workers.runtime.worker import work


@contextmanager
def running_lane(settings, name):
    context, stop = job_context_for(settings), threading.Event()
    others = set(threading.enumerate())
    thread = threading.Thread(target=work, args=(name, context, stop))
    thread.start()
    try:
        # Its consumers start before this thread does. Another lane must not take them for its own.
        eventually(lambda: "reporting" in {t.name for t in set(threading.enumerate()) - others}, seconds=180)
        yield context
    finally:
        stop.set()
        thread.join()
        # An idle consumer would otherwise take a job of the next test.
        queues = {kind.queue for kind in context.kinds if kind.lane == name and kind.waited_for}
        for consumer in set(threading.enumerate()) - others:
            if consumer.name in queues:
                consumer.join()
        context.services.store.close()
