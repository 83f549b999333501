"""What is particular to SQLite."""

import fcntl
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Engine, QueuePool, create_engine

T = TypeVar("T")

LOCK_SECONDS = 3.0
_PATIENT_SECONDS = 600.0


def sqlite_engine(path: Path, patient: bool, **options: Any) -> Engine:
    """The file must exist, so that one which has gone missing is not replaced by an empty one."""

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{path.absolute().as_uri()}?mode=rw",
            timeout=_PATIENT_SECONDS if patient else LOCK_SECONDS,
            isolation_level=None,  # `Database` begins each transaction itself.
            check_same_thread=False,
            uri=True,
        )
        # It holds from the file's making. A packed game would leave a fifth of the usual pages empty.
        connection.execute("PRAGMA page_size = 1024")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")  # A report may hold a deleted player's name.
        connection.execute(f"PRAGMA journal_size_limit = {64 * 2**20}")
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=QueuePool, **options)


def create_file(path: Path) -> None:
    """Unless it exists. It will hold hands and seeds, so only its owner may read it."""
    if not path.exists():  # Closing a descriptor of the file would drop this process's locks on it.
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))


def use_write_ahead_log(connection: Any) -> None:
    """Readers then never wait for a writer. SQLite does not wait for the lock that this takes, so we do."""
    until = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError:
            if time.monotonic() > until:
                raise
            time.sleep(0.01)


@contextmanager
def apart_from_checkpoints(path: Path, patient: bool) -> Iterator[None]:
    """From after `BEGIN IMMEDIATE` until its commit has returned. Raises `TimeoutError`.

    SQLite before 3.51.3 can lose commits if one connection resets the write-ahead log just as another begins
    a checkpoint (its "WAL-reset bug"). A commit makes its checkpoint after it has let go of SQLite's own
    lock, so writers also hold this one. It is on the log's file, on which SQLite itself takes none.
    """
    until = time.monotonic() + (_PATIENT_SECONDS if patient else LOCK_SECONDS)
    with ExitStack() as stack:
        with suppress(FileNotFoundError):  # A new database has no log yet.
            log = stack.enter_context(open(f"{os.path.realpath(path)}-wal", "rb"))
            while not _took_lock(log.fileno()):
                if time.monotonic() > until:
                    raise TimeoutError("database is locked")
                time.sleep(0.001)
        yield


def checkpoint(path: Path) -> None:
    """Move the write-ahead log into the file, unless others are using it. A killed process leaves it full.

    Its files stay, since a backup could not make them on a full disk. A reader that closes last sees to that.
    """
    uri = path.absolute().as_uri()
    with (
        suppress(sqlite3.Error, TimeoutError),
        closing(sqlite3.connect(f"{uri}?mode=ro", timeout=0, uri=True)) as reader,
        closing(sqlite3.connect(f"{uri}?mode=rw", timeout=0, uri=True)) as writer,
    ):
        reader.execute("PRAGMA schema_version").fetchall()
        with apart_from_checkpoints(path, patient=False):
            writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _took_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def off_the_event_loop(work: Callable[[], T]) -> T:
    """sqlite3 would block every request of a gevent process, so there it runs in a real thread."""
    monkey = sys.modules.get("gevent.monkey")
    if monkey is None or not monkey.is_module_patched("socket"):
        return work()

    def attempt() -> tuple[T] | Exception:
        try:
            return (work(),)
        except Exception as error:  # gevent would log it as one that nobody caught.
            return error

    outcome: tuple[T] | Exception = sys.modules["gevent"].get_hub().threadpool.apply(attempt)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome[0]
