"""The tournaments' lines of a backup."""

from typing import Annotated

from msgspec import Meta

from domain.competition.tournaments.entries import EntryStatus
from domain.competition.tournaments.tournament import MAX_ROUNDS
from domain.events import Options
from domain.terms import Status, Visibility
from service.admin.backup.parts import SavedTable
from service.admin.backup.records import Id, Record, Time, Word
from service.features.tournaments.tables import entries, rounds, seats, tournaments

Count = Annotated[int, Meta(ge=0, lt=2**31)]
RoundNumber = Annotated[int, Meta(ge=0, le=MAX_ROUNDS)]


class TournamentRecord(Record, tag="tournament"):
    id: Id
    organiser_id: Id | None
    created_at: Time
    secret: Word
    title: str
    variant: Word
    options: Options
    rounds: RoundNumber
    duplicate: bool
    turn_seconds: Count
    level: Word
    visibility: Visibility
    starts_at: Time | None
    pause_seconds: Count | None
    metadata: dict[str, str]
    status: Status
    round: RoundNumber
    in_play: bool
    scored: RoundNumber
    players: Count
    waiting_since: Time
    version: Time
    due_at: Time | None
    rank_at: Time | None
    announced: Count
    once: Word | None
    fingerprint: Word | None


class EntryRecord(Record, tag="tournament_entry"):
    tournament_id: Id
    player_id: Id
    entered_at: Time
    status: EntryStatus
    partner_id: Id | None
    has_played: bool
    rank: Count | None
    percent: float
    lead: float
    once: Word | None
    fingerprint: Word | None


class RoundRecord(Record, tag="tournament_round"):
    tournament_id: Id
    round: RoundNumber
    started_at: Time
    tables: Count
    seed: Word | None
    once: Word | None
    fingerprint: Word | None


class SeatRecord(Record, tag="tournament_seat"):
    tournament_id: Id
    round: RoundNumber
    player_id: Id
    table_number: Count
    seat: Count


# A restore puts in a tournament's own row last, so nobody finds it before it is whole.
TABLES = [
    SavedTable("Tournaments' entries", entries, EntryRecord, "tournament", "tournament_id"),
    SavedTable("Their rounds", rounds, RoundRecord, "tournament", "tournament_id"),
    SavedTable("Their seats", seats, SeatRecord, "tournament", "tournament_id"),
    SavedTable("Tournaments", tournaments, TournamentRecord, "tournament", "id", lasts=True),
]
