"""The tables of tournaments, which migrations make."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    String,
    Table,
    UniqueConstraint,
)

from service.history.tables import Id, metadata

tournaments = Table(
    "tournaments",
    metadata,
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
    Index("tournaments_by_organiser", "organiser_id", "created_at", "id"),
    Index("tournaments_by_visibility", "visibility", "created_at", "id"),
    Index("tournaments_by_due", "due_at"),
)

# `rank` is null for one who is left out of the standings.
entries = Table(
    "tournament_entries",
    metadata,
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
    Index("tournament_entries_by_player", "player_id"),
    Index("tournament_entries_by_partner", "partner_id"),
    Index("tournament_entries_by_time", "tournament_id", "entered_at", "player_id"),
    Index("tournament_entries_by_rank", "tournament_id", "rank", "player_id"),
)

rounds = Table(
    "tournament_rounds",
    metadata,
    Column("tournament_id", Id, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("started_at", BigInteger, nullable=False),
    Column("tables", Integer, nullable=False),
    Column("seed", String),
    Column("once", String),
    Column("fingerprint", String),
)

# Its key is what holds each player to one table. Like a game's log, it keeps the ids of deleted players.
seats = Table(
    "tournament_seats",
    metadata,
    Column("tournament_id", Id, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("player_id", Id, primary_key=True),
    Column("table_number", Integer, nullable=False),
    Column("seat", Integer, nullable=False),
    sqlite_with_rowid=False,
)
