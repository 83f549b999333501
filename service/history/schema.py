"""At start-up: see that the database is this store's own, and make or migrate its tables."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, insert, inspect, select

from service.history.database import Database, DatabaseDown
from service.history.history import History
from service.history.ownership import belongs_to, claim, is_same_history, owner
from service.history.projections import lay_out
from service.history.sqlite import create_file, use_write_ahead_log
from service.history.tables import feed
from service.settings import SettingsError
from service.store.games.handover import Handover

VERSION_TABLE = "tricklog_schema"
_MIGRATION_LOCK = 0x747269636B6C6F67  # "tricklog", for an advisory lock.
_CURE = (
    "Set TRICKLOG_DATABASE_URL as it was when the store last ran (unset, for a data folder's own file). "
    "If that database is lost, `tricklog backup` saves what Redis has, to restore into a new store."
)


def prepare(history: History, handover: Handover, to_write: bool, may_make: bool) -> bool:
    """Any number of processes may do this at once. Raises `SettingsError`, having changed nothing.

    Returns whether the database belongs to some store already. Unless it is `to_write` to, one that
    cannot hold every text will do, and so will one that another Redis has taken, for a rescue.
    """
    database = history.database
    with _explained(database):
        if database.file:
            _prepare_file(database, database.file, handover, may_make)
        with database.transaction("write") as db:
            if not database.file:
                _prepare_postgresql(db, database, bool(handover.database_id()), to_write)
            taken = _migrate(db, database, handover, to_write, may_make)
            lay_out(db, history.projections)
        if database.file:
            with database.transaction("read") as db:
                use_write_ahead_log(db.connection.dbapi_connection)
        return taken


def adopt(database: Database, handover: Handover, taken: bool) -> None:
    """Make a prepared database this store's own, unless it was `taken` by another."""
    if taken and not handover.database_id():
        raise SettingsError(
            f"The database {database.place} belongs to another store, or Redis has lost its data. "
            "Check REDIS_URL. If Redis was lost, `tricklog restore` joins a backup to this database; "
            "with no backup, export its games and begin with an empty one."
        )
    with _explained(database):
        database_id = database.read(owner)[0]
        # In this order, a start that is killed part-way leaves a database that the next start takes up.
        if handover.database_id() is None:
            handover.adopt(database_id)
        if not is_same_history(expected := handover.database_id() or "", database_id):
            raise SettingsError(f"This store has just been given another database than {database.place}.")
        handover.spread(expected)
        if belongs_to(expected, database_id):
            database.write(lambda db: claim(db, expected))


@contextmanager
def _explained(database: Database) -> Iterator[None]:
    try:
        yield
    except DatabaseDown as error:
        raise SettingsError(f"Cannot use the database {database.place}: {error.reason}") from None


def _prepare_postgresql(db: Connection, database: Database, in_use: bool, to_write: bool) -> None:
    db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    encoding, first = db.exec_driver_sql("SELECT getdatabaseencoding(), current_schema()").one()
    if encoding != "UTF8" and (to_write or not inspect(db).has_table(VERSION_TABLE)):
        raise SettingsError(
            f"The database {database.place} is encoded in {encoding}, which cannot hold every text. Make one "
            "with `createdb --encoding UTF8 --template template0`, and move any games by backup and restore."
        )
    if first is None:
        raise SettingsError(
            f"No schema in the search_path of the database {database.place} exists. Make one."
        )
    # The other schemas of the search path are other programs', unless ours was made before the first was.
    if not in_use or inspect(db).has_table(VERSION_TABLE, first):
        db.exec_driver_sql("SELECT set_config('search_path', quote_ident(current_schema()), true)")


def _prepare_file(database: Database, file: Path, handover: Handover, may_make: bool) -> None:
    if handover.database_id() and not file.exists():
        raise SettingsError(f"This store's database was not found: {database.place} is missing. {_CURE}")
    if not (may_make or file.exists()):
        raise SettingsError(f"There is no database at {database.place}. Check TRICKLOG_DATABASE_URL.")
    try:
        create_file(file)
    except OSError as error:
        raise SettingsError(f"Cannot make the database {database.place}: {error.strerror}.") from None


def _migrate(db: Connection, database: Database, handover: Handover, to_write: bool, may_make: bool) -> bool:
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
    is_taken = feed.c.adopted | (feed.c.last_number > 0)
    database_id, taken = db.execute(select(feed.c.database_id, is_taken)).one() if revision else ("", False)
    if not (taken or may_make):
        raise SettingsError(f"The database {database.place} is empty. Check TRICKLOG_DATABASE_URL.")
    expected = handover.database_id()
    if expected and not is_same_history(expected, database_id):
        found = "another store's" if revision else "empty"
        raise SettingsError(f"This store's database was not found: {database.place} is {found}. {_CURE}")
    if expected and to_write and not belongs_to(expected, database_id):
        raise SettingsError(
            f"A restore has joined the database {database.place} to another Redis. Set REDIS_URL to that. "
            "To go on with this one's games instead, back it up, and restore that into an empty Redis."
        )
    command.upgrade(config, "head")
    if not database_id:
        database_id = secrets.token_hex(12)
        db.execute(
            insert(feed).values(
                id=1, database_id=database_id, adopted=False, epoch=new_epoch(), last_number=0
            )
        )
    return bool(taken)


def new_epoch() -> str:
    return secrets.token_hex(8)
