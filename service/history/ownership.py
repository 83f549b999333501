"""Which Redis a database belongs to. Both hold its id, whose second half grows at each join to another."""

import time

from sqlalchemy import Connection, select, update

from service.history.database import Database
from service.history.tables import feed

ANSWER_SECONDS = 3.0
"""A worker compares the two stores every second."""


def is_same_history(one_id: str, other_id: str) -> bool:
    return one_id[:12] == other_id[:12]


def belongs_to(redis_has: str, database_id: str) -> bool:
    """A database that has gone back to before it was joined to this Redis still does."""
    return is_same_history(redis_has, database_id) and redis_has >= database_id


def next_id(database_id: str) -> str:
    return f"{int(database_id, 16) + 1:024x}"


def claim(db: Connection, database_id: str) -> None:
    """Unless a later Redis has."""
    unclaimed = (feed.c.database_id < database_id) | ((feed.c.database_id == database_id) & ~feed.c.adopted)
    db.execute(update(feed).where(unclaimed).values(database_id=database_id, adopted=True))


def owner(db: Connection) -> tuple[str, bool]:
    """The database's id, and whether its claim stands."""
    database_id, adopted = db.execute(select(feed.c.database_id, feed.c.adopted)).one()
    return database_id, adopted


def is_in_use(database: Database) -> bool:
    """Its claim is lifted for a moment, and any worker whose Redis it belongs to makes it again."""
    database.write(lambda db: db.execute(update(feed).values(adopted=False)))
    try:
        time.sleep(ANSWER_SECONDS)
        return database.read(owner)[1]
    finally:
        database.write(lambda db: db.execute(update(feed).values(adopted=True)))
