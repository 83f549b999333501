"""gunicorn, as `tricklog serve` runs it: `python -m tricklog.supervisor.web FD PROCESSES CONNECTIONS`.

The application is imported only in each forked process, after gevent has patched it.
"""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

import gevent
from gunicorn.app.base import BaseApplication
from gunicorn.workers.ggevent import GeventWorker

from tricklog.supervisor.supervision import STOP_SECONDS


class PromptlyStoppingWorker(GeventWorker):  # type: ignore[misc]
    """On SIGTERM it finishes the requests in hand, but waits for no stream or idle connection."""

    def init_process(self) -> None:
        self._idle: dict[Any, BaseException] = {}
        super().init_process()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        if self.booted:
            gevent.spawn(self.wsgi.extensions["close_streams"])
            gevent.get_hub().loop.run_callback(self._hang_up_on_idle)

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """gunicorn waits for a connection's next request inside this."""
        with gevent.Timeout(self.cfg.keepalive if self.alive else 0.1, False) as timeout:
            self._idle[gevent.getcurrent()] = timeout
            try:
                yield
            finally:
                del self._idle[gevent.getcurrent()]

    def _hang_up_on_idle(self) -> None:
        for greenlet, timeout in list(self._idle.items()):
            greenlet.throw(timeout)


def keep_secrets_out(record: logging.LogRecord) -> bool:
    """gunicorn quotes a failed request's URI, and whatever line it could not parse.

    Those may hold an invite or a token.
    """
    message = record.getMessage()
    if message.startswith("Invalid request from"):
        message = message.partition(": ")[0]
    record.msg, record.args = message.partition("?")[0], None
    return True


def _forget_gauges(_arbiter: object, worker: GeventWorker) -> None:
    from prometheus_client import multiprocess

    multiprocess.mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: int, processes: int, connections: int) -> None:
        self._settings = {
            "bind": f"fd://{listener}",
            "workers": processes,
            "worker_class": PromptlyStoppingWorker,
            "worker_connections": connections,
            # Longer than a player thinks, and than the minute for which load balancers reuse a connection.
            "keepalive": 75,
            "graceful_timeout": STOP_SECONDS - 1,
            "loglevel": "warning",
            # Which proxies to believe is the application's business.
            "forwarded_allow_ips": "",
            "control_socket_disable": True,
            "child_exit": _forget_gauges,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        from tricklog.wiring import web_app

        return web_app()


def _serve(listener: int, processes: int, connections: int) -> None:
    # A gunicorn that was killed leaves gauges that would count for ever.
    for stale in Path(os.environ["PROMETHEUS_MULTIPROC_DIR"]).glob("*.db"):
        stale.unlink()
    logging.getLogger("gunicorn.error").addFilter(keep_secrets_out)
    _Gunicorn(listener, processes, connections).run()


if __name__ == "__main__":
    _serve(*map(int, sys.argv[1:]))
