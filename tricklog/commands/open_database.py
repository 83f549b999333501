"""The database that a command works with: the one that is set, or else its data folder's own."""

import os
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal
from urllib.parse import quote, unquote, urlsplit

from service.history.database import Database, DatabaseDown
from service.history.sqlite import checkpoint
from service.settings import Settings, SettingsError
from service.store.admin.bulk import Bulk
from service.store.errors import Unavailable
from tricklog.local_redis.data_folder import DATABASE_FILE, DataFolder
from tricklog.wiring import services_for

Purpose = Literal["serve", "restore", "export", "inspect", "rescue"]
"""A `rescue` does without the database."""


class DatabaseUnusable(SettingsError):
    """Redis can be read, but not the database that goes with it."""


def folder_database(folder: DataFolder) -> str:
    """The URL of the SQLite file beside a private Redis."""
    return _url(folder.redis / DATABASE_FILE)


def database_beside(redis_url: str) -> str | None:
    """If the URL leads to the socket of a data folder's Redis, that of the folder's database."""
    if not redis_url.lower().startswith("unix://"):
        return None
    path = Path(os.path.realpath(unquote(urlsplit(redis_url).path))).with_name(DATABASE_FILE)
    return _url(path) if os.path.exists(path) else None


def prepare_database(settings: Settings, purpose: Purpose = "serve") -> str | None:
    """Make it ready, and say where it is. Raises `SettingsError` unless it is the store's own.

    To `restore` or `export`, it may also be one whose Redis has been lost.
    """
    with closing(services_for(settings, patient=True)) as services:
        handover, bulk = services.store.handover, Bulk(services.store)
        try:
            if purpose == "serve":  # For a backup that is taken from a replica, which cannot do this.
                bulk.store_id()
            if not services.has_database:
                if handover.database_id():
                    raise SettingsError(
                        "This store's ended games are in a database. Set TRICKLOG_DATABASE_URL to it."
                    )
                return None
            from service.history import schema  # Alembic is slow to import.

            history = services.history
            may_make = purpose != "export" or bool(handover.database_id()) or not bulk.is_empty()
            taken = schema.prepare(history, handover, purpose in ("serve", "restore"), may_make)
            if handover.database_id() or not (taken and purpose in ("export", "restore")):
                schema.adopt(history.database, handover, taken)
        except Unavailable as error:
            raise SettingsError(f"Cannot tell which database is this store's: {error}") from None
        if purpose == "serve":
            try:
                for listener in services.listeners:
                    listener.starting()
            except DatabaseDown as error:
                raise SettingsError(
                    f"Cannot use the database {history.database.place}: {error.reason}"
                ) from None
            with suppress(Unavailable):  # A full Redis must still start. The next start makes up for it.
                services.recording.start()
        return history.database.place


def close_database(url: str) -> None:
    """So that, once all has stopped, a copy of SQLite's one file is whole."""
    if url.startswith("sqlite") and (file := Database(url).file):
        checkpoint(file)


def _url(path: Path) -> str:
    return f"sqlite:///{quote(os.fsencode(path))}"
