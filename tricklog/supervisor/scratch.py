"""A private temporary folder that lasts as long as a command does."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_folder(parent: str | None = None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tricklog-", dir=parent, ignore_cleanup_errors=True) as name:
        # systemd's cleaner spares a locked folder, and a server may run for longer than its age limit.
        descriptor = os.open(name, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_SH)
            yield Path(name)
        finally:
            os.close(descriptor)
