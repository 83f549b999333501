"""Moving ended games to the database: first their results and logs are recorded, and later Redis drops them.

Every step can be done again, and Redis drops a game only after the database has been seen to hold it.
"""

import logging
from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from domain.competition.results import result_of
from domain.timing.schedule import DAY_MS
from service.app.ended.reconciliation import Reconciliation
from service.app.listener import Listener
from service.app.play.listings import Listings
from service.game_failures import guarded
from service.history.archive import ArchivedGame
from service.history.database import DatabaseDown
from service.history.feed import FeedEntry
from service.history.history import History
from service.history.recorder import Ending
from service.settings import Settings
from service.store import keys
from service.store.damage import Unreadable, reading
from service.store.games.codec import from_row
from service.store.games.feed_positions import FeedPosition
from service.store.games.packing import pack
from service.store.games.snapshots import StoredGame
from service.store.jobs.schedule import LEASE_MS
from service.store.store import Store

log = logging.getLogger(__name__)

HOUSEKEEPING = keys.derived_id("housekeeping")
"""Its entry in the archive's schedule stands for the database's own chores."""
HOUSEKEEPING_MS = 60_000
_AT_ONCE = 200


class Outcome(NamedTuple):
    """Of an attempt to record some games. One that is in neither of these is to be tried again."""

    held: dict[str, str]
    """The commit id of each end that the database now holds."""
    refused: dict[str, str]
    """Why each of these cannot be recorded."""


class Recording:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        history: History,
        listings: Listings,
        listeners: Sequence[Listener],
    ) -> None:
        self._store = store
        self._history = history
        self._listings = listings
        self._listeners = listeners
        self._keep_ms = settings.keep_days * DAY_MS if settings.keep_days else None
        self._stay_ms = min(settings.archive_after_seconds * 1000, self._keep_ms or 10**12)
        self.reconciliation = Reconciliation(store, history, listings, self._void)

    def start(self) -> None:
        """At a server's start, take up games that ended with no database, or under other settings."""
        self.look()
        self._store.handover.queue_backlog()
        self._store.schedule.put_off("archive", HOUSEKEEPING, 0)

    def look(self) -> bool:
        """Compare the two stores, and help on any projection that is behind. Whether there is more to do."""
        self.reconciliation.compare()
        more = self._history.catch_up()
        self._store.metrics.set_projection_lags(self._history.lags())
        return more

    def is_possible(self) -> bool:
        handover = self._store.handover
        return not handover.is_failing() and self._history.is_writable(handover.database_id())

    def hand_over(self, ids: Collection[str]) -> list[str]:
        """Do what is due for these games. Returns those that cannot be recorded, which stay in Redis."""
        game_ids, handover = [id_ for id_ in ids if id_ != HOUSEKEEPING], self._store.handover
        found, now = self._store.games.load_many(game_ids), self._store.clock.now()
        ended = [stored for stored in found.values() if stored and stored.game.ended]
        held, refused = self.record(ended)
        refused |= dict.fromkeys(set(game_ids) - found.keys(), "what is stored cannot be read")
        later: dict[str, tuple[str, int | None]] = {
            game_id: (stored.commit if stored else "", None)
            for game_id, stored in found.items()
            if not (stored and stored.game.ended)
        }
        recorded = [stored for stored in ended if held.get(stored.id) == stored.commit]
        # One that is recorded late stays as long as any, since the database's standby may lack it too.
        times = handover.recorded_at([stored.id for stored in recorded], now) if self._stay_ms else []
        for stored, recorded_at in zip(recorded, times, strict=False):
            if now < recorded_at + self._stay_ms:
                later[stored.id] = stored.commit, recorded_at + self._stay_ms
        handover.postpone(later)
        self._evict([stored for stored in recorded if stored.id not in later], now)
        handover.note_outcome(set(game_ids) - refused.keys(), refused)
        for game_id, reason in refused.items():
            log.error("Game %s cannot be recorded, and is set aside in Redis: %s", game_id, reason)
        if HOUSEKEEPING in ids:
            self._keep_house(now)
        return sorted(refused)

    def record(self, ended: Sequence[StoredGame]) -> Outcome:
        if not ended:
            return Outcome({}, {})
        outcome = self._write(ended, self.reconciliation.compare())
        held = outcome.held
        self.reconciliation.overrule(
            {s.id: held[s.id] for s in ended if held.get(s.id, s.commit) != s.commit}
        )
        self.reconciliation.compare()
        self._store.handover.announce_results()
        for listener in self._listeners:  # Also of those that a worker recorded just before it was killed.
            listener.recorded([stored for stored in ended if stored.id in held])
        return outcome

    def void(self, game_id: str) -> FeedEntry | None:
        """None if it has no result, and is not an ended game in Redis."""
        if entry := self._void(game_id, self.reconciliation.compare()):
            self._store.voids.note(game_id)
            self.reconciliation.compare()
        return entry

    def _void(self, game_id: str, since: FeedPosition) -> FeedEntry | None:
        stored = self._store.games.load_many([game_id]).get(game_id)
        if stored and stored.game.ended:
            self._write([stored], since)
        if entry := self._history.void(game_id, since):
            self._store.handover.announce_results()
            for listener in self._listeners:
                listener.voided(entry)
        return entry

    def _write(self, ended: Sequence[StoredGame], since: FeedPosition) -> Outcome:
        held, endings, unreadable = self._history.archive.recorded([stored.id for stored in ended]), [], {}
        fresh = self._store.handover.lasting([stored for stored in ended if stored.id not in held])
        fresh.sort(key=lambda stored: stored.game.updated_at)
        members = {member for stored in fresh for member in stored.game.members}
        players = self._store.players.existing(members)
        for stored in fresh:
            try:
                with reading():
                    endings.append(self._ending(stored, players))
            except Unreadable as error:
                unreadable[stored.id] = str(error)
        if not endings:
            return Outcome(held, unreadable)
        try:
            written, refused = self._history.record(endings, since)
        except DatabaseDown:
            self._store.handover.note_write(failed=True)
            raise
        self._store.handover.note_write(failed=False)
        return Outcome(held | written, unreadable | refused)

    def _ending(self, stored: StoredGame, players: set[str]) -> Ending:
        records = self._store.handover.idempotency_records(stored.id)
        rows = self._store.games.rows(stored.id, along=records)
        if (len(rows.rows), rows.commits[-1]) != (stored.game.version, stored.commit):
            raise Unreadable("its snapshot is not its log's")
        game = ArchivedGame(stored, pack(rows, stored), stored.game.listed_for & players, records.get())
        with guarded(stored.id, stored.game.created):
            return game, result_of(stored.game, [*map(from_row, rows.rows)])

    def is_behind(self) -> bool:
        """Whether Redis holds a game that ended a while ago and is not in the feed."""
        ids, before = self._store.handover.game_ids(), self._store.clock.now() - LEASE_MS
        while batch := list(islice(ids, _AT_ONCE)):
            games = self._store.games.load_many(batch).values()
            ended = {s.id for s in games if s and s.game.ended and s.game.updated_at < before}
            if ended - self._history.archive.recorded(ended).keys():
                return True
        return False

    def _evict(self, games: Sequence[StoredGame], now: int) -> None:
        # Redis has these only from before there was a database.
        for game_id, analysis in self._store.analyses.of_games([stored.id for stored in games]).items():
            self._history.archive.keep_analysis(game_id, analysis)
        self._listings.unlist(games)
        self._store.handover.evict(games, now)

    def _keep_house(self, now: int) -> None:
        ended_before = now - self._keep_ms if self._keep_ms else None
        more = self._history.archive.expire(now, ended_before, _AT_ONCE)
        for listener in self._listeners:
            more |= listener.keep_house(now)
        self._store.schedule.put_off("archive", HOUSEKEEPING, now if more else now + HOUSEKEEPING_MS)
