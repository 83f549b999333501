"""A game's notices: who is present, emotes and offers of a rematch. They are in no log."""

import math
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec

from domain.state import Seat
from domain.visibility import Json
from domain.visibility.people import emote_notice, presence_notice, present_seats
from service.app.play.games import check_same_request
from service.app.streams.presence import Presence
from service.limits.definitions import EMOTES
from service.settings import Settings
from service.store import keys
from service.store.connection.pubsub import SUBSCRIBE_SECONDS
from service.store.connection.signals import Flag, set_all
from service.store.errors import Unavailable
from service.store.games.idempotency import IdempotencyKey
from service.store.games.snapshots import StoredGame
from service.store.people.presence import CHANGED, Attendance
from service.store.store import Store

_MOST_UNSENT = 64


class Inbox:
    """One stream's notices."""

    def __init__(self, audience: "_Audience", signal: Flag) -> None:
        self._audience = audience
        self.signal = signal
        self.unsent: deque[Json] = deque(maxlen=_MOST_UNSENT)
        self._present: list[int] | None = None

    def take(self, seats: Sequence[Seat]) -> list[Json]:
        """All that is new since the last call."""
        notices, attendance = [], self._audience.attendance()
        if attendance and (present := present_seats(seats, attendance.players)) != self._present:
            self._present = present
            notices.append(presence_notice(present))
        return notices + [self.unsent.popleft() for _ in range(len(self.unsent))]


class _Audience:
    """The inboxes of one game in this process. They share one read of who is present."""

    def __init__(self, store: Store, readers: threading.Semaphore, game_id: str) -> None:
        self._repository, self._readers, self._game_id = store.presence, readers, game_id
        self.channels = [keys.channel("notices", game_id)]
        self.inboxes: set[Inbox] = set()
        self.listening = threading.Event()
        self._attendance: Attendance | None = None
        self._stale, self._failed = True, False
        self._reading = threading.Lock()

    def wake(self, channel: str, message: str = "") -> None:
        inboxes = tuple(self.inboxes)
        if message in ("", CHANGED):
            self._stale = True
        else:
            notice = msgspec.json.decode(message)
            for inbox in inboxes:
                inbox.unsent.append(notice)
        self.listening.set()
        set_all([inbox.signal for inbox in inboxes])

    def hear_of(self, alive: set[str]) -> None:
        """A process that is killed announces nothing."""
        known = self._attendance
        if self._failed or (known and known.processes & alive != known.alive):
            self.wake(self.channels[0])

    def attendance(self) -> Attendance | None:
        """If it cannot be read, it is as last known, and is tried again at the next heartbeat."""
        with self._reading:
            if self._stale:
                self._stale, self._failed = False, True
                with self._readers, suppress(Unavailable):
                    self._attendance, self._failed = self._repository.attendance(self._game_id), False
            return self._attendance


class Notices:
    def __init__(
        self, store: Store, settings: Settings, presence: Presence, readers: threading.Semaphore
    ) -> None:
        self._store = store
        self._most_emotes = settings.most(EMOTES) if settings.rate_limits else 0
        self._presence = presence
        self._readers = readers
        self._audiences: dict[str, _Audience] = {}
        self._lock = threading.Lock()

    def present(self, stored: StoredGame) -> list[int]:
        return present_seats(stored.game.seats, self._store.presence.players_at(stored.id))

    def emote(self, stored: StoredGame, player_id: str, emote: str, key: IdempotencyKey | None) -> bool:
        """False if an earlier request with this key sent it."""
        notice, most = emote_notice(stored.game, player_id, emote), self._most_emotes
        wait, earlier = self._store.notices.send_emote(
            stored.id, notice, player_id, most, EMOTES.seconds, key
        )
        if wait:
            raise EMOTES.reached(most, math.ceil(wait))
        if earlier:
            check_same_request(earlier, key)
        return not earlier

    @contextmanager
    def inbox(self, game_id: str, signal: Flag) -> Iterator[Inbox]:
        """It is given every notice that is sent from now on, and sets `signal` for each."""
        with self._lock:
            audience = self._audiences.get(game_id)
            is_first = audience is None
            if audience is None:
                audience = self._audiences[game_id] = _Audience(self._store, self._readers, game_id)
            audience.inboxes.add(inbox := Inbox(audience, signal))
        try:
            if is_first:
                self._store.pubsub.add(audience)
                self._presence.add_listener(audience.hear_of)
            audience.listening.wait(SUBSCRIBE_SECONDS)
            yield inbox
        finally:
            with self._lock:
                audience.inboxes.remove(inbox)
                if is_last := not audience.inboxes:
                    del self._audiences[game_id]
            if is_last:
                self._presence.remove_listener(audience.hear_of)
                self._store.pubsub.remove(audience)
