"""Tournaments, with their entries, rounds and seats."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, String, UniqueConstraint

revision = "0004"
down_revision = "0003"

Id = String().with_variant(String(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "tournaments",
        Column("id", Id, primary_key=True),
        Column("organiser_id", Id),
        Column("created_at", BigInteger, nullable=False),
        Column("secret", String, nullable=False),
        Column("title", String, nullable=False),
        Column("variant", String, nullable=False),
        Column("options", JSON, nullable=False),
        Column("rounds", Integer, nullable=False),
        Column("duplicate", Boolean, nullable=False),
        Column("turn_seconds", Integer, nullable=False),
        Column("level", String, nullable=False),
        Column("visibility", String, nullable=False),
        Column("starts_at", BigInteger),
        Column("pause_seconds", Integer),
        Column("metadata", JSON, nullable=False),
        Column("status", String, nullable=False),
        Column("round", Integer, nullable=False),
        Column("in_play", Boolean, nullable=False),
        Column("scored", Integer, nullable=False),
        Column("players", Integer, nullable=False),
        Column("waiting_since", BigInteger, nullable=False),
        Column("version", BigInteger, nullable=False),
        Column("due_at", BigInteger),
        Column("rank_at", BigInteger),
        Column("announced", Integer, nullable=False),
        Column("once", String),
        Column("fingerprint", String),
        UniqueConstraint("once", name="tournaments_once"),
    )
    op.create_index("tournaments_by_organiser", "tournaments", ["organiser_id", "created_at", "id"])
    op.create_index("tournaments_by_visibility", "tournaments", ["visibility", "created_at", "id"])
    op.create_index("tournaments_by_due", "tournaments", ["due_at"])
    op.create_table(
        "tournament_entries",
        Column("tournament_id", Id, primary_key=True),
        Column("player_id", Id, primary_key=True),
        Column("entered_at", BigInteger, nullable=False),
        Column("status", String, nullable=False),
        Column("partner_id", Id),
        Column("has_played", Boolean, nullable=False),
        Column("rank", Integer),
        Column("percent", Double, nullable=False),
        Column("lead", Double, nullable=False),
        Column("once", String),
        Column("fingerprint", String),
    )
    op.create_index("tournament_entries_by_player", "tournament_entries", ["player_id"])
    op.create_index("tournament_entries_by_partner", "tournament_entries", ["partner_id"])
    op.create_index(
        "tournament_entries_by_time", "tournament_entries", ["tournament_id", "entered_at", "player_id"]
    )
    op.create_index(
        "tournament_entries_by_rank", "tournament_entries", ["tournament_id", "rank", "player_id"]
    )
    op.create_table(
        "tournament_rounds",
        Column("tournament_id", Id, primary_key=True),
        Column("round", Integer, primary_key=True),
        Column("started_at", BigInteger, nullable=False),
        Column("tables", Integer, nullable=False),
        Column("seed", String),
        Column("once", String),
        Column("fingerprint", String),
    )
    op.create_table(
        "tournament_seats",
        Column("tournament_id", Id, primary_key=True),
        Column("round", Integer, primary_key=True),
        Column("player_id", Id, primary_key=True),
        Column("table_number", Integer, nullable=False),
        Column("seat", Integer, nullable=False),
        sqlite_with_rowid=False,
    )
