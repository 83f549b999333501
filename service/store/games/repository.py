"""Games in Redis: one stream each, a snapshot beside it, and a packed form once it has long ended.

A game that has moved to the archive reads just as a packed one does.
"""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from domain.events import DealScored, DealStarted, PhaseEvent
from domain.evolve import fold
from domain.frozen import replace
from domain.state import Game
from domain.variants import VARIANTS
from service.game_failures import guarded
from service.store import keys
from service.store.connection.client import Along, Read, RedisClient, checked
from service.store.connection.scripts import Script
from service.store.damage import Unreadable, reading
from service.store.errors import Conflict, Unavailable
from service.store.games import codec, idempotency, staging
from service.store.games.appending import CHECKPOINTS, Change, append_call
from service.store.games.archive import Archive
from service.store.games.codec import Entry
from service.store.games.idempotency import AlreadyDone, IdempotencyKey
from service.store.games.packing import pack, packed_snapshot, unpack
from service.store.games.snapshots import StoredGame, read_snapshot, write_snapshot
from service.time_slicing import paced

log = logging.getLogger(__name__)

_PAGE = 2000

_APPEND, _KEEP_SNAPSHOT = Script("games/append"), Script("games/keep_snapshot")
_RESCHEDULE, _PACK, _DELETE = Script("games/reschedule"), Script("games/pack"), Script("games/delete")


class GameRepository:
    def __init__(self, client: RedisClient, archive: Archive) -> None:
        self._client = client
        self._archive = archive

    def load(self, game_id: str, archived: bool = True) -> StoredGame | None:
        """Unless `archived`, only Redis is asked."""
        return self.read(game_id, archived).get()

    def read(self, game_id: str, archived: bool = True) -> Read[StoredGame | None]:
        if not keys.is_id(game_id):
            return Read(self._client, [], lambda _: None)
        return Read(
            self._client,
            [_latest(game_id)],
            lambda found: read_snapshot(found[0]) or self._rebuild(game_id, archived),
        )

    def load_many(self, game_ids: Sequence[str]) -> dict[str, StoredGame | None]:
        """From Redis alone. A game that cannot be read is logged and left out, so that it spoils no list."""
        snapshots = self._client.scatter([_latest(game_id) for game_id in game_ids])
        found: dict[str, StoredGame | None] = {}
        for game_id, data in zip(game_ids, snapshots, strict=True):
            with skipping(game_id):
                found[game_id] = read_snapshot(checked(data))
        others = [game_id for game_id, stored in found.items() if stored is None]
        values = self._client.scatter([("GET", keys.packed_log(id_)) for id_ in others])
        for game_id, packed in zip(others, values, strict=True):
            del found[game_id]
            with skipping(game_id):
                found[game_id] = (
                    unpacked_game(game_id, packed) if checked(packed) else self._rebuild(game_id, False)
                )
        return found

    def existing(self, game_ids: Sequence[str]) -> list[str]:
        """Those that are in Redis. Where most are not, this saves `load_many` a search for each."""
        found = self._client.gather([("EXISTS", keys.log(id_), keys.packed_log(id_)) for id_ in game_ids])
        return [game_id for game_id, exists in zip(game_ids, found, strict=True) if exists]

    def entries(
        self, game_id: str, first: int = 1, last: int | None = None, along: Along = None
    ) -> list[Entry]:
        """The entries with `seq` from `first` to `last`, as far as they exist."""
        found = self._streamed(game_id, first, last, along)
        if found is None and (packed := self._packed(game_id)):
            return unpack(packed, first, last)
        return found or []

    def read_stream(self, game_id: str, first: int, count: int) -> Read[list[Entry]]:
        """Up to `count` entries from `seq` `first` on. A game that has been packed gives none."""
        command = ("XRANGE", keys.log(game_id), f"{first}-0", "+", "COUNT", count)
        return Read(self._client, [command], lambda found: list(map(codec.read_entry, found[0])))

    def rows(self, game_id: str, along: Along = None) -> codec.Rows:
        """The whole log of a game that exists."""
        items = self._items(game_id, 1, None, along)
        return codec.read_rows(items) if items else codec.Rows.of(self.entries(game_id))

    def game_at(self, game_id: str, version: int) -> Game:
        """The game just after event `version`, which exists."""
        replies = self._client.call("HMGET", keys.snapshot(game_id), "latest", *CHECKPOINTS)
        earlier = [s.game for s in map(read_snapshot, replies) if s and s.game.version <= version]
        start = max(earlier, key=lambda game: game.version, default=None)
        if start and start.version == version:
            return start
        return fold(paced(self.entries(game_id, start.version + 1 if start else 1, version)), start)

    def append(self, change: Change, along: Along = None) -> StoredGame:
        """Raises `Conflict` unless the game is still as `before`, and `AlreadyDone` for a used key."""
        stored, names, arguments = append_call(self._client, change, self._archive.exists)
        reply = self._client.run(_APPEND, names, arguments, replicate=True, along=along)
        if reply == b"stored":
            return stored
        if len(change.events) > staging.BATCH:
            self._client.call("UNLINK", names[-1])
        if reply == b"incomplete":
            raise Unavailable("The store lost part of this write before it was complete. Try again.")
        raise Conflict() if reply == b"conflict" else AlreadyDone(reply, change.game_id)

    def append_all(self, changes: Sequence[Change]) -> dict[str, bool]:
        """Whether each was stored, or its game had moved on. One whose node cannot take it is left out.

        They share one sync of the disk. Nobody is answered for them, so no replica is waited for.
        """
        replies = self._client.run_all(
            _APPEND, [append_call(self._client, change, self._archive.exists)[1:] for change in changes]
        )
        return {changes[place].game_id: reply == b"stored" for place, reply in replies.items()}

    def recall(self, near: str, idempotency_key: IdempotencyKey | None) -> None:
        idempotency.recall(self._client, self._archive, near, idempotency_key)

    def recall_anywhere(self, idempotency_key: IdempotencyKey | None) -> None:
        """For a request that does not say which game it is about."""
        if idempotency_key and (near := idempotency.partition_with(self._client, idempotency_key.id)):
            self.recall(near, idempotency_key)

    def reschedule(self, game_id: str, commit: str, due_at: int | None, announce: bool = False) -> None:
        """Set or remove the game's due entry, unless it has moved on from `commit`."""
        names = [keys.log(game_id), keys.due("games", keys.partition_of(game_id))]
        self._client.run(
            _RESCHEDULE, names, [game_id, commit, "" if due_at is None else due_at, int(announce)]
        )

    def wake_followers(self, game_ids: Iterable[str]) -> None:
        """For a change to their views that is no event."""
        self._client.gather([("PUBLISH", keys.channel("game", game_id), "") for game_id in game_ids])

    def pack(self, stored: StoredGame) -> None:
        """Keep an ended game as one compressed value. It reads exactly as before."""
        if entries := self._streamed(stored.id, 1, None):
            packed = pack(entries, folded(stored.id, entries))
            names = [keys.log(stored.id), keys.snapshot(stored.id), keys.packed_log(stored.id)]
            self._client.run(_PACK, names, [entries[-1].commit, packed])

    def is_packed(self, game_id: str) -> bool:
        return bool(self._client.call("EXISTS", keys.packed_log(game_id)))

    def delete(self, game_id: str, ended_at: int = 0) -> None:
        own = (keys.deletions, keys.log, keys.snapshot, keys.packed_log, keys.analysis)
        self._client.run(_DELETE, [key(game_id) for key in own], [ended_at])

    def _streamed(
        self, game_id: str, first: int, last: int | None, along: Along = None
    ) -> list[Entry] | None:
        items = self._items(game_id, first, last, along)
        return items and [*map(codec.read_entry, paced(items))]

    def _items(self, game_id: str, first: int, last: int | None, along: Along = None) -> list[Any] | None:
        """None if there is no stream, or it went while it was being read."""
        stream, found = keys.log(game_id), list[Any]()
        while True:
            read = (
                "XRANGE",
                stream,
                f"{first + len(found)}-0",
                "+" if last is None else f"{last}-0",
                "COUNT",
                _PAGE,
            )
            page, exists = map(checked, self._client.carry(stream, [read, ("EXISTS", stream)], along))
            if not exists:
                return None
            found += page
            if len(page) < _PAGE:
                return found

    def _rebuild(self, game_id: str, archived: bool) -> StoredGame | None:
        if entries := self._streamed(game_id, 1, None):
            stored = folded(game_id, entries)
            with suppress(Unavailable):  # A full store can still be read.
                names = [keys.log(game_id), keys.snapshot(game_id)]
                self._client.run(_KEEP_SNAPSHOT, names, [stored.commit, write_snapshot(stored)])
            return stored
        packed = self._packed(game_id, archived)
        return unpacked_game(game_id, packed) if packed else None

    def _packed(self, game_id: str, archived: bool = True) -> bytes | None:
        """A game takes its next form before it loses the last, so one who looks in this order finds it."""
        packed: bytes | None = self._client.call("GET", keys.packed_log(game_id))
        return packed or (self._archive.packed_log(game_id) if archived else None)


def unpacked_game(game_id: str, packed: bytes) -> StoredGame:
    return packed_snapshot(packed) or folded(game_id, unpack(packed))


@contextmanager
def skipping(game_id: str) -> Iterator[None]:
    """Around the reading of one game among many."""
    try:
        with reading():
            yield
    except Unreadable as error:
        log.warning("Game %s is passed over: %s.", game_id, error)


def _latest(game_id: str) -> tuple[str, str, str]:
    return "HGET", keys.snapshot(game_id), "latest"


def folded(game_id: str, entries: Sequence[Entry]) -> StoredGame:
    """A game that is not installed comes to an outline, with no deal: enough to list it or refuse it."""
    last, begun = entries[-1], fold(entries[:1])
    if begun.created.variant not in VARIANTS:
        outline = fold(e for e in entries if not isinstance(e.event, DealStarted | PhaseEvent | DealScored))
        return StoredGame(game_id, last.commit, replace(outline, version=last.seq, updated_at=last.at))
    with guarded(game_id, begun.created):
        return StoredGame(game_id, last.commit, fold(paced(entries[1:]), begun))
