"""The data folder: what is in it, who is using it, and stopping its Redis once nobody is."""

import errno
import os
import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tricklog.local_redis.locks import is_locked, share_lock, try_lock
from tricklog.supervisor.errors import StartError

PID_FILE, DATABASE_FILE = "redis.pid", "history.sqlite"
_STOP_SECONDS = 20
_NO_SPACE = (os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT))
_PROBE_BYTES = 256 * 1024


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.abspath(os.path.expanduser(path)))
        # The folder given may have other uses, so only this part of it is closed to other users.
        self.redis = self.path / "redis"
        self.log = self.redis / "redis.log"
        self.pid_file = self.redis / PID_FILE
        # Held by the Redis process itself, so that two can never write one append-only file.
        self.redis_lock = self.redis / "redis.lock"
        self._users_lock = self.redis / "users.lock"

    @property
    def holds_data(self) -> bool:
        return any((self.redis / name).exists() for name in ("appendonlydir", "dump.rdb", DATABASE_FILE))

    def lack_of_space(self, redis_said: str = "") -> str | None:
        """What to tell the operator if the disk is full. Only a write also finds a quota, or no inodes."""
        try:
            with tempfile.TemporaryFile(dir=self.redis) as probe:
                probe.write(os.urandom(_PROBE_BYTES))
        except OSError as error:
            redis_said += str(error.strerror)
        for reason in _NO_SPACE:
            if reason in redis_said:
                return f"The disk of {self.path} is full ({reason}). Free some space: no saved move is lost."
        return None

    @contextmanager
    def as_only_server(self) -> Iterator[None]:
        with self._writing():
            lock = try_lock(self.redis / "server.lock")
        if lock is None:
            raise StartError(
                f"Another tricklog server is using {self.path}. Stop it, or choose another --data-dir."
            )
        try:
            yield
        finally:
            os.close(lock)

    @contextmanager
    def in_use(self, prepare_stop: Callable[[], int | None]) -> Iterator[None]:
        """Keeps other commands from stopping the folder's Redis. The last one to leave stops it.

        That one first calls `prepare_stop`, which gives Redis's id if this process started it, since on a
        full disk Redis writes no file with that.
        """
        with self._writing():
            lock = share_lock(self._users_lock)
        try:
            yield
        finally:
            os.close(lock)
            self.stop_redis_if_unused(prepare_stop)

    def stop_redis_if_unused(self, prepare_stop: Callable[[], int | None] = lambda: None) -> None:
        with suppress(FileNotFoundError):
            if (alone := try_lock(self._users_lock)) is None:
                return
            try:
                pid = prepare_stop()
                if not self._signal_redis(signal.SIGTERM, pid):
                    self._signal_redis(signal.SIGKILL, pid)
            finally:
                os.close(alone)

    def _signal_redis(self, number: signal.Signals, pid: int | None) -> bool:
        """Whether Redis was gone in time."""
        deadline = time.monotonic() + _STOP_SECONDS
        sent = False
        while is_locked(self.redis_lock):
            if time.monotonic() > deadline:
                return False
            # A Redis that has only just started has yet to write its id.
            with suppress(OSError, ValueError):
                if not sent:
                    os.killpg(pid or int(self.pid_file.read_text()), number)
                    sent = True
            time.sleep(0.02)
        return True

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.redis.mkdir(mode=0o700, exist_ok=True)
            if self.redis.stat().st_mode & 0o077:
                self.redis.chmod(0o700)
            yield
        except OSError as error:
            reason = "Not a directory" if isinstance(error, FileExistsError) else error.strerror
            cure = "Free some space." if reason in _NO_SPACE else "Choose another with --data-dir."
            raise StartError(f"Cannot write to the data folder {self.path}: {reason}. {cure}") from None
