"""An index for a player's games of one variant, and ratings that a void does not move."""

from alembic import op
from sqlalchemy import inspect

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_index(
        "player_games_by_variant", "player_games", ["player_id", "variant", "created_at", "game_id"]
    )
    # It is a projection's, so a new database has yet to make it. To rebuild it would hide ratings meanwhile.
    if inspect(op.get_bind()).has_table("rating_changes"):
        op.execute("UPDATE rating_changes SET rating = rating_after WHERE rating <> rating_after")
