"""The tables of challenges that migrations make."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Integer,
    LargeBinary,
    String,
    Table,
    UniqueConstraint,
)

from service.history.tables import Id, metadata

challenges = Table(
    "challenges",
    metadata,
    Column("id", Id, primary_key=True),
    Column("variant", String, nullable=False),
    Column("options", JSON, nullable=False),
    Column("boards", Integer, nullable=False),
    Column("level", String, nullable=False),
    Column("daily", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("closes_at", BigInteger, nullable=False),
    Column("seed", String, nullable=False),
    Column("secret", String, nullable=False),
    Column("players", BigInteger, nullable=False),
    Column("once", String),
    Column("fingerprint", String),
    UniqueConstraint("once", name="challenges_once"),
)

player_challenges = Table(
    "player_challenges",
    metadata,
    Column("player_id", Id, primary_key=True),
    Column("created_at", BigInteger, primary_key=True),
    Column("challenge_id", Id, primary_key=True),
    Column("entered", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

deleted_entrants = Table(
    "deleted_entrants",
    metadata,
    Column("challenge_id", Id, primary_key=True),
    Column("player_id", Id, primary_key=True),
    sqlite_with_rowid=False,
)

standings = Table(
    "standings",
    metadata,
    Column("challenge_id", Id, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("final", Boolean, nullable=False),
)

standings_parts = Table(
    "standings_parts",
    metadata,
    Column("challenge_id", Id, primary_key=True),
    Column("part", String, primary_key=True),
    Column("places", LargeBinary, nullable=False),
)
