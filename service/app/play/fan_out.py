"""One read of a changed game for all who follow it in this process, and none if this process changed it.

Whatever is unusual, such as a token that has gone or a history that has changed, is not decided here. The
follower is given no game, and reads the store for itself.
"""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice

from domain.state import Game
from service.app.auth import Caller
from service.app.play.live_game import LiveGame, Position, head_of
from service.store import keys
from service.store.connection.client import Along
from service.store.connection.signals import Flag, set_all
from service.store.errors import Unavailable
from service.store.games.appending import Change
from service.store.games.codec import Entry
from service.store.games.snapshots import StoredGame
from service.store.players.repository import Lookup
from service.store.store import Store

SPOT_CHECKS = 8
"""How many spectators' tokens are looked up with each change, in rotation. Those of seated players always
are. A revocation is announced, so this only matters if a cluster loses the announcement."""
# Thousands may be woken at once. They read a few at a time, which leaves connections free for moves.
_READERS = 8
_MOST_NEW_EVENTS = 200


class Follower:
    """One stream or long poll. It listens for its player's revocations."""

    def __init__(self, followed: "_FollowedGame", caller: Caller, signal: Flag) -> None:
        self._followed = followed
        self.caller = caller
        self.channels = [keys.channel("tokens", caller.player_id)] if caller.player_id else []
        self.signal = signal
        self.revoked = False

    def wake(self, channel: str, message: str = "") -> None:
        self._followed.doubt(self)
        self.signal.set()

    def latest(self, reached: Position) -> LiveGame | None:
        """The game with every event after `reached`, unless the follower must read for itself."""
        live = self._followed.latest(self)
        return None if self.revoked or live is None or live.entries_after(reached) is None else live


class _Check(Lookup):
    """The profiles of a game's players, and in the same commands the tokens of some followers."""

    def __init__(self, store: Store, player_ids: Sequence[str], followers: Iterable[Follower]) -> None:
        self.player_ids, self.followers, self._clock = player_ids, list(followers), store.clock
        tokens = [(f.caller.player_id or "", f.caller.token_digest) for f in self.followers]
        super().__init__(store.client, player_ids, tokens)

    def mark_revoked(self) -> "_Check":
        for follower in self.followers:
            if not self.holds(
                follower.caller.player_id or "", follower.caller.token_digest, self._clock.now()
            ):
                follower.revoked = True
                follower.signal.set()
        return self


class _FollowedGame:
    """One game and its followers. It listens for the game's appends, each announced by its commit id."""

    def __init__(self, store: Store, readers: threading.Semaphore, stored: StoredGame) -> None:
        self._store, self._readers, self.game_id = store, readers, stored.id
        self.channels = [keys.channel("game", stored.id)]
        self.followers: set[Follower] = set()
        self._by_player: OrderedDict[str, list[Follower]] = OrderedDict()
        self._doubted: set[Follower] = set()
        self._live: LiveGame | None = LiveGame.of(stored, {})
        self._stale = True
        self._announced = ""
        self._appending = 0
        self._put_off: list[str] = []
        self._failure: Unavailable | None = None
        self._lock = threading.Lock()
        self._reading = threading.Lock()

    def add(self, follower: Follower) -> None:
        with self._lock:
            self.followers.add(follower)
            if player_id := follower.caller.player_id:
                self._by_player.setdefault(player_id, []).append(follower)
                self._doubted.add(follower)

    def remove(self, follower: Follower) -> None:
        with self._lock:
            self.followers.remove(follower)
            self._doubted.discard(follower)
            if player_id := follower.caller.player_id:
                self._by_player[player_id].remove(follower)
                if not self._by_player[player_id]:
                    del self._by_player[player_id]

    def doubt(self, follower: Follower) -> None:
        with self._lock:
            if follower in self.followers:
                self._doubted.add(follower)

    def wake(self, channel: str, message: str = "") -> None:
        with self._lock:
            if message and self._appending:  # It may be our own, which can overtake Redis's reply.
                self._put_off.append(message)
                return
            if self._live and message == self._live.commit:
                return
            self._stale, self._announced = True, message
        self._wake_followers()

    def check(self, game: Game, also: Iterable[Follower] = ()) -> _Check:
        members = game.named_ids
        with self._lock:
            others = list(islice((id_ for id_ in self._by_player if id_ not in members), SPOT_CHECKS))
            for player_id in others:
                self._by_player.move_to_end(player_id)
            followers = {follower for id_ in members + others for follower in self._by_player.get(id_, ())}
        return _Check(self._store, members, followers.union(also))

    def append(self, change: Change, check: _Check) -> StoredGame:
        with self._lock:
            self._appending += 1
        try:
            stored = self._store.games.append(change, check)
            with suppress(Unavailable):  # Then the announcement makes a follower read.
                self._take_over(change, stored, check)
            return stored
        finally:
            with self._lock:
                self._appending -= 1
                put_off, self._put_off = self._put_off, []
            for commit in put_off:
                self.wake(self.channels[0], commit)

    def latest(self, asker: Follower) -> LiveGame | None:
        """The first to ask reads for everyone. Those who waited for that read also share its failure."""
        failure = self._failure
        with self._reading:
            if self._failure and self._failure is not failure:
                raise Unavailable(*self._failure.args) from self._failure
            if self._stale or asker in self._doubted:
                with self._readers:
                    self._refresh()
            return self._live

    def _take_over(self, change: Change, stored: StoredGame, check: _Check) -> None:
        game, before = stored.game, change.before
        if not (before and change.events and check.player_ids == game.named_ids):
            return
        check.mark_revoked()
        numbered = enumerate(change.events, before.game.version + 1)
        added = [Entry(seq, game.updated_at, event, stored.commit) for seq, event in numbered]
        with self._lock:
            if self._live is None or head_of(self._live) != head_of(before):
                return
            self._live = self._live.then(stored, added, check.get())
        self._wake_followers()

    def _refresh(self) -> None:
        with self._lock:
            known, stale, doubted = self._live, self._stale, self._doubted
            self._stale, self._doubted = False, set()
        try:
            if not stale:
                _Check(self._store, (), doubted).mark_revoked()
                return
            found = self._read(known, doubted)
            if found and self._store.voids.among([found]):
                found = replace(found, voided=True)
        except BaseException as error:
            with self._lock:
                self._stale, self._doubted = True, self._doubted | (doubted & self.followers)
                self._failure = error if isinstance(error, Unavailable) else None
            raise
        with self._lock:
            if self._live is known:
                self._live = found
            else:  # An append of our own came between, and either may be the later.
                self._stale = True
        # What was found may be newer than any announcement so far, and then its own will wake nobody.
        if self._stale or found is None or found.commit not in (self._announced, known and known.commit):
            self._wake_followers()

    def _read(self, known: LiveGame | None, doubted: set[Follower]) -> LiveGame | None:
        games = self._store.games
        if known is None:
            stored = games.load(self.game_id)
            return (
                LiveGame.of(stored, self.check(stored.game, doubted).mark_revoked().get()) if stored else None
            )
        game = games.read(self.game_id)
        log = games.read_stream(self.game_id, known.game.version, _MOST_NEW_EVENTS)
        check = self.check(known.game, doubted)
        self._store.client.fetch(game, log, check)
        check.mark_revoked()
        if (stored := game.get()) is None:
            return None
        if stored.game.named_ids != check.player_ids:
            check = self.check(stored.game).mark_revoked()
        entries = [entry for entry in log.get() if entry.seq <= stored.game.version]
        ends = [Position(entry.seq, entry.commit) for entry in entries[:1] + entries[-1:]]
        if ends == [head_of(known), head_of(stored)]:
            return known.then(stored, entries[1:], check.get())
        return LiveGame.of(stored, check.get())

    def _wake_followers(self) -> None:
        set_all([follower.signal for follower in tuple(self.followers)])


class FanOut:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._followed: dict[str, _FollowedGame] = {}
        self._lock = threading.Lock()
        self.readers = threading.BoundedSemaphore(_READERS)
        """Held by whoever reads the store because they were woken."""

    @contextmanager
    def following(self, stored: StoredGame, caller: Caller, signal: Flag) -> Iterator[Follower]:
        """The follower is signalled once as soon as it is listening, so nothing falls in between."""
        pubsub = self._store.pubsub
        with self._lock:
            followed = self._followed.get(stored.id)
            is_first = followed is None
            if followed is None:
                followed = self._followed[stored.id] = _FollowedGame(self._store, self.readers, stored)
            followed.add(follower := Follower(followed, caller, signal))
        del stored  # Or each follower would keep a game of its own for as long as it waits.
        try:
            pubsub.add(follower, *[followed] * is_first)
            if not (is_first or follower.channels):
                follower.signal.set()
            yield follower
        finally:
            with self._lock:
                followed.remove(follower)
                if is_last := not followed.followers:
                    del self._followed[followed.game_id]
            pubsub.remove(follower, *[followed] * is_last)

    def read_profiles(self, stored: StoredGame, actor_id: str | None) -> Lookup:
        """The other players', at least. Give it to `append`, and the game's followers need no read."""
        if followed := self._followed.get(stored.id):
            return followed.check(stored.game)
        return Lookup(self._store.client, [id_ for id_ in stored.game.members if id_ != actor_id])

    def append(self, change: Change, along: Along) -> StoredGame:
        """`GameRepository.append`, which also hands the new events to the game's followers."""
        if isinstance(along, _Check) and (followed := self._followed.get(change.game_id)):
            return followed.append(change, along)
        return self._store.games.append(change, along)
