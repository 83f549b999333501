"""What `/metrics` shows. Every label's values come from the code, never from a request.

Under `PROMETHEUS_MULTIPROC_DIR`, each process counts in a file there, and a scrape adds them up.
"""

import os
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from service.app.streams.subscriptions import SlotKind
from service.store.errors import Unavailable
from service.store.jobs.metrics import WAIT_BOUNDS_MS, Report
from service.store.store import Store

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_LATENCY_BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


class Metrics:
    def __init__(self, store: Store) -> None:
        own = CollectorRegistry()
        self._requests = Counter(
            "tricklog_requests", "Requests answered.", ["operation", "status"], registry=own
        )
        self._latency = Histogram(
            "tricklog_request_seconds",
            "Time until an answer was ready to send, long polls apart.",
            ["operation"],
            buckets=_LATENCY_BOUNDS,
            registry=own,
        )
        self.count_move = Counter("tricklog_player_moves", "Moves made by players.", registry=own).inc
        streams = Gauge(
            "tricklog_open_streams",
            "Open streams, long polls and sockets.",
            ["kind"],
            multiprocess_mode="livesum",
            registry=own,
        )
        self._open = {kind: streams.labels(kind) for kind in get_args(SlotKind)}
        drops = Counter("tricklog_dropped_connections", "Clients hung up on.", ["reason"], registry=own)
        self._drops = {reason: drops.labels(reason) for reason in ("slow", "crowded")}
        self._series: dict[tuple[str, str], tuple[Callable[[], None], Callable[[float], None]]] = {}
        self._shown = own
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            self._shown = CollectorRegistry()
            MultiProcessCollector(self._shown)  # type: ignore[no-untyped-call]
        self._shown.register(_FromTheStore(store))

    def count_request(self, operation: str, status: str, seconds: float | None) -> None:
        series = self._series.get((operation, status))
        if series is None:
            series = self._requests.labels(operation, status).inc, self._latency.labels(operation).observe
            self._series[operation, status] = series
        series[0]()
        if seconds is not None:
            series[1](seconds)

    def count_open(self, kind: SlotKind, change: int) -> None:
        self._open[kind].inc(change)

    def count_drop(self, reason: str) -> None:
        self._drops[reason].inc()

    def text(self) -> bytes:
        return generate_latest(self._shown)


class _FromTheStore(Collector):
    """The figures of the whole deployment, which are the same from every server."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        try:
            report, workers = self._store.metrics.report(), self._store.heartbeats.count()
        except Unavailable:
            report, workers = None, 0
        yield GaugeMetricFamily("tricklog_store_up", "1 if the store answered.", int(report is not None))
        if report is not None:
            yield GaugeMetricFamily("tricklog_workers", "Workers that are alive.", workers)
            yield _gauge("tricklog_queue_depth", "Jobs waiting for a worker.", "queue", report.queue_depths)
            yield _gauge(
                "tricklog_overdue", "Work that is due and waits for its turn.", "kind", report.overdue
            )
            yield _gauge(
                "tricklog_projection_lag", "Results yet to be taken in.", "projection", report.projection_lags
            )
            yield GaugeMetricFamily(
                "tricklog_unrecorded_games", "Ended games that cannot be recorded.", report.unrecorded
            )
            yield from _bots(report)


def _gauge(name: str, about: str, label: str, values: dict[str, int]) -> Metric:
    family = GaugeMetricFamily(name, about, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family


def _bots(report: Report) -> Iterator[Metric]:
    labels, bounds = ["by", "level"], [*(str(bound / 1000) for bound in WAIT_BOUNDS_MS), "+Inf"]
    moves = CounterMetricFamily("tricklog_bot_moves", "Moves made by bots and the clock.", labels=labels)
    waits = HistogramMetricFamily(
        "tricklog_bot_wait_seconds", "Time from when such a move was due until it was made.", labels=labels
    )
    for mover, found in report.waits.items():
        moves.add_metric(mover, sum(found.counts))
        waits.add_metric(
            mover, list(zip(bounds, accumulate(found.counts), strict=True)), found.total_ms / 1000
        )
    failures = CounterMetricFamily(
        "tricklog_bot_failures", "Moves that normal made for an installed bot.", labels=["level", "reason"]
    )
    for failure, times in report.failures.items():
        failures.add_metric(failure, times)
    yield from (moves, waits, failures)
