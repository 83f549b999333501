"""The challenges' lines of a backup. Standings are left out, and worked out again."""

from typing import Annotated

from msgspec import Meta
from sqlalchemy import Connection, delete

from domain.competition.challenges import MAX_BOARDS
from domain.events import Options
from service.admin.backup.parts import SavedTable
from service.admin.backup.records import Id, Record, Time, Word
from service.features.challenges.tables import challenges, player_challenges


class ChallengeRecord(Record, tag="challenge"):
    id: Id
    variant: Word
    options: Options
    boards: Annotated[int, Meta(ge=1, le=MAX_BOARDS)]
    level: Word
    daily: bool
    created_at: Time
    closes_at: Time
    seed: Word
    secret: Word
    players: Annotated[int, Meta(ge=0, le=2**53)]
    once: Word | None
    fingerprint: Word | None


class ListedChallengeRecord(Record, tag="listed_challenge"):
    """A challenge in the list of one who made or entered it."""

    player_id: Word
    created_at: Time
    challenge_id: Id
    entered: bool


def _make_way(db: Connection, record: ChallengeRecord) -> None:
    """A server that ran on the empty store may have made daily challenges of its own."""
    if record.daily:
        db.execute(delete(challenges).where(challenges.c.once == record.once, challenges.c.id != record.id))


TABLES = [
    SavedTable("Challenges", challenges, ChallengeRecord, "challenge", "id", lasts=True, make_way=_make_way),
    SavedTable("Their players", player_challenges, ListedChallengeRecord, "player", "player_id"),
]
