"""The faults in which one store goes back in time, or is lost, while the other is kept."""

import os
import shutil
import signal
from contextlib import contextmanager

from tests.support.api import OPERATOR_KEY, Client, over_http
from tests.support.going_back import sqlite_going_back
from tests.support.serving import eventually


class Restores:
    """A copy of Redis lacks the moves since, so the games of that time are played out before it is used."""

    def __init__(self, server, postgres, resting, ledger, tricklog):
        """`resting()` holds back new games, and lets those in hand end. `tricklog` runs a command."""
        self._server, self._postgres, self._ledger = server, postgres, ledger
        self._resting, self._tricklog = resting, tricklog
        self._files, self._copy = server.data_dir / "redis" / "appendonlydir", server.folder / "copy"

    def bring_back_an_older_redis(self):
        with self._redis_frozen():
            shutil.copytree(self._files, self._copy)
        with self._all_recorded(), self._stopped():
            shutil.rmtree(self._files)
            self._copy.rename(self._files)

    def lose_redis_and_restore_an_older_backup(self):
        self._tricklog("backup", "nightly.gz", "--replace")
        with self._all_recorded(), self._stopped():
            shutil.rmtree(self._files)
            self._tricklog("restore", "nightly.gz")

    def take_the_database_back(self):
        with self._going_back():
            told = len(self._ledger.feed)
            eventually(lambda: len(self._ledger.feed) > told + 2, "results that the copy lacks")

    @contextmanager
    def _going_back(self):
        if self._postgres:
            with self._postgres.standby() as standby:
                yield
                self._postgres.kill()
                self._postgres.go_on_from(standby)
            return
        with sqlite_going_back(self._files.with_name("history.sqlite")):
            yield

    @contextmanager
    def _all_recorded(self):
        with self._resting(), (http := over_http(self._server.url).http):
            operator, ledger = Client(http, OPERATOR_KEY), self._ledger
            expected = len(ledger.games) + len(ledger.decided)
            eventually(lambda: operator.get("/v1/results", after=expected).is_success, "every result")
            yield

    @contextmanager
    def _stopped(self):
        self._server.stop()
        yield
        self._server.start_again()

    @contextmanager
    def _redis_frozen(self):
        pids = eventually(lambda: self._server.pids("redis-server"))
        os.kill(pids[0], signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(pids[0], signal.SIGCONT)
