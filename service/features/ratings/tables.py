"""The tables of the projections `ratings` and `seasons`, and the leaderboards', which migrations make."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, MetaData, String, Table

from service.history.tables import Id, metadata

ratings = Table(
    "ratings",
    MetaData(),
    Column("player_id", Id, primary_key=True),
    Column("variant", String, primary_key=True),
    Column("rating", Integer, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("rated_games", Integer, nullable=False),
    Column("played_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

rating_changes = Table(
    "rating_changes",
    MetaData(),
    Column("player_id", Id, primary_key=True),
    Column("variant", String, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("game_id", Id, nullable=False),
    Column("commit_id", String, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("rating_before", Integer, nullable=False),
    Column("rating_after", Integer, nullable=False),
    Column("sigma_change", Double, nullable=False),
    # `rating_after`, until this game is voided.
    Column("rating", Integer),
    Index("rating_changes_by_game", "game_id"),
    sqlite_with_rowid=False,
)

season_totals = Table(
    "season_totals",
    MetaData(),
    Column("player_id", Id, primary_key=True),
    Column("variant", Id, primary_key=True),
    Column("room", Id, primary_key=True),  # Empty for all games, in a room or not.
    Column("period", Id, primary_key=True),
    Column("first_day", Id, primary_key=True),
    Column("ladder", Id, nullable=False),
    Column("won", Integer, nullable=False),
    Column("games", Integer, nullable=False),
    Index("season_totals_by_wins", "variant", "room", "period", "first_day", "ladder", "won", "player_id"),
    sqlite_with_rowid=False,
)

season_counts = Table(
    "season_counts",
    MetaData(),
    *(Column(name, Id, primary_key=True) for name in ("variant", "room", "period", "first_day", "ladder")),
    Column("won", Integer, primary_key=True),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)

season_players = Table(
    "season_players",
    MetaData(),
    Column("player_id", Id, primary_key=True),
    Column("ladder", Id, nullable=False),
    Index("season_players_by_ladder", "ladder"),
    sqlite_with_rowid=False,
)

season_zone = Table("season_zone", MetaData(), Column("name", String, primary_key=True))

leaderboard = Table(
    "leaderboard",
    metadata,
    Column("player_id", Id, primary_key=True),
    Column("variant", String, primary_key=True),
    Column("rating", Integer, nullable=False),
    Column("rated_games", Integer, nullable=False),
    Column("played_at", BigInteger, nullable=False),
    # Null until Redis has been asked. Such a row is on neither board, and is not counted.
    Column("bot", Boolean),
    Index("leaderboard_by_rating", "variant", "bot", "rating", "player_id"),
    Index("leaderboard_by_time", "variant", "played_at"),
    sqlite_with_rowid=False,
)

leaderboard_counts = Table(
    "leaderboard_counts",
    metadata,
    Column("variant", String, primary_key=True),
    Column("bot", Boolean, primary_key=True),
    Column("rating", Integer, primary_key=True),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)

leaderboard_exclusions = Table(
    "leaderboard_exclusions",
    metadata,
    Column("player_id", Id, primary_key=True),
    Column("until", BigInteger, nullable=False),
    Index("leaderboard_exclusions_by_end", "until"),
    sqlite_with_rowid=False,
)
