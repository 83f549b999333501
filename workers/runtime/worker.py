"""One lane of a worker: its threads, and stopping them."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from service.store.errors import Unavailable
from workers import bots
from workers.runtime.consumer import Consumer
from workers.runtime.context import JobContext, current
from workers.runtime.lanes import Lane
from workers.runtime.metrics import report, send_metrics
from workers.runtime.sweeper import Sweeper

_FINISH_SECONDS = 2.0
_LOOK_SECONDS = 1.0


def work(lane: Lane, context: JobContext, stop: threading.Event) -> list[threading.Thread]:
    """Once `stop` is set, returns the threads that are winding up.

    Raises if a thread dies, so that the process is started anew.
    """
    if lane == "search":
        bots.warm_up()
    consumers = [
        (kind, Consumer([context.queues[k] for k in context.kinds if kind in (k, k.behind)], stop))
        for kind in context.kinds
        if kind.lane == lane
        for _ in range(kind.at_once)
    ]
    threads = [_start(kind.queue, context, consumer.run) for kind, consumer in consumers]
    threads.append(_start("reporting", context, partial(report, context, lane == "turns", stop)))
    sweeper = None
    if lane == "turns":
        sweep = Sweeper(context.services.store, context.queues, context.kinds)
        sweeper = _start("sweeper", context, partial(sweep.run, stop))
        threads.append(sweeper)
        threads += [_start("polling", context, partial(_poll, look, stop)) for look in context.polls]
    while not stop.wait(0.5):
        if dead := [thread.name for thread in threads if not thread.is_alive() and not stop.is_set()]:
            raise RuntimeError(f"The {dead[0]} thread has died.")
        for _, consumer in consumers:
            consumer.enforce_time_limit()
    context.services.store.pubsub.close()
    # A job that takes longer is simply offered again.
    until = time.monotonic() + _FINISH_SECONDS
    for kind, consumer in consumers:
        if kind.waited_for and consumer.busy.acquire(timeout=max(0, until - time.monotonic())):
            consumer.busy.release()
    send_metrics(context)
    if sweeper:
        sweeper.join(_FINISH_SECONDS)
    return threads


def _poll(look: Callable[[], bool], stop: threading.Event) -> None:
    more = False
    while not stop.wait(0 if more else _LOOK_SECONDS):
        more = False
        with suppress(Unavailable):
            more = look()


def _start(name: str, context: JobContext, task: Callable[[], None]) -> threading.Thread:
    def run() -> None:
        current.set(context)
        task()

    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread
