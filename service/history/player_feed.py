"""The entries of the feed in which one player has a seat."""

from sqlalchemy import Connection, exists, select

from service.history import feed
from service.history.feed import FeedEntry
from service.history.projections import positions
from service.history.result_seats import PROJECTION, result_seats
from service.history.tables import results
from service.store.errors import Unavailable


def page(
    db: Connection, player_id: str, after: int, limit: int, latest_only: bool = False
) -> list[FeedEntry]:
    """With `latest_only`, only the latest entry of each game."""
    if feed.head(db)[1] > positions(db)[PROJECTION.name]:
        raise Unavailable("The index of results by player is still being built.")
    seats, later = result_seats.c, results.alias("later")
    query = (
        select(seats.number)
        .join_from(result_seats, results, seats.number == results.c.number)
        .where(seats.player_id == player_id, seats.number > after)
        .order_by(seats.number)
        .limit(limit)
    )
    if latest_only:
        query = query.where(
            ~exists().where(later.c.game_id == results.c.game_id, later.c.number > results.c.number)
        )
    return feed.numbered(db, db.scalars(query).all())
