"""The leaderboards: the ratings that are listed, and how many players hold each.

They depend on the time and on bans, so they are no projection, but are kept in step with `ratings`. A rank
adds up the counts of the higher ratings, of which there are some hundreds however many players there are.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, TypeVar

from sqlalchemy import Connection, Table, delete, exists, func, insert, select, tuple_

from domain.competition.ratings import PROVISIONAL_GAMES, Ranked
from domain.variants import VARIANTS
from service.features.ratings.tables import leaderboard, leaderboard_counts, leaderboard_exclusions, ratings
from service.history import feed
from service.history.bulk import add
from service.history.database import Database

T = TypeVar("T")

_row, _count, _excluded = leaderboard.c, leaderboard_counts.c, leaderboard_exclusions.c


class SqlLeaderboards:
    """Wherever it is taken, `since` is the time before which a player's last game no longer lists them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def page(
        self, variant: str, since: int, after: tuple[int, str] | None, limit: int, you: str | None
    ) -> tuple[list[Ranked], Ranked | None]:
        """The rows past a rating and id, and one player's own."""
        # The sum keeps the planner on the index that is in order of rating.
        listed = select(_row.player_id, _row.rating, _row.rated_games).where(
            _row.variant == variant, _row.played_at + 0 >= since
        )
        following = listed.where(tuple_(_row.rating, _row.player_id) < after) if after else listed

        def read(db: Connection) -> tuple[list[Ranked], Ranked | None]:
            rows = db.execute(
                following.order_by(_row.rating.desc(), _row.player_id.desc()).limit(limit)
            ).all()
            own = db.execute(listed.where(_row.player_id == you)).all() if you else []
            ranked = _ranked(db, variant, since, [*rows, *own])
            return ranked[: len(rows)], ranked[-1] if own else None

        return self._database.snapshot(read)

    def exclude(self, until: Mapping[str, int | None], since: int) -> int:
        """Keep each player off until their time, or with None let them on. Returns as `refresh` does."""

        def write(db: Connection) -> int:
            db.execute(delete(leaderboard_exclusions).where(_excluded.player_id.in_(list(until))))
            if rows := [{"player_id": id_, "until": time} for id_, time in until.items() if time]:
                db.execute(insert(leaderboard_exclusions), rows)
            return refresh(db, list(until), since)

        return self._locked(write)

    def no_longer_excluded(self, now: int, limit: int) -> list[str]:
        query = select(_excluded.player_id).where(_excluded.until <= now).limit(limit)
        return self._database.read(lambda db: list(db.scalars(query)))

    def drop_lapsed(self, since: int, limit: int) -> bool:
        """Whether there may be more."""
        lapsed = select(leaderboard).where(_row.variant.in_(list(VARIANTS)), _row.played_at < since)

        def drop(db: Connection) -> bool:
            _replace(db, rows := db.execute(lapsed.limit(limit)).all(), [])
            return len(rows) == limit

        return self._locked(drop)

    def players_after(self, player_id: str, limit: int) -> list[str]:
        """The next of those who have a rating, a row or an exclusion, in order."""

        def of(db: Connection, table: Table) -> Iterable[str]:
            key = table.c.player_id
            return db.scalars(select(key).distinct().where(key > player_id).order_by(key).limit(limit))

        tables = (ratings, leaderboard, leaderboard_exclusions)
        return self._database.read(lambda db: sorted({id_ for t in tables for id_ in of(db, t)})[:limit])

    def recount(self) -> bool:
        """Whether the counts were wrong."""
        counted = select(_row.variant, _row.rating, func.count()).group_by(_row.variant, _row.rating)
        kept = select(leaderboard_counts).where(_count.players != 0)

        def write(db: Connection) -> None:
            db.execute(delete(leaderboard_counts))
            db.execute(insert(leaderboard_counts).from_select(list(_count), counted))

        if wrong := self._database.snapshot(lambda db: set(db.execute(counted)) != set(db.execute(kept))):
            self._locked(write)
        return wrong

    def _locked(self, work: Callable[[Connection], T]) -> T:
        def locked(db: Connection) -> T:
            feed.lock(db)
            return work(db)

        return self._database.write(locked)


def refresh(db: Connection, player_ids: Collection[str], since: int = 0) -> int:
    """Under the feed's lock, make these players' rows what they should be. Returns how many it changed."""
    due = select(*(ratings.c[column.name] for column in _row)).where(
        ratings.c.player_id.in_(player_ids),
        ratings.c.rated_games >= PROVISIONAL_GAMES,
        ratings.c.played_at >= since,
        ~exists().where(_excluded.player_id == ratings.c.player_id),
    )
    right = set(db.execute(due))
    found = set(db.execute(select(leaderboard).where(_row.player_id.in_(player_ids))))
    _replace(db, found - right, right - found)
    return len({(row.player_id, row.variant) for row in found ^ right})


def _ranked(db: Connection, variant: str, since: int, rows: Sequence[Any]) -> list[Ranked]:
    """Equal ratings share a rank."""
    if not rows:
        return []
    higher = _count.variant == variant, _count.rating > min(row.rating for row in rows)
    held = Counter(dict(db.execute(select(_count.rating, _count.players).where(*higher)).all()))
    # These have lapsed since a worker last looked.
    held.subtract(db.scalars(select(_row.rating).where(_row.variant == variant, _row.played_at < since)))
    values = sorted(held)
    up_to = [0, *accumulate(held[value] for value in values)]
    return [Ranked(1 + up_to[-1] - up_to[bisect_right(values, row.rating)], *row) for row in rows]


def _replace(db: Connection, old: Collection[Any], new: Collection[Any]) -> None:
    for variant in {row.variant for row in old}:
        player_ids = [row.player_id for row in old if row.variant == variant]
        db.execute(delete(leaderboard).where(_row.variant == variant, _row.player_id.in_(player_ids)))
    if new:
        db.execute(insert(leaderboard), [row._asdict() for row in new])
    moved = Counter((row.variant, row.rating) for row in new)
    moved.subtract((row.variant, row.rating) for row in old)
    rows = [{"variant": name, "rating": rating, "players": n} for (name, rating), n in moved.items() if n]
    add(db, leaderboard_counts, rows)
