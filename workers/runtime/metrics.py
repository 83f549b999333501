"""Sending a worker's figures to the store, in batches, and asking it the time."""

import threading
from contextlib import suppress

import redis

from service.store.errors import Unavailable
from workers.runtime.context import JobContext

REPORT_SECONDS = 1.0


def report(context: JobContext, with_queues: bool, stop: threading.Event) -> None:
    while not stop.wait(REPORT_SECONDS):
        with suppress(Unavailable):
            context.services.store.clock.sync()
        send_metrics(context, with_queues)


def send_metrics(context: JobContext, with_queues: bool = False) -> None:
    metrics = context.services.store.metrics
    with suppress(Unavailable, redis.RedisError, OSError):
        metrics.send()
        if with_queues:
            metrics.set_queue_depths(context.queues.depths())
