"""At start-up: see that the database is this store's own, and make or migrate its tables."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, insert, inspect, select, update

from service.history.database import Database, DatabaseDown
from service.history.projections import lay_out
from service.history.sqlite import create_file, use_write_ahead_log
from service.history.tables import feed
from service.settings import SettingsError
from service.store.games.handover import Handover

VERSION_TABLE = "tricklog_schema"
_MIGRATION_LOCK = 0x747269636B6C6F67  # "tricklog", for an advisory lock.
_CURE = (
    "Set TRICKLOG_DATABASE_URL as it was when the store last ran (unset, for a data folder's own file). "
    "If that database is lost, restore a backup into a new store."
)


def prepare(database: Database, handover: Handover, to_write: bool) -> bool:
    """Any number of processes may do this at once. Raises `SettingsError`, having changed nothing.

    Returns whether the database belongs to some store already. Unless it is `to_write` games to, one that
    cannot hold every text will do, so that its games can be rescued.
    """
    with _explained(database):
        if database.file:
            _prepare_file(database, database.file, handover)
        with database.transaction("write") as db:
            if not database.file:
                _prepare_postgresql(db, database, bool(handover.database_id()), to_write)
            taken = _migrate(db, database, handover)
        if database.file:
            with database.transaction("read") as db:
                use_write_ahead_log(db.connection.dbapi_connection)
        return taken


def adopt(database: Database, handover: Handover, taken: bool) -> None:
    """Make a prepared database this store's own, unless it was `taken` by another."""
    if taken and not handover.database_id():
        raise SettingsError(
            f"The database {database.place} belongs to another store, or Redis has lost its data. "
            "Check REDIS_URL. If Redis was lost, `tricklog restore` joins a backup to this database."
        )
    with _explained(database):
        database_id = database.read(lambda db: db.execute(select(feed.c.database_id)).scalar_one())
        # In this order, a start that is killed part-way leaves a database that the next start takes up.
        if handover.database_id() is None:
            handover.adopt(database_id)
        if handover.database_id() != database_id:
            raise SettingsError(f"This store has just been given another database than {database.place}.")
        handover.spread(database_id)
        database.write(lambda db: db.execute(update(feed).where(~feed.c.adopted).values(adopted=True)))


@contextmanager
def _explained(database: Database) -> Iterator[None]:
    try:
        yield
    except DatabaseDown as error:
        raise SettingsError(f"Cannot use the database {database.place}: {error.reason}") from None


def _prepare_postgresql(db: Connection, database: Database, in_use: bool, to_write: bool) -> None:
    db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    encoding, first = db.exec_driver_sql("SELECT getdatabaseencoding(), current_schema()").one()
    if encoding != "UTF8" and (to_write or not in_use):
        raise SettingsError(
            f"The database {database.place} is encoded in {encoding}, which cannot hold every text. Make one "
            "with `createdb --encoding UTF8 --template template0`, and move any games by backup and restore."
        )
    # The other schemas of the search path are other programs', unless ours was made before the first was.
    if first and (not in_use or inspect(db).has_table(VERSION_TABLE, first)):
        db.exec_driver_sql("SELECT set_config('search_path', quote_ident(current_schema()), true)")


def _prepare_file(database: Database, file: Path, handover: Handover) -> None:
    if handover.database_id() and not file.exists():
        raise SettingsError(f"This store's database was not found: {database.place} is missing. {_CURE}")
    try:
        create_file(file)
    except OSError as error:
        raise SettingsError(f"Cannot make the database {database.place}: {error.strerror}.") from None


def _migrate(db: Connection, database: Database, handover: Handover) -> bool:
    config = Config(attributes={"connection": db, "version_table": VERSION_TABLE})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    revision = MigrationContext.configure(db, opts={"version_table": VERSION_TABLE}).get_current_revision()
    if revision is None and inspect(db).get_table_names():
        raise SettingsError(
            f"The database {database.place} holds another program's tables. "
            "Give tricklog an empty database or schema."
        )
    if revision and revision not in {
        script.revision for script in ScriptDirectory.from_config(config).walk_revisions()
    }:
        raise SettingsError(f"The database {database.place} is from a newer tricklog. Upgrade this one.")
    database_id, adopted = (
        db.execute(select(feed.c.database_id, feed.c.adopted)).one() if revision else (None, False)
    )
    expected = handover.database_id()
    if expected and expected != database_id:
        if database_id and is_same_history(expected, database_id):
            raise SettingsError(
                f"A restore has joined the database {database.place} to another Redis. Set REDIS_URL to that."
            )
        found = "another store's" if revision else "empty"
        raise SettingsError(f"This store's database was not found: {database.place} is {found}. {_CURE}")
    command.upgrade(config, "head")
    lay_out(db)
    if database_id is None:
        database_id = secrets.token_hex(12)
        db.execute(
            insert(feed).values(
                id=1, database_id=database_id, adopted=False, epoch=new_epoch(), last_number=0
            )
        )
    return bool(adopted)


def is_same_history(one_id: str, other_id: str) -> bool:
    """A database keeps the first half of its id when it is joined to a new Redis."""
    return one_id[:12] == other_id[:12]


def next_id(database_id: str) -> str:
    return database_id[:12] + secrets.token_hex(6)


def new_epoch() -> str:
    return secrets.token_hex(8)
