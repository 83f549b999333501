"""Writing to the feed. A result, its game's log and the projections change in one transaction."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, false

from domain.competition.results import Result
from service.history import archive, feed, ownership, tables
from service.history.archive import ArchivedGame
from service.history.feed import FeedEntry
from service.history.projection import Projection
from service.history.projections import follow
from service.store.games.feed_positions import FeedPosition

Ending = tuple[ArchivedGame, Result]


def record(
    db: Connection, endings: Sequence[Ending], since: FeedPosition, followers: Sequence[Projection]
) -> dict[str, str]:
    """Returns the commit id of each game's recorded end.

    A recorded result is final. If Redis has gone back, and a game has ended a second time, that is ignored.
    """
    number = feed.lock(db, since)
    earlier = feed.recorded(db, [game.stored.id for game, _ in endings])
    fresh = [(game, result) for game, result in endings if game.stored.id not in earlier]
    entries = [
        FeedEntry(number + place, game.stored.id, game.stored.commit, False, result)
        for place, (game, result) in enumerate(fresh, 1)
    ]
    archive.put(db, [game for game, _ in fresh])
    feed.append(db, entries)
    follow(db, entries, followers)
    return earlier | {entry.game_id: entry.commit_id for entry in entries}


def void(
    db: Connection, game_id: str, since: FeedPosition, followers: Sequence[Projection]
) -> FeedEntry | None:
    """The entry that voids the game, made now unless there is one. None if it has no result."""
    number = feed.lock(db, since)
    entries = feed.of_games(db, [game_id])
    if entries and not entries[-1].voided:
        entries.append(entries[-1].void(number + 1))
        feed.append(db, entries[-1:])
        follow(db, entries[-1:], followers)
    return entries[-1] if entries else None


def rehearse(db: Connection) -> str:
    """Take the locks that recording needs, and keep nothing. Returns the database's id."""
    feed.lock(db)
    database_id, _ = ownership.owner(db)
    for table in (tables.results, tables.games, tables.player_games, tables.idempotency_keys):
        db.execute(delete(table).where(false()))
    db.rollback()
    return database_id
