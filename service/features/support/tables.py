"""The table of reports, which a migration makes."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, String, Table

from service.history.tables import Id, metadata

reports = Table(
    "reports",
    metadata,
    Column("id", Id, primary_key=True),
    Column("game_id", Id, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("player_id", Id),
    Column("reporter_id", Id, nullable=False),
    Column("reason", String, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("reported_name", String),
    Column("status", String, nullable=False),
    Column("closed_at", BigInteger),
    Column("announced", Boolean, nullable=False),
    Index("reports_by_time", "created_at", "id"),
    Index("reports_by_status", "status", "created_at", "id"),
    Index("reports_by_player", "player_id", "created_at", "id"),
    Index("reports_by_reporter", "reporter_id", "created_at", "id"),
    Index("reports_by_announced", "announced"),
)
