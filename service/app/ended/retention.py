"""An ended game where there is no database: packed after a day, and deleted when it has been kept enough."""

from domain.state import Game
from domain.timing.schedule import DAY_MS
from domain.variants import VARIANTS
from service.app.play.games import PACK_AFTER_MS
from service.app.play.listings import Listings
from service.settings import Settings
from service.store.games.snapshots import StoredGame
from service.store.store import Store

REVISIT_MS = 30 * DAY_MS
"""A packed game is looked at this often, so that a TRICKLOG_KEEP_DAYS which is set later reaches it."""


class Retention:
    def __init__(self, store: Store, settings: Settings, listings: Listings) -> None:
        self._store = store
        self._keep_days = settings.keep_days
        self._listings = listings

    def tidy(self, stored: StoredGame) -> None:
        """Do what is due for an ended game, and set when to look at it next."""
        games, now = self._store.games, self._store.clock.now()
        # With a recorder, it should have left Redis long ago.
        if self.offer_to_recorder(stored.id) or stored.game.created.variant not in VARIANTS:
            games.reschedule(stored.id, stored.commit, now + DAY_MS)
            return
        if (expiry := self._expiry(stored.game)) is not None and now >= expiry:
            self._listings.unlist([stored])
            games.delete(stored.id, stored.game.updated_at)
            games.reschedule(stored.id, stored.commit, None)
            return
        if packed := is_old(stored.game, now):
            games.pack(stored)
        games.reschedule(stored.id, stored.commit, self.next_visit(stored.game, packed))

    def offer_to_recorder(self, game_id: str) -> bool:
        """False if there is none."""
        store = self._store
        # Or a worker that was left running when the store got its database could delete an unrecorded game.
        if has_database := store.archive.exists or store.handover.database_id() is not None:
            store.schedule.add("archive", game_id, store.clock.now())
        return has_database

    def next_visit(self, game: Game, packed: bool) -> int:
        """When a worker should next look at an ended game."""
        if not packed:
            return game.updated_at + PACK_AFTER_MS
        # Counted from each game's own end, so that a restored store's visits do not all fall together.
        visits = (self._store.clock.now() - game.updated_at) // REVISIT_MS + 1
        visit = game.updated_at + visits * REVISIT_MS
        return min(visit, self._expiry(game) or visit)

    def _expiry(self, game: Game) -> int | None:
        return None if self._keep_days is None else game.updated_at + self._keep_days * DAY_MS


def is_old(game: Game, now: int) -> bool:
    """Whether it ended long enough ago to be packed."""
    return game.ended and now >= game.updated_at + PACK_AFTER_MS
