"""The leaderboards: the ratings that are listed, and how many players hold each.

They depend on the time and on bans, so they are no projection, but are kept in step with `ratings`. A rank
adds up the counts of the higher ratings, of which there are some hundreds however many players there are.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Table, delete, exists, func, insert, select

from domain.competition.ratings import PROVISIONAL_GAMES, Leaderboard
from domain.variants import VARIANTS
from service.features.ratings.paging import Page, Paging, page_of
from service.features.ratings.season_totals import Ladder, move_players
from service.features.ratings.tables import (
    leaderboard,
    leaderboard_counts,
    leaderboard_exclusions,
    ratings,
    season_players,
)
from service.history import feed
from service.history.bulk import add
from service.history.database import Database

T = TypeVar("T")

_row, _count, _excluded = leaderboard.c, leaderboard_counts.c, leaderboard_exclusions.c


class Listing(NamedTuple):
    """What only Redis knows of a player, and the leaderboards depend on."""

    bot: bool
    excluded_until: int | None

    @property
    def ladder(self) -> Ladder:
        return "off" if self.excluded_until else "bots" if self.bot else "people"


class _Row(NamedTuple):
    player_id: str
    variant: str
    rating: int
    rated_games: int
    played_at: int
    bot: bool | None


class SqlLeaderboards:
    """Wherever it is taken, `since` is the time before which a player's last game no longer lists them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def page(self, board: Leaderboard, since: int, paging: Paging) -> Page:
        # The sum keeps the planner on the index that is in order of rating.
        listed = select(_row.player_id, _row.rating, _row.rated_games).where(
            _row.variant == board.variant, _row.bot == board.bots, _row.played_at + 0 >= since
        )
        return self._database.snapshot(
            lambda db: page_of(db, listed, _row.rating, paging, partial(_held_above, db, board, since))
        )

    def place(self, players: Mapping[str, Listing], since: int) -> int:
        """Put each player on their own boards, seasons too, or keep them off. Returns how much was wrong."""
        until = {id_: player.excluded_until for id_, player in players.items()}

        def write(db: Connection) -> int:
            db.execute(delete(leaderboard_exclusions).where(_excluded.player_id.in_(list(until))))
            if rows := [{"player_id": id_, "until": time} for id_, time in until.items() if time]:
                db.execute(insert(leaderboard_exclusions), rows)
            wrong = refresh(db, list(players), since, {id_: player.bot for id_, player in players.items()})
            return wrong + move_players(db, {id_: player.ladder for id_, player in players.items()})

        return self._locked(write)

    def to_place(self, now: int, limit: int) -> list[str]:
        """Those whose exclusion has run out, and those who have a row on neither board. Some may repeat."""
        returning = select(_excluded.player_id).where(_excluded.until <= now)
        new = select(_row.player_id).where(_row.variant.in_(list(VARIANTS)), _row.bot.is_(None))
        query = returning.union_all(new).limit(limit)
        return self._database.read(lambda db: list(db.scalars(query)))

    def drop_lapsed(self, since: int, limit: int) -> bool:
        """Whether there may be more."""
        lapsed = select(leaderboard).where(_row.variant.in_(list(VARIANTS)), _row.played_at < since)

        def drop(db: Connection) -> bool:
            _replace(db, rows := db.execute(lapsed.limit(limit)).all(), [])
            return len(rows) == limit

        return self._locked(drop)

    def players_after(self, player_id: str, limit: int) -> list[str]:
        """The next of those who have a rating, a row, an exclusion or a ladder, in order."""

        def of(db: Connection, table: Table) -> Iterable[str]:
            key = table.c.player_id
            return db.scalars(select(key).distinct().where(key > player_id).order_by(key).limit(limit))

        tables = (ratings, leaderboard, leaderboard_exclusions, season_players)
        return self._database.read(lambda db: sorted({id_ for t in tables for id_ in of(db, t)})[:limit])

    def recount(self) -> bool:
        """Whether the counts were wrong."""
        key = _row.variant, _row.bot, _row.rating
        counted = select(*key, func.count()).where(_row.bot.is_not(None)).group_by(*key)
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


def refresh(
    db: Connection, player_ids: Collection[str], since: int = 0, bots: Mapping[str, bool] | None = None
) -> int:
    """Under the feed's lock, make these players' rows what they should be. Returns how many were wrong.

    Without `bots`, which says of each whether they are one, a player's rows so far tell that, if any does.
    """
    due = select(*(ratings.c[column.name] for column in _row if column is not _row.bot)).where(
        ratings.c.player_id.in_(player_ids),
        ratings.c.rated_games >= PROVISIONAL_GAMES,
        ratings.c.played_at >= since,
        ~exists().where(_excluded.player_id == ratings.c.player_id),
    )
    found = set(map(_Row._make, db.execute(select(leaderboard).where(_row.player_id.in_(player_ids)))))
    bots = bots or {row.player_id: row.bot for row in found if row.bot is not None}
    right = {_Row._make((*row, bots.get(row.player_id))) for row in db.execute(due)}
    _replace(db, found - right, right - found)
    placed = {row._replace(bot=bots.get(row.player_id)) if row.bot is None else row for row in found}
    return len({(row.player_id, row.variant) for row in placed ^ right})


def _held_above(db: Connection, board: Leaderboard, since: int, lowest: int) -> Counter[int]:
    higher = _count.variant == board.variant, _count.bot == board.bots, _count.rating > lowest
    held = Counter(dict(db.execute(select(_count.rating, _count.players).where(*higher)).all()))
    # These have lapsed since a worker last looked. Asking by `bot` would lead the planner off its index.
    lapsed = select(_row.rating, _row.bot).where(_row.variant == board.variant, _row.played_at < since)
    held.subtract(rating for rating, bot in db.execute(lapsed) if bot == board.bots)
    return held


def _replace(db: Connection, old: Collection[Any], new: Collection[Any]) -> None:
    for variant in {row.variant for row in old}:
        player_ids = [row.player_id for row in old if row.variant == variant]
        db.execute(delete(leaderboard).where(_row.variant == variant, _row.player_id.in_(player_ids)))
    if new:
        db.execute(insert(leaderboard), [row._asdict() for row in new])
    moved = Counter((row.variant, row.bot, row.rating) for row in new)
    moved.subtract((row.variant, row.bot, row.rating) for row in old)
    rows = [
        {"variant": variant, "bot": bot, "rating": rating, "players": players}
        for (variant, bot, rating), players in moved.items()
        if players and bot is not None
    ]
    add(db, leaderboard_counts, rows)
