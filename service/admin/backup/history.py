"""The database's part of a backup. Lists and projections are left out, and worked out again on restoring."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec
from sqlalchemy import Connection, exists, select, update

from service.admin.backup.joining import join
from service.admin.backup.parts import SavedTable, saved_tables
from service.admin.backup.reader import Backup
from service.admin.backup.records import ArchivedRecord, BackupError, Record, ResultRecord
from service.admin.progress import Progress
from service.app.services import Services
from service.history import archive, bulk, feed, tables
from service.history.feed import FeedEntry
from service.history.schema import new_epoch
from service.store.damage import Unreadable, reading
from service.store.games.repository import unpacked_game
from service.store.games.snapshots import StoredGame

_BATCH = 100


def history_records(
    services: Services, progress: Progress, damaged: Callable[[str], None]
) -> Iterator[Record]:
    """The database as it stood at one moment."""
    if not services.has_database:
        return
    with services.history.database.transaction("snapshot") as db:
        for saved in saved_tables(services.features):
            done, total = 0, bulk.size(db, saved.table)
            for rows in bulk.batches(db, saved.table):
                progress(saved.stage, done := done + len(rows), total)
                for row in rows:
                    fields = {name: getattr(row, name) for name in saved.record.__struct_fields__}
                    try:
                        yield msgspec.convert(fields, saved.record)
                    except msgspec.ValidationError:
                        about = f"{saved.noun.capitalize()} {fields[saved.id_column]}"
                        damaged(f"{about}: its row in {saved.table.name} cannot be read")


def accept(services: Services, backup: Backup) -> None:
    """Raises `BackupError` unless the database, or the lack of one, suits this backup."""
    if services.has_database:
        join(services.store, services.history, backup)
    elif backup.needs_database:
        raise BackupError(
            "This backup is of a store with a database, so it needs a database. Set TRICKLOG_DATABASE_URL."
        )


def restore_history(services: Services, backup: Backup, damaged: Callable[[str], None]) -> int:
    """The players have been restored. It can be done again. Returns how many later results there are."""
    if not services.has_database:
        return 0

    def begin(db: Connection) -> None:
        # A game that ends meanwhile must not take a number that is still to come.
        last = max(feed.lock(db), backup.last_number)
        db.execute(update(tables.feed).values(epoch=new_epoch(), last_number=last))

    history, parts = services.history, {saved.record: saved for saved in saved_tables(services.features)}
    history.database.write(begin)
    records = (record for record in backup.records("History") if type(record) in parts)
    while batch := list(islice(records, _BATCH)):
        games = list(_readable(batch, damaged))
        players = services.store.players.profiles({id_ for stored in games for id_ in stored.game.members})
        listings = [row for s in games for row in archive.listing_rows(s, s.game.listed_for & players.keys())]
        with history.database.transaction("write") as db:
            for record in batch:
                if make_way := parts[type(record)].make_way:
                    make_way(db, record)
            for kind, saved in parts.items():
                bulk.put_missing(db, saved.table, [_row(record) for record in batch if type(record) is kind])
            bulk.put_missing(db, tables.player_games, listings)
    while history.catch_up():
        pass
    return history.head().number - backup.last_number


def lost_from_database(services: Services, batch: Sequence[Record]) -> str | None:
    """What the first of these records holds that the database should have, and lacks."""
    lasting = {saved.record: saved for saved in saved_tables(services.listed_features) if saved.lasts}
    game_ids = {record.game_id for record in batch if isinstance(record, ResultRecord)}
    entries = services.history.entries_of(game_ids) if services.has_database and game_ids else []
    held = {(entry.game_id, entry.commit_id, entry.voided) for entry in entries}

    def has(saved: SavedTable, id_: str) -> bool:
        query = select(exists().where(saved.table.c[saved.id_column] == id_))
        return services.has_database and bool(services.history.database.read(lambda db: db.scalar(query)))

    for record in batch:
        if isinstance(record, ResultRecord) and (record.game_id, record.commit_id, record.voided) not in held:
            return f"the result of game {record.game_id}"
        if (saved := lasting.get(type(record))) and not has(saved, id_ := getattr(record, saved.id_column)):
            return f"the {saved.noun} {id_}"
    return None


def _row(record: Record) -> dict[str, Any]:
    fields = msgspec.structs.asdict(record)
    return feed.row_of(FeedEntry(**fields)) if isinstance(record, ResultRecord) else fields


def _readable(batch: Sequence[Record], damaged: Callable[[str], None]) -> Iterator[StoredGame]:
    for record in batch:
        if isinstance(record, ArchivedRecord):
            try:
                with reading():
                    stored = unpacked_game(record.game_id, record.log)
            except Unreadable:
                damaged(record.game_id)
            else:
                yield stored
