"""The store that a command works on: the one at REDIS_URL, or else its data folder's own."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from service.settings import Settings, SettingsError
from service.store.connection.durability import Durability
from service.store.connection.preflight import check_store
from service.store.connection.urls import without_secrets
from tricklog.commands.open_database import (
    DatabaseUnusable,
    Purpose,
    close_database,
    database_beside,
    folder_database,
    prepare_database,
)
from tricklog.local_redis.server import private_redis


@dataclass(frozen=True)
class OpenStore:
    """`env` is the whole environment for a process that should use it; `place` holds no password."""

    settings: Settings
    env: dict[str, str]
    place: str
    durability: Durability
    database: str | None
    """Where it is, with no password."""


@contextmanager
def open_store(
    data_dir: Path | None, purpose: Purpose = "serve", working: bool = True
) -> Iterator[OpenStore]:
    """A store that has answered. Raises SettingsError or StartError if there is none to be had.

    A private Redis is joined if it is running, and otherwise runs for as long as the block does. With no
    `data_dir`, it is a throwaway one.
    """
    env = dict(os.environ)
    with ExitStack() as stack:
        if url := Settings.from_env(env).redis_url:
            place, own_database = without_secrets(url), database_beside(url)
        else:
            to_read = purpose not in ("serve", "restore")
            folder, leading_to_it = stack.enter_context(private_redis(data_dir, to_read))
            env |= leading_to_it
            place = str(folder.path) if data_dir else f"memory only, reached through {folder.path}"
            own_database = folder_database(folder)
        if own_database and not Settings.from_env(env).database_url:
            env["TRICKLOG_DATABASE_URL"] = own_database
        settings = Settings.from_env(env)
        durability = check_store(settings, purpose == "serve", working)
        if purpose == "rescue":
            yield OpenStore(replace(settings, database_url=None), env, place, durability, None)
            return
        try:
            database = prepare_database(settings, purpose)
        except SettingsError as error:
            raise DatabaseUnusable(*error.args) from None
        stack.callback(close_database, settings.database_url or "")
        yield OpenStore(settings, env, place, durability, database)
