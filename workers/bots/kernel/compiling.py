"""How the kernel is compiled, and where the result is kept."""

import logging
import os
import stat
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger(__name__)
_loading = threading.Lock()
_njit: Any = numba.njit
# Without `_nrt` there is no counting of references, which would cost more than the play itself.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inner(function: Function) -> Function:
    """Compiled code that only compiled code may call."""
    compiled: Function = _njit(no_cpython_wrapper=True, **_OPTIONS)(function)
    return compiled


def inlined(function: Function) -> Function:
    """As `inner`, and copied into each caller."""
    compiled: Function = _njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
    return compiled


def entry(function: Function) -> Function:
    """Compiled code that Python calls. Other threads run meanwhile."""
    compiled: Function = _njit(nogil=True, **_OPTIONS)(function)
    return compiled


def load(function: Any, *arguments: object) -> None:
    """Make an entry ready for arguments like these, from the cache if that can be done."""
    signature = tuple(map(numba.typeof, arguments))
    with _loading:
        if folder := cache_folder():
            settings: Any = numba.config
            usual, uncached = settings.CACHE_DIR, function._cache
            settings.CACHE_DIR = str(folder)
            try:
                function.enable_caching()
                function.compile(signature)
            except Exception as error:  # A damaged pickle can raise anything.
                _log.warning("The bots' cache in %s is unusable (%r), so it is being emptied.", folder, error)
                function._cache = uncached
                for path in folder.glob("*/*.nb[ic]"):
                    with suppress(OSError):
                        path.unlink()
            finally:
                settings.CACHE_DIR = usual
        function.compile(signature)


@cache
def cache_folder() -> Path | None:
    """A writable folder that no other user can have filled, since loading a cache runs its code."""
    if not hasattr(os, "getuid"):  # Windows, where we cannot tell whose a folder is.
        return None
    # Numba notices a change only in an entry's own file, not in the files that it calls.
    kernel = Path(__file__).parent
    paths = sorted([*kernel.glob("*.py"), *kernel.parent.glob("euchre/*.py")])
    sources = b"".join(path.read_bytes() for path in paths)
    for base in _bases():
        folder = base / sha256(sources).hexdigest()[:16]
        with suppress(OSError):
            base.parent.mkdir(parents=True, exist_ok=True)
            if _made_private(base) and _made_private(folder):
                tempfile.TemporaryFile(dir=folder).close()
                return folder
    return None


def _bases() -> Iterator[Path]:
    name = f"tricklog-kernel-{os.getuid()}"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, name)
    yield Path(__file__).parent / "__pycache__" / name
    with suppress(RuntimeError):  # There may be no home folder.
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", name)
    with suppress(OSError):
        yield Path(tempfile.gettempdir(), name)


def _made_private(folder: Path) -> bool:
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700)
    status = folder.lstat()
    return stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid() and not status.st_mode & 0o022
