"""Working the projections out again from the feed, while the recorder goes on."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Table, create_engine, delete, insert, select

from service.history import feed
from service.history.history import History
from service.history.projection import Projection
from service.history.projections import BATCH, move_to, positions


def rebuild(history: History, progress: Callable[[int, int], None]) -> list[str]:
    """Returns the names of the projections that differed, and have been replaced.

    They are built in a temporary file and compared with a snapshot, so only replacing one locks the feed.
    """
    with tempfile.TemporaryDirectory(prefix="tricklog-") as folder:
        engine = create_engine("sqlite://", creator=lambda: sqlite3.connect(Path(folder, "projections")))
        with engine.connect() as scratch:
            with history.database.transaction("snapshot") as db:
                last, reached = feed.head(db)[1], positions(db)
                built = {p: min(reached[p.name], last) for p in history.projections}
                _build(db, scratch, built, lambda number: progress(number, last))
                wrong = [
                    p
                    for p in history.projections
                    if built[p] != reached[p.name] or _digest(db, p) != _digest(scratch, p)
                ]
            for projection in wrong:
                with history.database.transaction("write") as db:
                    feed.lock(db)
                    _copy(projection.tables, scratch, db)
                    move_to(db, projection.name, built[projection])
        engine.dispose()
    while history.catch_up():
        pass
    return [projection.name for projection in wrong]


def _build(
    db: Connection, scratch: Connection, up_to: dict[Projection, int], progress: Callable[[int], None]
) -> None:
    for table in (table for projection in up_to for table in projection.tables):
        table.create(scratch)
    _copy([table for projection in up_to for table in projection.given], db, scratch)
    number = 0
    while entries := feed.page(db, number, BATCH):
        for projection, last in up_to.items():
            if wanted := [entry for entry in entries if entry.number <= last]:
                projection.apply(scratch, wanted)
        progress(number := entries[-1].number)


def _digest(db: Connection, projection: Projection) -> list[int]:
    """The same for the same rows in any order, since databases sort text differently."""
    return [
        sum(
            int.from_bytes(blake2b(repr(tuple(row)).encode(), digest_size=16).digest())
            for rows in _rows(db, table)
            for row in rows
        )
        for table in projection.tables
    ]


def _copy(tables: Sequence[Table], source: Connection, target: Connection) -> None:
    for table in tables:
        target.execute(delete(table))
        for rows in _rows(source, table):
            target.execute(insert(table), [row._asdict() for row in rows])


def _rows(db: Connection, table: Table) -> Iterator[Sequence[Any]]:
    return db.execute(select(table).execution_options(yield_per=2000)).partitions()
