"""Each player's totals in each variant. Practice games, boards and games with no outcome do not count."""

from collections.abc import Sequence

from sqlalchemy import BigInteger, Column, Connection, MetaData, String, Table

from service.history.bulk import add
from service.history.feed import FeedEntry
from service.history.projection import Projection
from service.history.tables import Id

TOTALS = (
    *("games", "won", "lost", "forfeited", "deals"),
    *("contracts_bid", "contracts_made", "nils_bid", "nils_made", "bags"),
    *("penalty_points", "queens_taken", "moons"),
    "tricks_taken",
)

player_totals = Table(
    "player_totals",
    MetaData(),
    Column("player_id", Id, primary_key=True),
    Column("variant", String, primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in TOTALS),
    sqlite_with_rowid=False,
)


def add_up(db: Connection, entries: Sequence[FeedEntry]) -> None:
    rows = []
    for entry in entries:
        result = entry.result
        for seat in result.seats:
            if seat.player_id and seat.outcome != "none" and not (result.practice or result.challenge_id):
                amounts = {"games": 1, seat.outcome: 1, "deals": result.deals, **seat.counts}
                totals = {name: entry.sign * amounts.get(name, 0) for name in TOTALS}
                rows.append({"player_id": seat.player_id, "variant": result.variant, **totals})
    add(db, player_totals, rows)


PROJECTION = Projection("player_totals", [player_totals], add_up)
