"""Putting right what is derived, while others write. Each step says whether it changed anything."""

from collections.abc import Iterator, Sequence

from domain.evolve import fold
from service.store import keys
from service.store.admin.scan import members
from service.store.connection.replies import pairs
from service.store.connection.scripts import Script
from service.store.damage import Unreadable, reading
from service.store.games.codec import Entry
from service.store.games.indexes import is_entry
from service.store.games.packing import pack, packed_snapshot
from service.store.games.snapshots import StoredGame, read_snapshot, write_snapshot
from service.store.jobs.schedule import LEASE_MS, LONGEST_BACK_OFF_MS
from service.store.store import Store

_REPLACE_SNAPSHOT, _BRING_FORWARD = Script("admin/replace_snapshot"), Script("admin/bring_forward")


class Repair:
    def __init__(self, store: Store) -> None:
        self._client = store.client
        self._clock = store.clock
        self._schedule = store.schedule
        self._identities = store.identities

    def snapshot(self, stored: StoredGame, entries: Sequence[Entry]) -> bool:
        """`stored` is the fold of `entries`."""
        if packed := self._client.call("GET", keys.packed_log(stored.id)):
            # Packed since it was read, it may have more events than we have seen, unless it had ended.
            if not stored.game.ended or _holds(packed, stored):
                return False
            return bool(self._client.call("SET", keys.packed_log(stored.id), pack(entries, stored), "XX"))
        if self._snapshot_is_right(stored, entries):
            return False
        names = [keys.log(stored.id), keys.snapshot(stored.id)]
        return bool(self._client.run(_REPLACE_SNAPSHOT, names, [stored.commit, write_snapshot(stored)]))

    def due(self, stored: StoredGame, at: int) -> bool:
        """See that the game is due by `at`. Sooner does no harm: a worker then sets the right time."""
        now, game_id = self._clock.now(), stored.id
        names = [keys.log(game_id), keys.packed_log(game_id), keys.due("games", keys.partition_of(game_id))]
        # Never in the past, where a store's worth of old games would stand before every live turn.
        times = max(at, now), max(at, now + LONGEST_BACK_OFF_MS + LEASE_MS)
        return bool(self._client.run(_BRING_FORWARD, names, [game_id, stored.commit, *times]))

    def job(self, kind: str, id_: str) -> bool:
        """See that a replay is due. Too soon does no harm: a worker sets the right time."""
        return self._schedule.add(kind, id_, self._clock.now())

    def lacks(self, lists: Sequence[str], entry: str) -> bool:
        return None in self._client.gather([("ZSCORE", key, entry) for key in lists])

    def entries_of(self, key: str) -> Iterator[tuple[str, int, bool]]:
        """A list's entries, when each was written, and whether it was malformed and has been removed."""
        for member, score in members(self._client, key, "ZSCAN"):
            entry = member.decode(errors="replace")
            if malformed := not is_entry(entry):
                self._client.call("ZREM", key, member)
            yield entry, int(float(score)), malformed

    def external(self, digest: str, player_id: str | None = None) -> bool:
        """Make the entry agree with this player, or with the one whom it names. Raises `Unreadable`."""
        identities = self._identities
        with reading():
            holder = identities.entry(digest)
            if player_id is None:
                wrong = holder is not None and not identities.has(holder, digest)
                return wrong and identities.release(digest, holder or "")
            if holder == player_id or not identities.has(player_id, digest):
                return False
            holder = identities.claim(digest, player_id)
        if holder != player_id:
            raise Unreadable("another player has the same external id")
        return True

    def _snapshot_is_right(self, stored: StoredGame, entries: Sequence[Entry]) -> bool:
        try:
            with reading():
                flat = self._client.call("HGETALL", keys.snapshot(stored.id))
        except Unreadable:
            return False
        fields = dict(pairs(flat))
        commit, latest = fields.pop(b"commit", None), read_snapshot(fields.pop(b"latest", None))
        if (commit, latest) != (stored.commit.encode(), stored):
            return False
        game = None
        checkpoints = [found.game for found in map(read_snapshot, fields.values()) if found]
        for checkpoint in sorted(checkpoints, key=lambda game: game.version):
            game = fold(entries[game.version if game else 0 : max(checkpoint.version, 1)], game)
            if game != checkpoint:
                return False
        return True


def _holds(packed: bytes, stored: StoredGame) -> bool:
    try:
        with reading():
            return packed_snapshot(packed) == stored
    except Unreadable:
        return False
