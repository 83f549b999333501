"""The faults. Each harms one part of a `tricklog serve` that has its private Redis."""

import os
import signal
import sqlite3
import time
from contextlib import closing, suppress

import redis

from tests.support.serving import eventually

_HEADROOM_BYTES = 4 * 2**20
_BALLAST = bytes(64 * 1024)


class Harm:
    """A fault returns when it is over. Starting again what it killed is left to `serve`."""

    def __init__(self, server, rng, postgres=None):
        """Without `postgres`, the database is the data folder's SQLite file."""
        self._server, self._rng, self._postgres = server, rng, postgres
        self.redis = redis.Redis.from_url(server.redis_url, socket_timeout=60)

    def kill_a_web_process(self):
        _signal(self._one("webserver.app", slice(1, None)), signal.SIGKILL)

    def kill_gunicorn(self):
        _signal(self._one("webserver.app", slice(1)), signal.SIGKILL)

    def kill_a_worker(self):
        _signal(self._one("lane turns"), signal.SIGKILL)

    def kill_redis(self):
        victim = self._one("redis-server", slice(1))  # The rest are its forks, rewriting its file.
        _signal(victim, signal.SIGKILL)
        eventually(lambda: self._redis_pid() not in (None, victim), "Redis to come back", 120)

    def freeze_a_web_process(self):
        self._freeze(self._one("webserver.app", slice(1, None)), 5)

    def freeze_a_worker(self):
        self._freeze(self._one("lane turns"), 7)  # Sometimes past its lease.

    def freeze_redis(self):
        self._freeze(self._one("redis-server", slice(1)), 4)

    def kill_the_database(self):
        if self._postgres:
            self._postgres.kill()
            self._postgres.start()
        else:  # SQLite has no process but those that use it.
            for pid in self._server.pids("lane turns") + self._server.pids("webserver.app")[1:]:
                _signal(pid, signal.SIGKILL)

    def freeze_the_database(self):
        seconds = self._rng.uniform(0.3, 1) * 7
        if self._postgres:
            self._postgres.freeze()
            time.sleep(seconds)
            self._postgres.thaw()
        else:
            with closing(sqlite3.connect(self._server.data_dir / "redis" / "history.sqlite", 60)) as rival:
                rival.execute("BEGIN IMMEDIATE")
                time.sleep(seconds)

    def flush_the_queue(self):
        # A job waits for only milliseconds, so one flush would seldom catch any.
        for _ in self._for_a_while(1):
            self.redis.delete("rq:queue:tricklog.turns")
        self._delete("rq:*")

    def flush_the_scripts(self):
        for _ in self._for_a_while(1):
            self.redis.script_flush()

    def drop_the_snapshots(self):
        self._delete("tl:*:snapshot:*")

    def fill_the_memory(self):
        self.redis.config_set("maxmemory", self.redis.info("memory")["used_memory"] + _HEADROOM_BYTES)
        for _ in self._for_a_while(3):
            with suppress(redis.OutOfMemoryError):
                while True:
                    self.redis.rpush("ballast", _BALLAST)
        self.redis.delete("ballast")
        self.redis.config_set("maxmemory", 0)

    def _one(self, naming, among=slice(None)):
        return self._rng.choice(eventually(lambda: self._server.pids(naming)[among], naming))

    def _freeze(self, pid, most_seconds):
        _signal(pid, signal.SIGSTOP)
        try:
            time.sleep(self._rng.uniform(0.3, 1) * most_seconds)
        finally:
            _signal(pid, signal.SIGCONT)

    def _for_a_while(self, most_seconds):
        until = time.monotonic() + self._rng.uniform(0.3, 1) * most_seconds
        yield
        while time.monotonic() < until:
            time.sleep(0.005)
            yield

    def _delete(self, pattern):
        if names := list(self.redis.scan_iter(pattern, count=5000)):
            self.redis.delete(*names)

    def _redis_pid(self):
        with suppress(redis.RedisError):
            return self.redis.ping() and self.redis.info("server")["process_id"]


def _signal(pid, number):
    with suppress(ProcessLookupError):  # The fault before may have taken it along.
        os.kill(pid, number)
