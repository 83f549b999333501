"""Redis's file holds every write, deleted names too, until it is rewritten. Redis itself waits for 64 MB."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import redis

from tricklog.local_redis.data_folder import DataFolder
from tricklog.supervisor.child import report
from tricklog.supervisor.supervision import noting_stop_signals

LOOK_SECONDS = 600
STOP_SECONDS = 30
# Less than a day, by enough for a few looks and for the rewrite itself.
_DUE_SECONDS = 23 * 3600
_SPARE_BYTES = 2**20


class Rewriter:
    """It goes by the files, so it makes no difference which command wrote them, or how that one ended."""

    def __init__(self, folder: DataFolder, address: Path) -> None:
        self._folder, self._address = folder, address
        self._files = folder.redis / "appendonlydir"
        self._next_look = 0.0

    def daily(self) -> None:
        """Call it often. It begins a rewrite if one is due, and does not wait for it."""
        if time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + LOOK_SECONDS
        with self._attempt() as client:
            made = min((file.stat().st_mtime for file in self._files.glob("*.base.*")), default=0)
            # A time in the future means that the clock was set back.
            if abs(time.time() - made) > _DUE_SECONDS and self._has_changes() and not _is_rewriting(client):
                self._warn_if_failed(client)
                self._begin(client)

    def before_stopping(self) -> None:
        """It may give up at any point: Redis keeps the old files until the new one is whole."""
        deadline = time.monotonic() + STOP_SECONDS
        with self._attempt() as client, noting_stop_signals() as signals:

            def ended() -> bool:
                while _is_rewriting(client):
                    if signals or time.monotonic() > deadline:
                        self._warn("the stop did not wait for its rewrite to end")
                        return False
                    time.sleep(0.02)
                return True

            # One that is under way may have begun before the last deletion.
            if self._has_changes() and ended() and self._begin(client) and ended():
                self._warn_if_failed(client)

    @contextmanager
    def _attempt(self) -> Iterator[redis.Redis]:
        try:
            with redis.Redis.from_url(f"unix://{self._address}", socket_timeout=5) as client:
                yield client
        except FileNotFoundError:
            pass  # Another rewrite has just replaced the files.
        except (OSError, redis.RedisError) as error:
            self._warn(f"it could not be rewritten ({error})")

    def _has_changes(self) -> bool:
        with suppress(FileNotFoundError):  # A rewrite has just ended, and may have missed some.
            return any(file.stat().st_size for file in self._files.glob("*.incr.aof"))
        return True

    def _begin(self, client: redis.Redis) -> bool:
        info = client.info()
        # If the new file filled the disk, Redis would stop at the next move.
        needed = min(info["used_memory"], info.get("aof_current_size", 0)) + _SPARE_BYTES
        if shutil.disk_usage(self._files).free < needed:
            self._warn("its disk has no room for a new copy")
            return False
        client.execute_command("BGREWRITEAOF")  # type: ignore[no-untyped-call]
        return True

    def _warn_if_failed(self, client: redis.Redis) -> None:
        if client.info("persistence")["aof_last_bgrewrite_status"] != "ok":
            self._warn(f"its rewrite failed (see {self._folder.log})")

    def _warn(self, reason: str) -> None:
        report(f"{self._files} still holds what was deleted, because {reason}. No data is lost.")


def _is_rewriting(client: redis.Redis) -> bool:
    info = client.info("persistence")
    return bool(info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"])
