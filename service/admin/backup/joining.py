"""Restoring beside a database that has outlived its Redis. Every result that it has is kept."""

from itertools import islice

from sqlalchemy import Connection, exists, select

from service.admin.backup.reader import Backup
from service.admin.backup.records import BackupError, GameRecord, PlayerRecord, ResultRecord
from service.history import feed
from service.history.history import History
from service.history.ownership import claim, is_in_use, is_same_history, next_id, owner
from service.history.result_seats import result_seats
from service.store.admin.bulk import Bulk
from service.store.store import Store

_BATCH = 200
_CURE = "Check TRICKLOG_DATABASE_URL, or restore into an empty database."


def join(store: Store, history: History, backup: Backup) -> None:
    """Raises `BackupError`, having changed nothing, unless the database is new or is the backup's own."""
    handover, database = store.handover, history.database
    (database_id, _), head = database.read(owner), history.head()
    has_lost_redis = handover.database_id() is None
    if not has_lost_redis and (head.number == 0 or Bulk(store).restoring()):
        return
    with database.transaction("read") as db:
        related = _has_in_common(db, backup)
    if not (related or is_same_history(backup.header.database or "", database_id)):
        raise BackupError(f"The database {database.place} belongs to another store than this backup. {_CURE}")
    if has_lost_redis:
        if is_in_use(database):
            raise BackupError(
                f"The database {database.place} is in use by a server with its own Redis. {_CURE}"
            )
        # A new id, so that if the old Redis comes back, its games cannot be recorded over these.
        database_id = next_id(database_id)
        database.write(lambda db: claim(db, database_id))
        handover.adopt(database_id)
        handover.spread(database_id)


def _has_in_common(db: Connection, backup: Backup) -> bool:
    """Whether any of the backup's games or players has a result. The feeds must agree where both go."""
    records, related = backup.records("Comparing"), False
    while batch := list(islice(records, _BATCH)):
        saved = {r.number: (r.game_id, r.commit_id, r.voided) for r in batch if isinstance(r, ResultRecord)}
        game_ids = [r.id for r in batch if isinstance(r, GameRecord)]
        player_ids = [r.id for r in batch if isinstance(r, PlayerRecord)]
        for entry in feed.numbered(db, saved):
            if saved[entry.number] != (entry.game_id, entry.commit_id, entry.voided):
                raise BackupError(f"The database and this backup differ at result {entry.number}. {_CURE}")
            related = True
        seated = select(exists().where(result_seats.c.player_id.in_(player_ids)))
        related = related or bool(feed.recorded(db, game_ids) or db.scalar(seated))
    return related
