"""The core's tables, which migrations make. Times are milliseconds since 1970."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    UniqueConstraint,
)

metadata = MetaData()

# Ids sort by their bytes, as they do in Redis, whatever the database's locale.
Id = String().with_variant(String(collation="C"), "postgresql")

feed = Table(
    "feed",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # There is one row, and its id is 1.
    Column("database_id", String, nullable=False),
    Column("adopted", Boolean, nullable=False),
    Column("epoch", String, nullable=False),
    Column("last_number", BigInteger, nullable=False),
)

results = Table(
    "results",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
    Column("game_id", Id, nullable=False),
    Column("commit_id", String, nullable=False),
    Column("voided", Boolean, nullable=False),
    Column("variant", String, nullable=False),
    Column("status", String, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("result", JSON, nullable=False),
    UniqueConstraint("game_id", "commit_id", "voided", name="results_once"),
)

games = Table(
    "games",
    metadata,
    Column("game_id", Id, primary_key=True),
    Column("commit_id", String, nullable=False),
    Column("version", Integer, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("log", LargeBinary, nullable=False),
    Index("games_by_end", "ended_at"),
)

player_games = Table(
    "player_games",
    metadata,
    Column("player_id", Id, primary_key=True),
    Column("created_at", BigInteger, primary_key=True),
    Column("game_id", Id, primary_key=True),
    Column("variant", String, nullable=False),
    Column("status", String, nullable=False),
    Index("player_games_by_game", "game_id"),
    Index("player_games_by_variant", "player_id", "variant", "created_at", "game_id"),
    sqlite_with_rowid=False,
)

idempotency_keys = Table(
    "idempotency_keys",
    metadata,
    Column("game_id", Id, primary_key=True),
    Column("expires_at", BigInteger, nullable=False),
    Column("records", LargeBinary, nullable=False),
    Index("idempotency_keys_by_expiry", "expires_at"),
)

analyses = Table(
    "analyses",
    metadata,
    Column("game_id", Id, primary_key=True),
    Column("analysis", LargeBinary, nullable=False),
)

projections = Table(
    "projections",
    metadata,
    Column("name", String, primary_key=True),
    Column("position", BigInteger, nullable=False),
)
