"""One lane of a real worker, RQ and all, in the test's own process."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from tricklog.wiring import job_context_for
from workers import bots
from workers.runtime.worker import work


@contextmanager
def running_lane(settings, name):
    if name == "search":
        bots.warm_up()
    context, stop = job_context_for(settings), threading.Event()
    with closing(context.services), ThreadPoolExecutor(1) as pool:
        lane = pool.submit(work, name, context, stop)
        try:
            yield context
        finally:
            stop.set()
            for thread in lane.result():  # An idle consumer would otherwise take a job of the next test.
                while thread.is_alive():
                    _wake_consumers(context.queues.client)
                    thread.join(0.05)


def _wake_consumers(redis):
    for client in redis.client_list():
        if client["cmd"] == "blpop":
            redis.client_unblock(client["id"])
