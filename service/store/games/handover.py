"""Redis's side of moving ended games to the database: what waits to be recorded, and what may be dropped.

`due:results` has the games that have just ended. `due:archive` has those that are to leave Redis, and the
backlog of an upgrade, which thus never delays a fresh result.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress

from service.store import keys
from service.store.admin.scan import members
from service.store.connection.client import Read, RedisClient
from service.store.connection.failures import warn
from service.store.connection.pool import Command
from service.store.connection.replies import pairs
from service.store.connection.scripts import Script
from service.store.errors import Unavailable
from service.store.games.idempotency import read_records
from service.store.games.snapshots import StoredGame
from service.store.jobs.schedule import LEASE_MS

# Callers work out the ids of quick matches, rematches and boards. One who found no such game a moment ago
# must not make it again once it has been archived.
_REMEMBERED_MS = 60_000
_FAILURE_KEPT_MS = 3 * LEASE_MS
_COPIES = [keys.database(partition) for partition in keys.COPIED]
_RECORDED, _EVICT = Script("games/recorded"), Script("games/evict")


class Handover:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def database_id(self) -> str | None:
        """Of the database that holds this store's history, if one does."""
        found: bytes | None = self._client.call("GET", self._client.first_answering(_COPIES))
        return found.decode() if found else None

    def require_data(self) -> None:
        """For a process that has a database. What it added to an empty Redis would bar a restore."""
        if self.database_id() is None:
            lost = "The store has lost its data, and waits to be restored."
            warn("lost", f"{lost} Put Redis's files back, or run `tricklog restore`.")
            raise Unavailable(lost)

    def adopt(self, database_id: str) -> None:
        """Unless the store has a database already."""
        self._client.call("SET", self._client.first_answering(_COPIES), database_id, "NX")

    def spread(self, database_id: str) -> None:
        """Write every copy, as far as Redis takes writes."""
        self._client.scatter([("SET", key, database_id, "NX") for key in _COPIES])

    def queue_backlog(self) -> None:
        """Have every game looked at. Each has an entry in `due:games`, however long ago it ended."""
        for partition in keys.PARTITIONS:
            games, archive = keys.due("games", partition), keys.due("archive", partition)
            self._client.scatter([("ZUNIONSTORE", archive, 2, archive, games, "WEIGHTS", 0, 0)])

    def game_ids(self, partitions: Collection[int] = keys.PARTITIONS) -> Iterator[str]:
        """Of every game in Redis, once or more each."""
        for partition in partitions:
            for game_id, _ in members(self._client, keys.due("games", partition), "ZSCAN"):
                yield game_id.decode()

    def is_waiting(self, game_id: str) -> bool:
        """Whether it has ended, and its result is still to be recorded."""
        return (
            self._client.call("ZSCORE", keys.due("results", keys.partition_of(game_id)), game_id) is not None
        )

    def waiting(self) -> list[str]:
        """The games of which `is_waiting` holds."""
        found = self._client.gather([("ZRANGE", keys.due("results", p), 0, -1) for p in keys.PARTITIONS])
        return [game_id.decode() for game_ids in found for game_id in game_ids]

    def idempotency_records(self, game_id: str) -> Read[bytes]:
        return read_records(self._client, game_id)

    def lasting(self, games: Sequence[StoredGame]) -> list[StoredGame]:
        """Those of these, which have been read, that a failover could not take back."""
        nodes = {stored.id: self._client.node_for(keys.log(stored.id)) for stored in games}
        confirmed = set()
        for node, game_id in {node: game_id for game_id, node in nodes.items()}.items():
            with suppress(Unavailable):
                self._client.confirm(keys.log(game_id))
                confirmed.add(node)
        return [stored for stored in games if nodes[stored.id] in confirmed]

    def announce_results(self) -> None:
        self._client.call("PUBLISH", keys.feed_channel(), "")

    def announce_end(self, game_id: str, commit: str) -> None:
        self._client.call("PUBLISH", keys.channel("game", game_id), commit)

    def note_outcome(self, done: Collection[str], refused: Mapping[str, str]) -> None:
        """Of a batch: the games that are dealt with, and why each other is not."""
        commands: list[Command] = [("HDEL", keys.set_aside(), *done)] if done else []
        self._client.scatter([*commands, *(("HSET", keys.set_aside(), *pair) for pair in refused.items())])

    def set_aside(self) -> dict[str, str]:
        """The games that could not be recorded, each with the reason."""
        return {
            id_.decode(): why.decode() for id_, why in pairs(self._client.call("HGETALL", keys.set_aside()))
        }

    def note_write(self, failed: bool) -> None:
        key = keys.database_failure()
        self._client.scatter([("SET", key, "", "PX", _FAILURE_KEPT_MS) if failed else ("DEL", key)])

    def is_failing(self) -> bool:
        """Whether the database would not take the last batch. Only that shows a disk to be full."""
        return self._client.scatter([("EXISTS", keys.database_failure())]) == [1]

    def recorded_at(self, game_ids: Sequence[str], now: int) -> list[int]:
        """When the database was first seen to hold each of these, which it does now."""
        self._client.scatter([("HSETNX", keys.recording_times(id_), id_, now) for id_ in game_ids])
        found = self._client.gather([("HGET", keys.recording_times(id_), id_) for id_ in game_ids])
        return [int(at or 0) for at in found]  # A Redis that is too full to note it needs the room.

    def postpone(self, games: Mapping[str, tuple[str, int | None]]) -> None:
        """For each game, its commit and when it is to leave Redis; None if it is running or gone."""
        calls = [
            ([keys.log(id_), *_due_sets(id_)[1:]], [id_, commit, "" if at is None else at])
            for id_, (commit, at) in games.items()
        ]
        self._client.run_all(_RECORDED, calls)

    def evict(self, games: Sequence[StoredGame], now: int) -> bool:
        """False if some could not be."""
        calls: list[tuple[Sequence[str], Command]] = []
        for stored in games:
            own = (keys.log, keys.snapshot, keys.packed_log, keys.retries, keys.analysis, keys.failures)
            names = [*(key(stored.id) for key in own), *_due_sets(stored.id), keys.just_archived(stored.id)]
            names += [keys.recording_times(stored.id), keys.absent(stored.id)]
            created = stored.game.created
            foreseeable = created.quick_match or created.rematch_of or created.challenge_id or created.origin
            calls.append((names, [stored.id, now, _REMEMBERED_MS if foreseeable else 0]))
        return len(self._client.run_all(_EVICT, calls)) == len(calls)


def _due_sets(game_id: str) -> list[str]:
    partition = keys.partition_of(game_id)
    return [keys.due("games", partition), keys.due("results", partition), keys.due("archive", partition)]
