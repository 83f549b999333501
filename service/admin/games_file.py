"""A file of ended games, as `export` and the arena write it: each line a `tricklog/1` log with its result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import json

from domain.visibility import Json
from service.admin.atomic_file import AtomicFile
from service.admin.overwriting import refuse_existing


def line_of(log: Json, result: Json) -> bytes:
    return json.encode(log | {"result": result}) + b"\n"


@contextmanager
def games_file(path: Path, replace: bool) -> Iterator[Callable[[bytes], object]]:
    """Gives what writes lines to it. An earlier file is replaced only by a whole one. Raises `OSError`."""
    if not replace:
        refuse_existing(path)
    with AtomicFile(path, zipped=path.suffix.lower() == ".gz") as file:
        yield file.write
        file.finish()
        if not replace:
            refuse_existing(path)
        file.keep(file.target)
