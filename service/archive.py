"""What becomes of an ended game: packed after a day, and deleted when it has been kept long enough."""

from domain.schedule import DAY_MS
from service.games import PACK_AFTER_MS
from service.listings import Listings
from service.settings import Settings
from service.store.snapshots import Stored
from service.store.store import Store


class Archive:
    def __init__(self, store: Store, settings: Settings, listings: Listings) -> None:
        self._store = store
        self._keep_days = settings.keep_days
        self._listings = listings

    def tidy(self, stored: Stored) -> None:
        """Do what is due for an ended game, and set when to look at it next."""
        games, now, ended_at = self._store.games, self._store.clock.now(), stored.game.updated_at
        next_at = None if self._keep_days is None else ended_at + self._keep_days * DAY_MS
        if next_at is not None and now >= next_at:
            self._listings.unlist(stored)
            games.delete(stored.id)
            next_at = None
        elif now >= ended_at + PACK_AFTER_MS:
            games.pack(stored)
        else:
            next_at = ended_at + PACK_AFTER_MS
        games.reschedule(stored.id, stored.commit, next_at)
