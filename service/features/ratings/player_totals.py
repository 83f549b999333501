"""Each player's totals in each variant. Practice games, boards and games with no outcome do not count.

Nor do duplicate tables: a total that grew would tell those who are still playing what the cards had made.
"""

from collections.abc import Sequence

from sqlalchemy import BigInteger, Column, Connection, MetaData, String, Table

from domain.variants.declaration import TALLIES
from service.history.bulk import add
from service.history.feed import FeedEntry
from service.history.projection import Projection
from service.history.tables import Id

player_totals = Table(
    "player_totals",
    MetaData(),
    Column("player_id", Id, primary_key=True),
    Column("variant", String, primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in TALLIES),
    sqlite_with_rowid=False,
)

player_counts = Table(
    "player_counts",
    MetaData(),
    Column("player_id", Id, primary_key=True),
    Column("variant", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("total", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)


def add_up(db: Connection, entries: Sequence[FeedEntry]) -> None:
    totals, counts = [], []
    for entry in entries:
        result = entry.result
        if result.practice or result.challenge_id or result.duplicate:
            continue
        for seat in result.seats:
            if seat.player_id and seat.outcome != "none":
                whose = {"player_id": seat.player_id, "variant": result.variant}
                amounts = {"games": 1, seat.outcome: 1, "deals": result.deals}
                totals.append(whose | {name: entry.sign * amounts.get(name, 0) for name in TALLIES})
                counts += [whose | {"name": k, "total": entry.sign * n} for k, n in seat.counts.items() if n]
    add(db, player_totals, totals)
    add(db, player_counts, counts)


PROJECTION = Projection("player_totals", [player_totals, player_counts], add_up)
