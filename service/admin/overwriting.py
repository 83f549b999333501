"""Which files `backup`, `export` and the arena may write over."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from service.app.services import Services

OR_REPLACE = "Give another name, or --replace to write over it."

_SIGNS_OF_A_STORE = ("redis.lock", "PG_VERSION")
"""What lies in a data folder's `redis/`, and in PostgreSQL's own."""
_SQLITE_SUFFIXES = ("", "-wal", "-shm", "-journal")


def holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def refuse_existing(path: Path) -> None:
    if holds_something(path):
        raise OSError(f"{path} already exists. {OR_REPLACE}")


def refuse_the_store(path: Path, services: "Services") -> None:
    from service.store.admin.bulk import Bulk  # Here, since the arena has no use for the store.

    own = Bulk(services.store).files()
    if file := services.store.archive.file:
        own += [os.path.realpath(file) + suffix for suffix in _SQLITE_SUFFIXES]
    refuse_any_store(path, own)


def refuse_any_store(path: Path, own: Iterable[str] = ()) -> None:
    """Whatever name leads to it. `own` are files and folders that are known to be a store's."""
    target = Path(os.path.realpath(path))
    if any(map(target.is_relative_to, own)) or any(
        os.path.exists(folder / sign) for folder in target.parents for sign in _SIGNS_OF_A_STORE
    ):
        raise OSError(
            f"{path} is among a store's own files, which are never written over. Give another name."
        )
