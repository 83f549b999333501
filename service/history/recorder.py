"""Writing to the feed. A result, its game's log and the projections change in one transaction."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, delete, false

from domain.competition.results import Result
from service.features.challenges import repository as challenges
from service.history import archive, feed, ownership, tables
from service.history.archive import ArchivedGame
from service.history.feed import FeedEntry
from service.history.projections import follow
from service.store.games.feed_positions import FeedPosition

Ending = tuple[ArchivedGame, Result]


def record(
    db: Connection, endings: Sequence[Ending], since: FeedPosition, failed: Collection[str]
) -> dict[str, str]:
    """Returns the commit id of each game's recorded end. The `failed` projections are left behind.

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
    # The database may have been down when a board was begun.
    challenges.enter(
        db, {(r.challenge_id, id_) for game, r in fresh if r.challenge_id for id_ in game.player_ids}
    )
    feed.append(db, entries)
    follow(db, entries, failed)
    return earlier | {entry.game_id: entry.commit_id for entry in entries}


def void(db: Connection, game_id: str, since: FeedPosition, failed: Collection[str]) -> FeedEntry | None:
    """The entry that voids the game, made now unless there is one. None if it has no result."""
    number = feed.lock(db, since)
    entries = feed.of_games(db, [game_id])
    if entries and not entries[-1].voided:
        entries.append(entries[-1].void(number + 1))
        feed.append(db, entries[-1:])
        follow(db, entries[-1:], failed)
    return entries[-1] if entries else None


def rehearse(db: Connection) -> str:
    """Take the locks that recording needs, and keep nothing. Returns the database's id."""
    feed.lock(db)
    database_id, _ = ownership.owner(db)
    for table in (tables.results, tables.games, tables.player_games, tables.idempotency_keys):
        db.execute(delete(table).where(false()))
    db.rollback()
    return database_id
