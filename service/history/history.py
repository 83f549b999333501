"""The database, as the use cases reach it. Each call is one transaction."""

import logging
import threading
import time
from collections import ChainMap
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from service.history import archive, feed, player_feed, projections, recorder, result_seats
from service.history.archive import SqlArchive
from service.history.database import Database, Rejected
from service.history.feed import FeedEntry, UnreadableResult
from service.history.ownership import belongs_to
from service.history.projection import Projection
from service.history.projections import ProjectionFailed
from service.history.recorder import Ending
from service.store.errors import Unavailable
from service.store.games.feed_positions import FeedPosition

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # A command that keeps no log says so itself.
T = TypeVar("T")

RETRY_SECONDS = 10.0
_PROBE_SECONDS = 0.8


class Failure(NamedTuple):
    reason: str
    retry_at: float


class History:
    def __init__(self, database: Database, projections: Sequence[Projection]) -> None:
        self.database = database
        self.archive = SqlArchive(database)
        self.projections = [result_seats.PROJECTION, *projections]
        self.failures: dict[str, Failure] = {}
        """Of projections, by name, as far as this process has met them."""
        self._probe: tuple[threading.Thread, threading.Event] | None = None

    def is_writable(self, redis_has: str | None) -> bool:
        """Said within a second even if it is frozen, since that is all the time that a balancer may give."""
        if self._probe is None or not self._probe[0].is_alive():
            answered = threading.Event()

            def ask() -> None:
                with suppress(Unavailable):
                    database_id = self.database.write(recorder.rehearse)
                    if belongs_to(redis_has or database_id, database_id):
                        answered.set()

            (thread := threading.Thread(target=ask, name="database probe", daemon=True)).start()
            self._probe = thread, answered
        thread, answered = self._probe
        thread.join(_PROBE_SECONDS)
        return answered.is_set()

    def head(self) -> FeedPosition:
        return self.database.read(feed.head)

    def page(self, after: int, limit: int) -> list[FeedEntry]:
        return self.database.read(lambda db: feed.page(db, after, limit))

    def page_of(self, player_id: str, after: int, limit: int, latest_only: bool = False) -> list[FeedEntry]:
        """`page`, of one player's games. With `latest_only`, only the latest entry of each."""
        return self.database.read(lambda db: player_feed.page(db, player_id, after, limit, latest_only))

    def entries_of(self, game_ids: Collection[str]) -> list[FeedEntry]:
        return self.database.read(lambda db: feed.of_games(db, game_ids))

    def logs_of(self, entries: Sequence[FeedEntry]) -> list[bytes | None]:
        """Packed. None for a game whose log has been deleted."""
        found = self.database.read(lambda db: archive.logs_of(db, {entry.game_id for entry in entries}))
        return [found.get((entry.game_id, entry.commit_id)) for entry in entries]

    def record(self, endings: Sequence[Ending], since: FeedPosition) -> tuple[dict[str, str], dict[str, str]]:
        """Each recorded end's commit id; and why each game that the database would not take was refused."""
        try:
            return self._append(lambda db, followers: recorder.record(db, endings, since, followers)), {}
        except Exception as error:
            if isinstance(error, Unavailable) and not isinstance(error, Rejected):
                raise
            if len(endings) == 1:
                reason = error.reason if isinstance(error, Rejected) else self.database.reason_for(error)
                return {}, {endings[0][0].stored.id: reason}
        held, refused = zip(*(self.record([ending], since) for ending in endings), strict=True)
        return dict(ChainMap(*held)), dict(ChainMap(*refused))

    def void(self, game_id: str, since: FeedPosition) -> FeedEntry | None:
        return self._append(lambda db, followers: recorder.void(db, game_id, since, followers))

    def lags(self) -> dict[str, int]:
        return self.database.read(lambda db: projections.lags(db, [p.name for p in self.projections]))

    def catch_up(self) -> bool:
        """Take one batch to each projection that is behind. Whether there is more to do at once."""
        more = False
        lags = self.lags()
        for name, projection in ((p.name, p) for p in self.projections if lags.get(p.name)):
            if name not in self.failures or time.monotonic() > self.failures[name].retry_at:
                try:
                    more |= self.database.write(partial(projections.catch_up, projection=projection))
                    self.failures.pop(name, None)
                except ProjectionFailed as failure:
                    self._note(failure)
                except UnreadableResult as error:
                    self._note(ProjectionFailed(name, error))
        return more

    def _append(self, work: Callable[[Connection, Sequence[Projection]], T]) -> T:
        """A projection that fails is left behind, and all else is done again without it."""
        failed: set[str] = set()
        while True:
            try:
                return self.database.write(
                    lambda db: work(db, [p for p in self.projections if p.name not in failed])
                )
            except ProjectionFailed as failure:
                self._note(failure)
                failed.add(failure.name)

    def _note(self, failure: ProjectionFailed) -> None:
        reason = self.database.reason_for(failure.cause)
        self.failures[failure.name] = Failure(reason, time.monotonic() + RETRY_SECONDS)
        log.error("The projection %s failed, and will catch up alone: %s", failure.name, reason)
