"""Tables that are worked out from the feed. A feature lists its own.

Each has a recorded position, so one that is new, has changed or has failed catches up alone.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, Table, exc, inspect, select, update

from service.history import feed
from service.history.database import upsert
from service.history.feed import FeedEntry
from service.history.projection import Projection
from service.history.tables import feed as feed_table
from service.history.tables import projections
from service.store.errors import Unavailable

BATCH = 200


class ProjectionFailed(Exception):
    """Its transaction cannot go on, but could be made again without this projection."""

    def __init__(self, name: str, cause: Exception) -> None:
        self.name, self.cause = name, cause


def lay_out(db: Connection, declared: Sequence[Projection]) -> None:
    """Make each projection's tables. One whose tables are not as it declares them begins again."""
    for projection in declared:
        db.execute(upsert(db, projections).values(name=projection.name, position=0).on_conflict_do_nothing())
        if not all(_is_as_declared(db, table) for table in projection.tables):
            db.execute(select(feed_table.c.id).with_for_update())
            for table in projection.tables:
                table.drop(db, checkfirst=True)
                table.create(db)
            move_to(db, projection.name, 0)
        for index in (index for table in projection.tables for index in table.indexes):
            index.create(db, checkfirst=True)


def _is_as_declared(db: Connection, table: Table) -> bool:
    found = inspect(db)
    if not found.has_table(table.name):
        return False
    columns = {(c["name"], c["type"].python_type, c["nullable"]) for c in found.get_columns(table.name)}
    return (
        columns == {(c.name, c.type.python_type, c.nullable) for c in table.columns}
        and found.get_pk_constraint(table.name)["constrained_columns"] == table.primary_key.columns.keys()
    )


def positions(db: Connection) -> dict[str, int]:
    return {row.name: row.position for row in db.execute(select(projections))}


def lags(db: Connection, names: Collection[str]) -> dict[str, int]:
    """How many entries of the feed each projection has yet to take in."""
    lag = select(feed_table.c.last_number).scalar_subquery() - projections.c.position
    return dict(db.execute(select(projections.c.name, lag).where(projections.c.name.in_(names))).all())


def require_built(db: Connection, *names: str) -> None:
    """One that is a little behind is out of date, but one that is being rebuilt would give wrong figures."""
    if any(lag > BATCH for lag in lags(db, names).values()):
        raise Unavailable("These figures are still being worked out.")


def move_to(db: Connection, name: str, position: int) -> None:
    db.execute(update(projections).where(projections.c.name == name).values(position=position))


def follow(db: Connection, newest: Sequence[FeedEntry], followers: Sequence[Projection]) -> None:
    """Under the feed's lock, give entries that were just appended to each projection that is up to date."""
    reached = positions(db) if newest else {}
    for projection in followers if newest else ():
        if reached[projection.name] == newest[0].number - 1:
            _apply(db, projection, newest)


def catch_up(db: Connection, projection: Projection) -> bool:
    """Give one projection its next batch. Whether it may still be behind."""
    feed.lock(db)
    position = positions(db)[projection.name]
    # The feed has a gap only while a restore is filling it.
    entries = [
        e for number, e in enumerate(feed.page(db, position, BATCH), position + 1) if e.number == number
    ]
    if entries:
        _apply(db, projection, entries)
    return len(entries) == BATCH


def _apply(db: Connection, projection: Projection, entries: Sequence[FeedEntry]) -> None:
    try:
        projection.apply(db, entries)
        if projection.then:
            projection.then(db, entries)
    except Exception as error:
        if isinstance(error, exc.DBAPIError) and error.connection_invalidated:
            raise
        raise ProjectionFailed(projection.name, error) from error
    move_to(db, projection.name, entries[-1].number)
