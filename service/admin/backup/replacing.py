"""A backup takes the place of an earlier one only if the store still has all that the earlier one holds."""

import re
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from service.admin.backup.history import lost_from_database
from service.admin.backup.reader import Backup, open_backup
from service.admin.backup.records import BackupError, GameRecord, Header, PlayerRecord
from service.admin.overwriting import OR_REPLACE, holds_something
from service.admin.progress import Progress
from service.app.services import Services
from service.store.admin.bulk import Bulk
from service.store.damage import Unreadable, reading

_BATCH = 200


def make_way(path: Path, header: Header, services: Services, progress: Progress) -> Path | None:
    """For the backup with this header. Raises `BackupError` unless what is at `path` can go.

    A backup that names no store is moved aside, and its new name is returned.
    """
    if not holds_something(path):
        return None
    try:
        with open_backup(path, services.listed_features, progress) as earlier:
            if earlier.header.store is None:
                return _move_aside(path, earlier.header)
            if earlier.header.store != header.store:
                raise BackupError(f"{path} is a backup of another store, or this one has lost its data.")
            if lost := _lost_since(earlier, services):
                raise BackupError(f"{path} holds {lost}, which the store has lost since.")
    except BackupError as error:
        raise BackupError(f"{error} It was left as it is. {OR_REPLACE}") from None
    return None


def _move_aside(path: Path, header: Header) -> Path:
    stamp = "".join(re.findall(r"[0-9T]", header.taken_at))[:15]
    names = (path.with_stem(f"{path.stem}-{stamp}{f'-{n}' if n else ''}") for n in count())
    return path.rename(next(name for name in names if not name.exists()))


def _lost_since(earlier: Backup, services: Services) -> str | None:
    """A player or a game may be missing because it was deleted, which Redis has noted."""
    records, missing = earlier.records("Comparing"), 0
    deleted_players, deleted_games_until = Bulk(services.store).deletions()
    while batch := list(islice(records, _BATCH)):
        if lost := lost_from_database(services, batch):
            return lost
        player_ids = {record.id for record in batch if isinstance(record, PlayerRecord)}
        missing += len(player_ids - services.store.players.existing(player_ids))
        games = [r for r in batch if isinstance(r, GameRecord) and r.events[-1][1] > deleted_games_until]
        differing = [game.id for game in games if not _is_continued(game, services)]
        recorded = services.store.archive.recorded(differing)
        if lost := next((game_id for game_id in differing if game_id not in recorded), None):
            return f"events of game {lost}"
    return "players" if missing > max(deleted_players - earlier.header.deleted_players, 0) else None


def _is_continued(record: GameRecord, services: Services) -> bool:
    with suppress(Unreadable), reading():
        last = services.store.games.entries(record.id, len(record.events), len(record.events))
        return [entry.commit for entry in last] == record.events[-1][:1]
    return False
