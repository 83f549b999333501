"""A file that takes its name only once it is whole and on disk."""

import gzip
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Self


class AtomicFile:
    """It lies beside its target, and only its owner can read it. Unless it is kept, leaving removes it."""

    def __init__(self, target: Path, zipped: bool) -> None:
        # A rename would replace a link, a device or a pipe itself.
        if target.exists() and not target.is_file():
            raise OSError(f"{target} is not an ordinary file. Give the name of a file to write.")
        self.target = Path(os.path.realpath(target))
        descriptor, self._name = tempfile.mkstemp(".tmp", ".tricklog-", self.target.parent)
        self._file = os.fdopen(descriptor, "wb")
        self._zipped = gzip.GzipFile("", "wb", 4, self._file, mtime=0) if zipped else None
        self.write = (self._zipped or self._file).write

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            with closing(self._file):
                if self._zipped:
                    self._zipped.close()
        finally:
            Path(self._name).unlink(missing_ok=True)

    def finish(self) -> None:
        """Put it on disk, which may take long, or fail. Only then should anything make way for it."""
        if self._zipped:
            self._zipped.close()
        self._file.flush()
        os.fsync(self._file.fileno())
        self._file.close()

    def keep(self, path: Path) -> None:
        """Once it is finished."""
        os.replace(self._name, path)
        if sys.platform == "win32":  # The arena runs there, where a folder cannot be opened.
            return
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
