"""Players' reports."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, String

revision = "0005"
down_revision = "0004"

Id = String().with_variant(String(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "reports",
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
    )
    op.create_index("reports_by_time", "reports", ["created_at", "id"])
    op.create_index("reports_by_status", "reports", ["status", "created_at", "id"])
    op.create_index("reports_by_player", "reports", ["player_id", "created_at", "id"])
    op.create_index("reports_by_reporter", "reports", ["reporter_id", "created_at", "id"])
    op.create_index("reports_by_announced", "reports", ["announced"])
