"""One row for each seat of each entry in the feed, so that SQL needs no JSON to ask who played what."""

from collections.abc import Sequence

from sqlalchemy import BigInteger, Column, Connection, Double, Index, Integer, MetaData, String, Table, insert

from service.history.feed import FeedEntry
from service.history.projection import Projection
from service.history.tables import Id

result_seats = Table(
    "result_seats",
    MetaData(),
    Column("number", BigInteger, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("side", Integer, nullable=False),
    Column("player_id", Id),
    Column("level", String),
    Column("outcome", String, nullable=False),
    Column("lead", Double, nullable=False),
    Index("result_seats_by_player", "player_id", "number"),
    sqlite_with_rowid=False,
)


def list_seats(db: Connection, entries: Sequence[FeedEntry]) -> None:
    rows = [vars(seat) | {"number": entry.number} for entry in entries for seat in entry.result.seats]
    db.execute(insert(result_seats), rows)


PROJECTION = Projection("result_seats", [result_seats], list_seats)
