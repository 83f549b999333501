"""What a backup holds: the core's own lines, and what each feature declares of its tables and keys."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Table

from service.admin.backup import records
from service.admin.backup.records import Record
from service.app.services import Services
from service.feature import Feature
from service.history import tables


@dataclass(frozen=True)
class SavedTable:
    """Each row is a line, with the columns that the record has as fields."""

    stage: str
    """For the progress bar."""
    table: Table
    record: type[Record]
    noun: str
    """In a message, it is followed by the row's id."""
    id_column: str
    lasts: bool = False
    """No row is ever deleted, so a store that lacks one has lost it."""
    make_way: Callable[[Connection, Any], None] | None = None
    """Given each record before it is restored."""


@dataclass(frozen=True)
class Saving:
    """The backup that is being taken."""

    version_of: Callable[[str], int]
    """Up to which it holds a game."""
    about: Callable[[str], AbstractContextManager[None]]
    """Around the reading of one thing. If that is `Unreadable`, it is named, and the backup is incomplete."""


@dataclass(frozen=True)
class SavedKeys:
    """Something in Redis."""

    record: type[Record]
    save: Callable[[Services, Saving], Iterator[Record]]
    restore: Callable[[Services, Any], None]
    """Given each record, perhaps twice."""


_TABLES = (
    SavedTable("Results", tables.results, records.ResultRecord, "game", "game_id"),
    SavedTable("Archived games", tables.games, records.ArchivedRecord, "game", "game_id"),
    SavedTable("Their retry records", tables.idempotency_keys, records.KeysRecord, "game", "game_id"),
    SavedTable("Their analyses", tables.analyses, records.AnalysisRecord, "game", "game_id"),
)
_IN_REDIS = (records.GameRecord, records.PlayerRecord, records.FormerPlayersRecord, records.RetryRecord)


def saved_tables(features: Sequence[Feature]) -> list[SavedTable]:
    return [*_TABLES, *(saved for feature in features for saved in feature.saved_tables)]


def saved_keys(features: Sequence[Feature]) -> list[SavedKeys]:
    return [saved for feature in features for saved in feature.saved_keys]


def kinds_of_line(features: Sequence[Feature]) -> list[type[Record]]:
    declared = [saved.record for saved in saved_tables(features)] + [s.record for s in saved_keys(features)]
    return [*_IN_REDIS, *declared, records.End]
