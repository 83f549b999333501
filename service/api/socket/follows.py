"""All that one socket follows: its tables, its home screen and its own token."""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from time import monotonic

from domain.refusals import Refusal
from domain.visibility import Json
from service.api.problems import problem_of
from service.app.auth import Caller
from service.app.play.live_game import Position
from service.app.services import Services
from service.app.streams.home_screen import HomeScreen
from service.app.streams.subscriptions import QUIET_SECONDS
from service.app.streams.table_screen import TableScreen
from service.store import keys
from service.store.connection.signals import Signal
from service.store.errors import Unavailable
from service.store.games.snapshots import StoredGame
from service.store.people.presence import Attendee

_HOME, _TOKEN = "home", "token"
"""They are flagged beside the ids of games."""
_OUTAGE_SECONDS = 1.0


class _Flag:
    __slots__ = ("_follows", "_name")

    def __init__(self, follows: "Follows", name: str) -> None:
        self._follows, self._name = follows, name

    def set(self) -> None:
        self._follows.flag(self._name)


class Follows:
    """The socket counts as one stream, and so does each thing that it follows after the first."""

    def __init__(
        self, services: Services, caller: Caller, signal: Signal, identify: Callable[[], Caller]
    ) -> None:
        """Raises `Limited`. `identify` raises once the caller's token is no good."""
        self._services, self._caller, self._signal, self._identify = services, caller, signal, identify
        self._slots = [services.subscriptions.slot(caller, "socket")]
        self._tables: dict[str, TableScreen] = {}
        self._home: tuple[HomeScreen, ExitStack] | None = None
        self._flagged: dict[str, None] = {}
        self._failed: list[str] = []
        self.retry_at = math.inf
        self._look_at_ended = monotonic() + QUIET_SECONDS
        self.channels = [keys.channel("tokens", caller.player_id or "nobody")]  # A stop wakes it too.
        services.store.pubsub.add(self)

    def wake(self, channel: str, message: str = "") -> None:
        self.flag(_TOKEN)

    def flag(self, name: str) -> None:
        self._flagged[name] = None
        self._signal.set()

    def add_table(
        self, stored: StoredGame, caller: Caller, invite: str | None, after: Position | None
    ) -> TableScreen:
        """It takes the place of any earlier follow of the game."""
        services, earlier, flag = self._services, self._tables.get(stored.id), _Flag(self, stored.id)
        self._fit_slots(more=earlier is None)
        try:
            table = TableScreen(services.subscriptions, services.queries, stored, caller, invite, after, flag)
            self._tables[stored.id] = table
        finally:
            self._fit_slots()
        if earlier:
            earlier.close()
        flag.set()
        return table

    def drop_table(self, game_id: str) -> None:
        if table := self._tables.pop(game_id, None):
            table.close()
            self._fit_slots()
            self._services.presence.leave([Attendee(game_id, self._caller.player_id or "")])

    def add_home(self, caller: Caller) -> None:
        services, flag = self._services, _Flag(self, _HOME)
        screen = HomeScreen(services.store, services.auth, services.listings, services.queries, caller, flag)
        self.drop_home()
        self._fit_slots(more=True)
        self._home = screen, ExitStack()
        self._home[1].enter_context(screen.listening())
        flag.set()

    def drop_home(self) -> None:
        if self._home:
            self._home[1].close()
            self._home = None
            self._fit_slots()

    def news(self) -> Iterator[list[Json]]:
        """The messages of each thing that has been flagged. What the store fails is tried again later."""
        if (now := monotonic()) >= self.retry_at:
            self._flagged |= dict.fromkeys(self._failed)
            self._failed, self.retry_at = [], math.inf
        if now >= self._look_at_ended:  # Nothing announces that a game ended long enough ago.
            self._flagged |= {game_id: None for game_id, table in self._tables.items() if table.has_ended}
            self._look_at_ended = now + QUIET_SECONDS
        for name in list(self._flagged):
            del self._flagged[name]
            try:
                yield self._news_of(name)
            except Unavailable:
                self._failed.append(name)
                self.retry_at = min(self.retry_at, monotonic() + _OUTAGE_SECONDS)
                self._signal.set()
                return  # Each may wait out a timeout, so the client gets its turn in between.

    def close(self, on_purpose: bool) -> None:
        self._services.store.pubsub.remove(self)
        self.drop_home()
        for held in (*self._tables.values(), *self._slots):
            held.close()
        if on_purpose and (player_id := self._caller.player_id):
            self._services.presence.leave(Attendee(game_id, player_id) for game_id in self._tables)

    def _news_of(self, name: str) -> list[Json]:
        if table := self._tables.get(name):
            return self._news_of_table(table)
        with self._services.subscriptions.readers:
            if name == _TOKEN:
                self._identify()
            elif name == _HOME and self._home:
                try:
                    return [{"type": "home", "message": message} for message in self._home[0].news()]
                except Refusal:
                    self._identify()
                    raise Unavailable from None  # The token is good again, as after a failover.
        return []

    def _news_of_table(self, table: TableScreen) -> list[Json]:
        last: Json = {"type": "unfollowed", "game_id": table.game_id}
        try:
            messages = table.news()
            if not table.is_over:
                return messages
        except Refusal as refusal:
            self._identify()
            messages, last["problem"] = [], problem_of(refusal)
        self.drop_table(table.game_id)
        return [*messages, last]

    def _fit_slots(self, more: bool = False) -> None:
        wanted = max(len(self._tables) + bool(self._home) + more, 1)
        while len(self._slots) > wanted:
            self._slots.pop().close()
        if len(self._slots) < wanted:
            self._slots.append(self._services.subscriptions.slot(self._caller))
