"""Connections and transactions. Whatever keeps the database from answering is raised as `Unavailable`."""

import logging
import math
import re
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
from sqlalchemy import URL, Connection, Table, exc, make_url
from sqlalchemy.dialects import postgresql as postgresql_dialect
from sqlalchemy.dialects import sqlite as sqlite_dialect

from service.history.sqlite import apart_from_checkpoints, off_the_event_loop, sqlite_engine
from service.settings import SettingsError
from service.store.errors import Unavailable

log = logging.getLogger(__name__)
T = TypeVar("T")

CONNECTIONS = 4
_QUEUE_SECONDS = 3
_LOG_SECONDS = 30
_FORMS = "postgresql://user:password@host/name or sqlite:///path (four slashes for an absolute path)"

Mode = Literal["read", "snapshot", "write"]
_ISOLATION = {"read": "AUTOCOMMIT", "snapshot": "REPEATABLE READ", "write": "READ COMMITTED"}
_SEVERAL_HOSTS = re.compile(r"(postgres[\w+]*://(?:[^@]*@)?)([^@/?]*,[^@/?]*)((?:/[^@?]*)?(?:\?.*)?)")


class DatabaseDown(Unavailable):
    def __init__(self, reason: str) -> None:
        super().__init__("The database is not answering.")
        self.reason = reason
        """In the database's own words, on one line."""


class Rejected(DatabaseDown):
    """It is working, but will not take these rows."""


class Database:
    """Nothing is connected until it is first used. A `patient` one, for a command, sets no time limit."""

    def __init__(self, url: str, patient: bool = False) -> None:
        self.url = _parse(url)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self._patient = patient
        self._log_after = math.inf if patient else 0.0  # A command says why itself.
        options: dict[str, Any] = {
            "pool_size": CONNECTIONS,
            "max_overflow": 0,
            "pool_timeout": _QUEUE_SECONDS,
            "hide_parameters": True,  # They hold hands and seeds.
            "json_serializer": lambda value: msgspec.json.encode(value).decode(),
            "json_deserializer": _decoded,
        }
        if self.file:
            self._engine = sqlite_engine(self.file, patient, **options)
        else:
            from service.history.postgresql import postgresql_engine

            self._engine = postgresql_engine(self.url, patient, **options)

    @property
    def place(self) -> str:
        """Its file, or its URL with nothing secret in it."""
        if self.file:
            return str(self.file)
        if "," in (hosts := self.url.query.get("host", "")):
            return f"postgresql://{hosts}/{self.url.database or ''}"
        return URL.create(
            "postgresql", host=self.url.host, port=self.url.port, database=self.url.database
        ).render_as_string()

    def read(self, work: Callable[[Connection], T]) -> T:
        return self._run(work, "read")

    def snapshot(self, work: Callable[[Connection], T]) -> T:
        """Reads that all see the same moment."""
        return self._run(work, "snapshot")

    def write(self, work: Callable[[Connection], T]) -> T:
        """In one transaction, which is on disk when this returns. It may be begun twice."""
        return self._run(work, "write")

    @contextmanager
    def transaction(self, mode: Mode) -> Iterator[Connection]:
        """For a command's long work. A `snapshot` sees the database as it was at its first read."""
        with self._failing(), self._engine.connect() as db, self._begun(db, mode):
            yield db

    def close(self) -> None:
        self._engine.dispose()

    def reason_for(self, error: Exception) -> str:
        """On one line, with no password and none of the rows."""
        if isinstance(error, exc.TimeoutError):
            return "all its connections are in use"
        cause = getattr(error, "orig", error)
        quotes_rows = isinstance(error, exc.IntegrityError | exc.DataError)
        words = str(cause).partition("\nDETAIL:" if quotes_rows else "\nHINT:")[0].partition("\nCONTEXT:")[0]
        reason = " ".join((words if isinstance(error, exc.DBAPIError | OSError) else repr(cause)).split())
        return (reason.replace(self.url.password, "[hidden]") if self.url.password else reason)[:300]

    def _run(self, work: Callable[[Connection], T], mode: Mode) -> T:
        def whole() -> T:
            with self._begun(db, mode):
                return work(db)

        with self._failing():
            began = time.monotonic()
            try:
                with self._engine.connect() as db:
                    return off_the_event_loop(whole) if self.file else whole()
            except exc.DBAPIError as error:
                # A connection that died while idle fails at once, and the pool then drops all of its age.
                if not error.connection_invalidated or time.monotonic() - began > 0.5:
                    raise
            with self._engine.connect() as db:
                return whole()

    @contextmanager
    def _begun(self, db: Connection, mode: Mode) -> Iterator[None]:
        with ExitStack() as stack:
            stack.callback(db.rollback)
            if not self.file:
                from service.history.postgresql import write_settings

                db.execution_options(isolation_level=_ISOLATION[mode])
                if mode == "write":
                    db.exec_driver_sql(write_settings(self._patient))
            elif mode == "snapshot":
                db.exec_driver_sql("BEGIN")
            elif mode == "write":
                db.exec_driver_sql("BEGIN IMMEDIATE")
                stack.enter_context(apart_from_checkpoints(self.file, self._patient))
            yield
            db.commit()

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except (exc.DBAPIError, exc.TimeoutError, TimeoutError) as error:
            reason = self.reason_for(error)
            if time.monotonic() > self._log_after:
                self._log_after = time.monotonic() + _LOG_SECONDS
                log.warning("The database failed: %s", reason)
            answered = isinstance(error, exc.DatabaseError) and not error.connection_invalidated
            too_large = str(getattr(getattr(error, "orig", None), "sqlstate", "")).startswith("54")
            rejected = answered and (too_large or not isinstance(error, exc.OperationalError))
            raise (Rejected if rejected else DatabaseDown)(reason) from None


def upsert(db: Connection, table: Table) -> postgresql_dialect.Insert | sqlite_dialect.Insert:
    """An INSERT that can be told what to do on a conflict."""
    return sqlite_dialect.insert(table) if db.dialect.name == "sqlite" else postgresql_dialect.insert(table)


def _decoded(text: str | bytes) -> Any:
    """None for what is damaged, so that its reader can name the row."""
    try:
        return msgspec.json.decode(text)
    except ValueError:
        return None


def _parse(text: str) -> URL:
    try:
        if several := _SEVERAL_HOSTS.fullmatch(text):
            from service.history.postgresql import hosts_in

            return make_url(several[1] + several[3]).update_query_dict(hosts_in(several[2]))
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        url = None
    # An @ in a password would put the rest of it in the host's name, and so in messages.
    if url and url.get_backend_name() in ("postgresql", "postgres") and "@" not in (url.host or ""):
        return url
    if (
        url
        and url.get_backend_name() == "sqlite"
        and url.database not in (None, "", ":memory:")
        and not url.host
    ):
        return url
    raise SettingsError(f"TRICKLOG_DATABASE_URL: expected {_FORMS}. Write an @ in a password as %40.")
