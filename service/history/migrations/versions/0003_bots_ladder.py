"""Two leaderboards for each variant. Only Redis knows who is a bot, so every row has yet to be placed."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, String

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("leaderboard", Column("bot", Boolean))
    op.drop_index("leaderboard_by_rating")
    op.create_index("leaderboard_by_rating", "leaderboard", ["variant", "bot", "rating", "player_id"])
    op.drop_table("leaderboard_counts")
    op.create_table(
        "leaderboard_counts",
        Column("variant", String, primary_key=True),
        Column("bot", Boolean, primary_key=True),
        Column("rating", Integer, primary_key=True),
        Column("players", Integer, nullable=False),
        sqlite_with_rowid=False,
    )
