"""The Redis of a data folder. Any number of commands share it; whichever finds it gone starts it."""

import os
import re
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import redis

from service.store.errors import Unavailable
from tricklog.local_redis.data_folder import DataFolder
from tricklog.local_redis.diagnosis import diagnosis
from tricklog.local_redis.locks import try_lock
from tricklog.local_redis.maxmemory import limit_memory
from tricklog.local_redis.program import SOCKET, Program, Release, find_program, writer_of
from tricklog.local_redis.rewriting import Rewriter
from tricklog.supervisor.child import Child, python_module, report
from tricklog.supervisor.errors import StartError
from tricklog.supervisor.scratch import scratch_folder
from tricklog.supervisor.watchdog import Watchdog

NO_REDIS = "PATH has no redis-server or valkey-server of version 7 or newer"
_FAKE_SOCKET = "fakeredis.sock"
# With a socket's name added, this fits macOS's 104 bytes, and needs no escaping in a URL.
_PLAIN_PATH = re.compile(r"[A-Za-z0-9_./-]{1,85}")


@contextmanager
def private_redis(
    data_dir: Path | None, to_read: bool = False
) -> Iterator[tuple[DataFolder, dict[str, str]]]:
    """Keeps it running for the block, and gives its folder and the environment variables that lead to it.

    With no `data_dir` it is fakeredis, in a folder that is thrown away. `to_read`, it starts on a full disk.
    """
    with ExitStack() as stack:
        folder = DataFolder(data_dir or stack.enter_context(scratch_folder("/tmp")))
        way_in, scratch = folder.redis, None if data_dir else folder.path
        if not _PLAIN_PATH.fullmatch(str(way_in)):
            scratch = stack.enter_context(scratch_folder("/tmp"))
            way_in = scratch / "redis"
            way_in.symlink_to(folder.redis)
        # The watchdog starts only once the folder proves usable, but must outlast our use of it.
        watchdog = Watchdog(scratch=scratch, data_dir=folder.path)
        stack.push(watchdog)
        keeper = None
        stack.enter_context(folder.in_use(lambda: keeper.prepare_stop() if keeper else None))
        watchdog.watch()

        program = _program_for(folder, way_in) if data_dir else None
        address = way_in / (SOCKET if program else _FAKE_SOCKET)
        keeper = _Keeper(folder, program, address, to_read)
        keeper.start_and_wait()
        stack.enter_context(keeper.restarting(watchdog))
        yield folder, {"REDIS_URL": f"unix://{address}", "TRICKLOG_FAKE_STORE": "" if program else "1"}


def _program_for(folder: DataFolder, way_in: Path) -> Program | None:
    """None means another command's fakeredis."""
    if _ping(way_in / _FAKE_SOCKET):
        return None
    writer = writer_of(folder)
    if program := find_program(writer):
        return program
    if _ping(way_in / SOCKET):
        # Another command's PATH had one. We can use it, but not start it again.
        return Program("false", writer or Release("Redis", (7, 0)))
    if folder.holds_data:
        needed = f"{writer} or newer" if writer else "Redis"
        raise StartError(f"{folder.path} holds games, but {NO_REDIS}. Install {needed} to go on with them.")
    raise StartError(
        f"REDIS_URL is not set, and {NO_REDIS}. Set the one or install the other, "
        "or use `serve --in-memory` for a server that keeps nothing."
    )


def _ping(address: Path) -> bytes:
    """Empty if nothing listens there."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(5)
        try:
            connection.connect(str(address))
            connection.sendall(b"*1\r\n$4\r\nPING\r\n")
            return connection.recv(256)
        except OSError:
            return b""


class _Keeper:
    def __init__(self, folder: DataFolder, program: Program | None, address: Path, to_read: bool) -> None:
        self._folder, self._program, self._address = folder, program, address
        self._log_from, self._unlimited = 0, False
        # Redis 7.2 and later refuse to start under a locale that is not installed.
        env = os.environ | {"LC_ALL": "C"} if program else os.environ
        command = (
            program.command if program else python_module("tricklog.local_redis.fake_server", _FAKE_SOCKET)
        )
        # An expiring key is a write, and Redis exits when one fails. So on a full disk it is told to take
        # none from anybody, and once it has loaded its files, to leave them alone.
        self._read_only = bool(program and to_read and folder.lack_of_space())
        if self._read_only:
            command += ["--appendfsync", "no", "--min-replicas-to-write", "1"]
        self._redis = Child("Redis", command, env, cwd=folder.redis, umask=0o077)
        self._rewriter: Rewriter | None = None

    def prepare_stop(self) -> int | None:
        """Gives Redis's id, if we started it."""
        if self._rewriter:
            self._rewriter.before_stopping()
        return self._redis.pid if self._redis.running else None

    def start_and_wait(self) -> None:
        """Waits for as long as the data takes to load."""
        speak_at = time.monotonic() + 10
        while True:
            try:
                self._start_if_gone()
            except OSError as error:
                raise StartError(f"Cannot start Redis in {self._folder.redis}: {error}") from None
            if self._serving():
                if self._program and not self._read_only:
                    self._rewriter = Rewriter(self._folder, self._address)
                return
            if death := self._redis.death():
                raise StartError(f"{death} while starting. {self._diagnosis()}")
            if time.monotonic() > speak_at:
                report(f"Waiting for Redis to load {self._folder.path}")
                speak_at += 60
            time.sleep(0.02)

    @contextmanager
    def restarting(self, watchdog: Watchdog) -> Iterator[None]:
        done = threading.Event()

        def restart_until_done() -> None:
            while not done.wait(0.1):
                if death := self._redis.death():
                    report(f"{death}; starting it again. {self._diagnosis()}")
                try:
                    watchdog.watch()
                    self._start_if_gone()
                except OSError as error:
                    report(f"Redis could not be started: {error}")
                    done.wait(4)
                if self._unlimited and self._redis.running:
                    self._serving()
                if self._rewriter:
                    self._rewriter.daily()

        thread = threading.Thread(target=restart_until_done, name="redis keeper", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
            # If the folder was deleted under us, there is nothing to save, and no other way to find Redis.
            if not self._folder.redis_lock.exists():
                self._redis.kill()

    def _start_if_gone(self) -> None:
        if not self._redis.due or (lock := try_lock(self._folder.redis_lock)) is None:
            return
        try:
            self._folder.pid_file.unlink(missing_ok=True)
            # Redis never removes the part of a rewrite that a kill cut short, nor the names in it.
            for unfinished in self._folder.redis.glob("temp-rewriteaof-*"):
                unfinished.unlink()
            self._folder.log.touch(0o600)
            with self._folder.log.open("ab") as log:
                self._log_from = log.tell()
                self._redis.start(lock, output=log.fileno())
            self._unlimited = self._program is not None
        finally:
            os.close(lock)

    def _serving(self) -> bool:
        """Whether it has loaded its data. If we started it, it is then given its `maxmemory`."""
        answer = _ping(self._address)
        if not answer or answer.startswith(b"-LOADING"):
            return False
        if self._unlimited:
            try:
                if self._read_only:
                    with redis.Redis(unix_socket_path=str(self._address)) as client:
                        client.config_set("appendonly", "no")
                limit_memory(self._folder, self._address)
            except (Unavailable, redis.ConnectionError):
                return False
            self._unlimited = False
        return True

    def _diagnosis(self) -> str:
        return diagnosis(self._folder, self._program, self._log_from)
