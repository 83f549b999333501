"""Long polls and streams. While nothing happens, a waiting caller costs Redis nothing."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from typing import Literal, TypeVar

from domain.refusals import Refusal
from domain.state import Game
from domain.visibility import Json
from service.app.auth import Authenticator, Caller
from service.app.play.absent_hosts import AbsentHosts
from service.app.play.fan_out import FanOut, Follower
from service.app.play.games import Games
from service.app.play.live_game import Position, head_of
from service.app.play.queries import Batch
from service.app.streams.abandoned_streams import AbandonedStreams, Slot
from service.app.streams.home_screen import HomeScreen
from service.app.streams.notices import Inbox, Notices
from service.app.streams.presence import AFTER_POLL_SECONDS, AFTER_STREAM_SECONDS, Presence
from service.limits.concurrency_limiter import RETRY_SECONDS, ConcurrencyLimiter
from service.limits.definitions import Limited
from service.settings import Settings
from service.store import keys
from service.store.connection.signals import Flag
from service.store.errors import Unavailable
from service.store.games.snapshots import StoredGame
from service.store.store import Store

T = TypeVar("T")
Message = tuple[Position | None, Json]
"""An event with its position, or a notice."""

SlotKind = Literal["stream", "poll", "socket"]
QUIET_SECONDS = 15.0
AFTER_END_SECONDS = 600
"""How long a stream with notices outlasts its game."""
_OUTAGE_SECONDS = 1.0
# A caller's slot that a sweep has freed may still be on its way back to the store at the next try.
_SWEEPS = 3


class Subscriptions:
    def __init__(
        self,
        store: Store,
        auth: Authenticator,
        games: Games,
        fan_out: FanOut,
        slots: ConcurrencyLimiter,
        presence: Presence,
        notices: Notices,
        settings: Settings,
    ) -> None:
        self._pubsub = store.pubsub
        self._stored_games = store.games
        self._games = games
        self._clock = store.clock
        self._presence = presence
        self._absent_hosts = AbsentHosts(store)
        self._notices = notices
        self._auth = auth
        self._most = settings.max_streams
        self._room = threading.BoundedSemaphore(settings.max_streams)
        self._slots = slots
        self._fan_out = fan_out
        self.readers = fan_out.readers
        self._abandoned = AbandonedStreams()
        self.count_open: Callable[[SlotKind, int], None] = lambda kind, change: None
        """Told whenever one opens (1) or closes (-1)."""

    def slot(
        self, caller: Caller, kind: SlotKind = "stream", has_hung_up: Callable[[], bool] | None = None
    ) -> Slot:
        """Room for one more waiting connection, or `Limited`."""
        sweeps = 0
        while True:
            try:
                return self._take_slot(caller, kind, has_hung_up)
            except Limited:
                if (sweeps := sweeps + 1) > _SWEEPS or not self._abandoned.sweep():
                    raise

    def poll(
        self,
        caller: Caller,
        channel: str,
        seconds: float,
        read: Callable[[Caller], T],
        ready: Callable[[T], bool],
    ) -> T:
        """What `read` gives as soon as it is `ready`, or when the time is up."""
        result = read(caller)
        if not seconds or ready(result):
            return result
        revocations = [keys.channel("tokens", caller.player_id)] if caller.player_id else []
        with self.slot(caller, "poll"), self._pubsub.watch(channel, *revocations) as watch:
            for _ in self._wake_ups(caller, watch.wait, seconds):
                with self.readers:
                    result = read(self._auth.again(caller))
                if ready(result):
                    break
        return result

    def poll_game(
        self,
        stored: StoredGame,
        caller: Caller,
        invite: str | None,
        seconds: float,
        read: Callable[[StoredGame, Caller], T],
        ready: Callable[[T], bool],
        has_hung_up: Callable[[], bool] | None = None,
    ) -> T:
        """`poll`, with the game as it is at each change."""
        result = read(stored, caller)
        self._absent_hosts.note_read(stored.id, stored.game, caller.player_id)
        if not seconds or (stored.game.ended and ready(result)):
            return result
        with self._visit(stored.id, caller, has_hung_up, AFTER_POLL_SECONDS) as see:
            if ready(result):
                see(stored.game)
                return result
            with (
                self.slot(caller, "poll") as slot,
                self._fan_out.following(stored, caller, slot.signal) as follower,
            ):
                see(stored.game)
                for _ in self._wake_ups(caller, slot.signal.wait, seconds):
                    stored, result = self.read_again(stored.id, follower, invite, head_of(stored), read)
                    see(stored.game)
                    if ready(result):
                        break
        return result

    def seconds_open(self, game: Game, with_notices: bool) -> float:
        """How much longer a stream that has sent all of this game's events stays open."""
        if not game.ended:
            return math.inf
        return (game.updated_at - self._clock.now()) / 1000 + AFTER_END_SECONDS if with_notices else 0

    def follow(
        self,
        slot: Slot,
        stored: StoredGame,
        caller: Caller,
        invite: str | None,
        batch: Batch,
        read: Callable[[StoredGame, Caller, Position], Batch],
        with_notices: bool = False,
    ) -> Iterator[Sequence[Message]]:
        """The events of `batch`, then each later batch's, and none after a quiet while.

        It ends after the game, when the caller may no longer see it or has hung up, or when the server stops.
        """
        game_id, open_until = stored.id, math.inf

        def read_on(stored: StoredGame, caller: Caller) -> Batch:
            return read(stored, caller, batch.reached)

        def messages(game: Game, batch: Batch) -> Sequence[Message]:
            nonlocal open_until
            if self.seconds_open(game, with_notices) > 0:  # To read an old game leaves nothing in Redis.
                see(game)
            if batch.ended and not batch.more:
                open_until = time.monotonic() + self.seconds_open(game, with_notices)
            if inbox is None:
                return batch.events
            return [*batch.events, *((None, notice) for notice in inbox.take(game.seats))]

        def read_more() -> tuple[Sequence[Message], bool]:
            nonlocal batch
            latest, later = self.read_again(game_id, follower, invite, batch.reached, read_on)
            found, batch = messages(latest.game, later), later
            return found, batch.more

        with (
            self._visit(game_id, caller, slot.has_hung_up, AFTER_STREAM_SECONDS) as see,
            self._notices.inbox(game_id, slot.signal) if with_notices else nullcontext() as inbox,
        ):
            first = messages(stored.game, batch)
            if first and not batch.events:
                yield ()  # It tells a client that has resumed that it is up to date.
            yield first
            with self._fan_out.following(stored, caller, slot.signal) as follower:
                del stored  # Or each stream would keep a game of its own.
                yield from self._stream(slot, caller, read_more, batch.more, lambda: open_until)

    def attend(
        self, until: ExitStack, stored: StoredGame, caller: Caller, signal: Flag
    ) -> tuple[Follower, Inbox, Callable[[Game], None]]:
        """For a socket: what follows a game and its notices, and what makes the caller present at it."""
        visit = self._presence.visit(stored.id, caller.player_id, None, AFTER_STREAM_SECONDS)
        return (
            until.enter_context(self._fan_out.following(stored, caller, signal)),
            until.enter_context(self._notices.inbox(stored.id, signal)),
            until.enter_context(visit),
        )

    def follow_home(self, slot: Slot, caller: Caller, screen: HomeScreen) -> Iterator[Sequence[Json]]:
        """All the caller's games, then the news of each, and none after a quiet while."""

        def read_more() -> tuple[Sequence[Json], bool]:
            with self.readers:
                return screen.news(), False

        with screen.listening():
            yield from self._stream(slot, caller, read_more, behind=True)

    def _stream(
        self,
        slot: Slot,
        caller: Caller,
        read: Callable[[], tuple[Sequence[T], bool]],
        behind: bool,
        open_until: Callable[[], float] = lambda: math.inf,
    ) -> Iterator[Sequence[T]]:
        """What `read` gives each time that the slot is signalled. It also says whether there is more."""
        said_at = time.monotonic()
        while not (self._pubsub.closed or slot.abandoned):
            if (left := min(self._auth.seconds_left(caller), open_until() - time.monotonic())) <= 0:
                return
            if behind or slot.signal.wait(min(left, said_at + QUIET_SECONDS - time.monotonic())):
                try:
                    messages, behind = read()
                except Refusal:
                    return  # Reconnecting will tell them why.
                except Unavailable:
                    behind = True
                    slot.signal.wait(_OUTAGE_SECONDS)
                else:
                    if messages:
                        yield messages
                        said_at = time.monotonic()
            if time.monotonic() >= said_at + QUIET_SECONDS:
                yield ()
                said_at = time.monotonic()

    def _visit(
        self, game_id: str, caller: Caller, has_hung_up: Callable[[], bool] | None, seconds_after: float
    ) -> AbstractContextManager[Callable[[Game], None]]:
        return self._presence.visit(game_id, caller.player_id, has_hung_up, seconds_after, caller.device)

    def _take_slot(self, caller: Caller, kind: SlotKind, has_hung_up: Callable[[], bool] | None) -> Slot:
        if not self._room.acquire(blocking=False):
            detail = f"This server holds its limit of {self._most} open streams and long polls."
            raise Limited(detail, RETRY_SECONDS)
        slot = Slot(has_hung_up)
        slot.callback(self._room.release)
        try:
            if own := self._slots.take(caller):
                slot.callback(self._slots.give_back, own)
            self.count_open(kind, 1)
        except BaseException:
            slot.close()
            raise
        slot.callback(self.count_open, kind, -1)
        if has_hung_up:
            self._abandoned.watch(slot, has_hung_up)
        return slot

    def _wake_ups(self, caller: Caller, wait: Callable[[float], object], seconds: float) -> Iterator[None]:
        until = time.monotonic() + seconds
        while not self._pubsub.closed and (left := until - time.monotonic()) > 0:
            woken = wait(min(left, self._auth.seconds_left(caller)))
            self._auth.require_unexpired(caller)
            if woken and not self._pubsub.closed:
                yield

    def read_again(
        self,
        game_id: str,
        follower: Follower,
        invite: str | None,
        reached: Position,
        read: Callable[[StoredGame, Caller], T],
    ) -> tuple[StoredGame, T]:
        """The game as it is now, and what `read` makes of it. The game or the caller may have gone."""
        if live := follower.latest(reached):
            return live, read(self._games.visible(live, follower.caller.viewer(invite)), follower.caller)
        with self.readers:
            game = self._stored_games.read(game_id)
            caller = self._auth.again(follower.caller, along=game)
            stored = self._games.visible(game.get(), caller.viewer(invite))
            return stored, read(stored, caller)
