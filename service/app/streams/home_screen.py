"""What one device's home screen has been told of a player's games, and what it is to be told next."""

import threading
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from domain.visibility import Json
from service.app.auth import Authenticator, Caller
from service.app.play.listings import Listings
from service.app.play.queries import Queries
from service.store import keys
from service.store.connection.pubsub import SUBSCRIBE_SECONDS
from service.store.connection.signals import Flag
from service.store.games.repository import skipping
from service.store.games.snapshots import StoredGame
from service.store.store import Store

_ENDINGS_REMEMBERED = 16


class HomeScreen:
    """It listens for the ids of the games that have news for its player, and for revocations."""

    def __init__(
        self,
        store: Store,
        auth: Authenticator,
        listings: Listings,
        queries: Queries,
        caller: Caller,
        signal: Flag,
    ) -> None:
        self._store, self._auth, self._listings, self._queries = store, auth, listings, queries
        self._caller, self._player_id, self._signal = caller, caller.require_player(), signal
        self._tokens = keys.channel("tokens", self._player_id)
        self.channels = [keys.channel("home", self._player_id), self._tokens]
        self._lock = threading.Lock()
        self._changed: set[str] = set()
        self._missed_any, self._is_ready = True, False
        self._subscribed = threading.Event()
        self._told: dict[str, str] = {}
        """The running games that the device has, each with the commit at which it was sent."""
        self._ended: deque[tuple[str, str]] = deque(maxlen=_ENDINGS_REMEMBERED)

    def wake(self, channel: str, message: str = "") -> None:
        if channel != self._tokens:
            self._note([message] if message else [], missed_any=not message)
            self._subscribed.set()
        self._signal.set()

    @contextmanager
    def listening(self) -> Iterator[None]:
        self._store.pubsub.add(self)
        try:
            self._subscribed.wait(SUBSCRIBE_SECONDS)  # Or its confirmation would have all read again.
            yield
        finally:
            self._store.pubsub.remove(self)

    def news(self) -> list[Json]:
        """Raises a `Refusal` once the caller's token is no good. After any other failure, nothing is lost."""
        with self._lock:
            changed, missed_any = self._changed, self._missed_any
            self._changed, self._missed_any = set(), False
        try:
            messages = self._tell(self._read(changed, missed_any))
        except BaseException:
            self._note(changed, missed_any)
            raise
        if not self._is_ready:
            self._is_ready = True
            messages.append({"type": "ready"})
        return messages

    def _note(self, changed: Collection[str], missed_any: bool) -> None:
        with self._lock:
            self._changed.update(changed)
            self._missed_any |= missed_any

    def _read(self, changed: set[str], missed_any: bool) -> dict[str, StoredGame | None]:
        found: dict[str, StoredGame | None] = {}
        if missed_any:
            found = {stored.id: stored for stored in self._listings.running(self._player_id)}
            changed = changed.union(self._told).difference(found)
        reads = {game_id: self._store.games.read(game_id) for game_id in changed}
        self._caller = self._auth.again(self._caller, along=next(iter(reads.values()), None))
        for game_id, read in reads.items():
            with skipping(game_id):
                found[game_id] = read.get()
        return found

    def _tell(self, found: dict[str, StoredGame | None]) -> list[Json]:
        own = {game_id: stored for game_id, stored in found.items() if stored and self._is_own(stored)}
        fresh = [
            stored
            for stored in sorted(own.values(), key=lambda stored: stored.game.created_at, reverse=True)
            if self._told.get(stored.id) != stored.commit and (stored.id, stored.commit) not in self._ended
        ]
        messages = [{"type": "game", "game": shown} for shown in self._queries.summaries(fresh, self._caller)]
        for stored in fresh:
            self._told[stored.id] = stored.commit
            if stored.game.ended:
                self._ended.append((stored.id, self._told.pop(stored.id)))
        gone = [game_id for game_id in found if game_id not in own and game_id in self._told]
        for game_id in gone:
            del self._told[game_id]
        return [*({"type": "gone", "game_id": game_id} for game_id in gone), *messages]

    def _is_own(self, stored: StoredGame) -> bool:
        return self._player_id in stored.game.listed_for
