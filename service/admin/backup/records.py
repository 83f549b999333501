"""The core's lines of a backup, which every later release must read."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from domain.competition.results import Result
from service.store.admin.bulk import is_time
from service.store.games.codec import Entry, from_row, is_commit, to_row

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{24}\Z")]
Word = Annotated[str, Meta(pattern=r"\A\S+\Z")]
Time = Annotated[int, Meta(ge=0, le=2**53)]


class BackupError(Exception):
    """Its message names the cause and, where there is one, the cure."""


class Header(Struct, omit_defaults=True):
    """The first line. Older backups have only its first two fields."""

    format: str
    taken_at: str = ""
    store: Id | None = None
    database: Id | None = None
    deleted_players: Annotated[int, Meta(ge=0, le=2**53)] = 0
    deleted_games_until: Time = 0
    """The end of the latest game that had expired from Redis."""
    first_issuer: str | None = None
    revision: int = 0
    """The store's revision in the release that took it."""


class Record(Struct, tag_field="kind", forbid_unknown_fields=True, omit_defaults=True):
    """A line. Its tag and its fields never change."""


class GameRecord(Record, tag="game"):
    id: Id
    events: Annotated[list[list[Any]], Meta(min_length=1)]
    """Each is `[commit, at, type, field, ...]`."""
    keys: bytes = b""
    """The idempotency records that are kept with the game, packed."""
    analysis: bytes = b""

    @classmethod
    def of(cls, game_id: str, entries: Sequence[Entry], keys: bytes, analysis: bytes) -> "GameRecord":
        return cls(
            game_id, [[entry.commit, entry.at, *to_row(entry.event)] for entry in entries], keys, analysis
        )

    def entries(self) -> list[Entry]:
        if not all(is_time(at) and is_commit(commit) for commit, at, *_ in self.events):
            raise ValueError("An event begins with its commit id and its time.")
        return [
            Entry(seq, at, from_row(row), commit) for seq, (commit, at, *row) in enumerate(self.events, 1)
        ]


class TokenRecord(Struct, forbid_unknown_fields=True, omit_defaults=True):
    id: Word
    digest: Word
    created_at: Time
    scope: Annotated[str, Meta(pattern=r"\A[a-z]+( [a-z]+)*\Z")] | None = None
    expires_at: Annotated[int, Meta(ge=1, le=2**53)] | None = None


class PlayerRecord(Record, tag="player"):
    id: Id
    name: str
    bot: bool
    external: Id | None
    tokens: list[TokenRecord]
    metadata: dict[str, str] = field(default_factory=dict)
    banned_until: Time | None = None
    ban_reason: str = ""
    created_at: Annotated[int, Meta(ge=0, lt=10**13)] | None = None
    note: str = ""


class FormerPlayersRecord(Record, tag="former_players"):
    external: Id
    deleted_at: dict[Id, Time]


class RetryRecord(Record, tag="retry"):
    id: Id
    game_id: Id
    record: str
    expires_at: Time


class ResultRecord(Record, tag="result"):
    number: Annotated[int, Meta(ge=1, le=2**53)]
    game_id: Id
    commit_id: Word
    voided: bool
    result: Result


class ArchivedRecord(Record, tag="archived"):
    game_id: Id
    commit_id: Word
    version: int
    ended_at: Time
    log: bytes


class KeysRecord(Record, tag="keys"):
    """The idempotency records of an archived game."""

    game_id: Id
    expires_at: Time
    records: bytes


class AnalysisRecord(Record, tag="analysis"):
    game_id: Id
    analysis: bytes


class End(Record, tag="end"):
    sha256: str
