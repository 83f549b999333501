"""The ended games of challenges' boards, less those that were voided. Standings are worked out from these."""

from collections.abc import Sequence

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    delete,
    insert,
)

from domain.competition.challenges import is_played_out
from service.features.challenges.board_ids import board_of
from service.history.bulk import add
from service.history.database import upsert
from service.history.feed import FeedEntry
from service.history.projection import Projection
from service.history.tables import Id

_metadata = MetaData()

board_results = Table(
    "board_results",
    _metadata,
    Column("challenge_id", Id, primary_key=True),
    Column("game_id", Id, primary_key=True),
    Column("board", Integer, nullable=False),
    Column("player_id", Id, nullable=False),
    Column("lead", Double, nullable=False),
    Column("played_out", Boolean, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Index("board_results_by_lead", "challenge_id", "board", "played_out", "lead", "game_id"),
    Index("board_results_by_end", "challenge_id", "ended_at"),
    sqlite_with_rowid=False,
)

# How many of a board's games were played out with each lead.
board_leads = Table(
    "board_leads",
    _metadata,
    Column("challenge_id", Id, primary_key=True),
    Column("board", Integer, primary_key=True),
    Column("lead", Double, primary_key=True),
    Column("games", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# Each challenge's latest entry in the feed, by which its standings are known to be out of date.
challenge_changes = Table(
    "challenge_changes",
    _metadata,
    Column("challenge_id", Id, primary_key=True),
    Column("number", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)


def list_boards(db: Connection, entries: Sequence[FeedEntry]) -> None:
    entries = [entry for entry in entries if entry.result.challenge_id]
    if not entries:
        return
    for void in (entry for entry in entries if entry.voided):
        key = (
            board_results.c.challenge_id == void.result.challenge_id,
            board_results.c.game_id == void.game_id,
        )
        db.execute(delete(board_results).where(*key))
    latest = {entry.game_id: entry for entry in entries}
    if standing := [_row(entry) for entry in latest.values() if not entry.voided]:
        db.execute(insert(board_results), standing)
    add(db, board_leads, [_row(e) | {"games": e.sign} for e in entries if is_played_out(e.result)])
    change = upsert(db, challenge_changes)
    newer = {"number": change.excluded.number, "ended_at": change.excluded.ended_at}
    changes = {entry.result.challenge_id: _row(entry) | {"number": entry.number} for entry in entries}
    db.execute(change.on_conflict_do_update(index_elements=["challenge_id"], set_=newer), [*changes.values()])


def _row(entry: FeedEntry) -> dict[str, object]:
    result, seat = entry.result, entry.result.seats[0]
    return {
        "challenge_id": result.challenge_id,
        "game_id": entry.game_id,
        "board": board_of(entry.game_id),
        "player_id": seat.player_id,
        "lead": float(seat.lead),
        "played_out": is_played_out(result),
        "ended_at": result.ended_at,
    }


PROJECTION = Projection("board_results", [board_results, board_leads, challenge_changes], list_boards)
