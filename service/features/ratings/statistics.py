"""Reading what the projections hold about players."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from operator import sub
from typing import Any

from sqlalchemy import Connection, Executable, and_, func, select

from domain.competition.ratings import RatingChange, Statistics
from domain.variants.declaration import TALLIES
from service.features.ratings.player_totals import player_counts, player_totals
from service.features.ratings.tables import rating_changes, ratings
from service.history.database import Database
from service.history.feed import FeedEntry
from service.history.projections import require_built

_totals, _change = player_totals.c, rating_changes.c
_STATISTICS = select(player_totals, ratings.c.rating, ratings.c.rated_games).outerjoin(
    ratings, and_(ratings.c.player_id == _totals.player_id, ratings.c.variant == _totals.variant)
)


class SqlStatistics:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_player(self, player_id: str) -> list[Statistics]:
        """One for each variant in which a game counts."""

        def read(db: Connection) -> list[Statistics]:
            require_built(db, "player_totals", "ratings")
            counts = db.execute(select(player_counts).where(player_counts.c.player_id == player_id)).all()
            return [
                Statistics(
                    row.variant,
                    row.rating,
                    row.rated_games or 0,
                    {name: getattr(row, name) for name in TALLIES},
                    {count.name: count.total for count in counts if count.variant == row.variant},
                )
                for row in db.execute(_STATISTICS.where(_totals.player_id == player_id, _totals.games > 0))
            ]

        return self._database.snapshot(read)

    def ratings_of(self, variant: str, player_ids: Collection[str]) -> dict[str, int]:
        """Of those who have one."""
        wanted = ratings.c.variant == variant, ratings.c.player_id.in_(list(player_ids))
        return dict(self._rows(select(ratings.c.player_id, ratings.c.rating).where(*wanted)))

    def rating_history(
        self, player_id: str, variant: str, before: int | None, limit: int
    ) -> Sequence[tuple[int, int, int]]:
        """Newest first: the number in the feed, the time and the rating.

        It is worked back from the present rating, so a void need not rewrite what came after its game.
        """
        theirs = _change.player_id == player_id, _change.variant == variant, _change.rating.is_not(None)
        points = _change.rating_after - _change.rating_before
        page = select(_change.number, _change.ended_at, points).where(*theirs)
        rating = select(ratings.c.rating).where(
            ratings.c.player_id == player_id, ratings.c.variant == variant
        )
        since = select(func.sum(points)).where(*theirs, _change.number >= (before or 0))
        if before is not None:
            page = page.where(_change.number < before)

        def read(db: Connection) -> list[tuple[int, int, int]]:
            require_built(db, "ratings")
            rows = db.execute(page.order_by(_change.number.desc()).limit(limit)).all()
            newest = (db.scalar(rating) or 0) - ((before and db.scalar(since)) or 0)
            levels = accumulate((row[2] for row in rows), sub, initial=newest)
            return [(number, at, level) for (number, at, _), level in zip(rows, levels, strict=False)]

        return self._database.snapshot(read)

    def changes_in(self, entries: Sequence[FeedEntry]) -> dict[int, dict[str, RatingChange]]:
        """By number and player. One that voids a game has the changes that it gives back."""
        found: dict[tuple[str, str], dict[str, RatingChange]] = {}
        if rated := {entry.game_id for entry in entries if entry.result.rated}:
            for row in self._rows(select(rating_changes).where(_change.game_id.in_(rated))):
                change = RatingChange(row.rating_before, row.rating_after)
                found.setdefault((row.game_id, row.commit_id), {})[row.player_id] = change
        return {entry.number: found.get((entry.game_id, entry.commit_id), {}) for entry in entries}

    def _rows(self, query: Executable) -> Sequence[Any]:
        return self._database.read(lambda db: db.execute(query).all())
