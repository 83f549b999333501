"""What is remembered of a request that carried an idempotency key: enough to work its answer out again.

A record is a string that expires. With a database, that of a request which changed the game in its path is
a field of that game's hash instead, which is smaller and goes to the database with the game.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

from service.store import keys
from service.store.connection.client import Read, RedisClient
from service.store.connection.scripts import Script
from service.store.errors import NewerFormat
from service.store.games.archive import Archive

FORMAT = 1
KEPT_SECONDS = 25 * 3600

# A record in a game's hash: the format, the body's fingerprint, the version and the commit id.
_COMPACT = struct.Struct("<B12sI4s")
# The hash as one value: each field, which is a key's id, and its record.
_PACKED = struct.Struct(f"12s{_COMPACT.size}s")
_RECALL = Script("games/recall")


@dataclass(frozen=True)
class IdempotencyKey:
    id: str
    """Derived from the caller, the path and the key."""
    fingerprint: str
    """Derived from the body."""
    game_id: str | None = None
    """The game in the request's path, if any."""
    literal_fingerprint: str | None = None
    """With the body's empty lists and objects, if it has any, as an earlier release would have stored it."""

    def matches(self, fingerprint: str) -> bool:
        return fingerprint in (self.fingerprint, self.literal_fingerprint)

    def record(self, subject_id: str, version: int, commit: str) -> str:
        return f"{FORMAT} {self.fingerprint} {subject_id} {version} {commit}"

    def compact_record(self, version: int, commit: str) -> bytes:
        return _COMPACT.pack(FORMAT, bytes.fromhex(self.fingerprint), version, bytes.fromhex(commit))

    @property
    def field(self) -> bytes:
        return bytes.fromhex(self.id)


class AlreadyDone(Exception):
    """An earlier request with this key succeeded, leaving the game or replay `subject_id` at `version`."""

    def __init__(self, record: bytes, game_id: str = "") -> None:
        """`game_id` is the game whose hash a compact record is from."""
        is_text = record[:1].isdigit()
        if (found := int(record.split()[0]) if is_text else record[0]) > FORMAT:
            raise NewerFormat("request", found)
        if is_text:
            _, self.fingerprint, self.subject_id, version, _ = record.decode().split()
        else:
            _, fingerprint, version, _ = _COMPACT.unpack(record)
            self.fingerprint, self.subject_id = fingerprint.hex(), game_id
        self.version = int(version)


def partition_with(client: RedisClient, retry_id: str) -> str | None:
    """The start of an id in the partition that holds this key's record, if any does."""
    starts = [f"{partition:02x}" for partition in keys.PARTITIONS]
    found = client.values([keys.retry(start, retry_id) for start in starts])
    return next(compress(starts, found), None)


def was_used(client: RedisClient, key: IdempotencyKey) -> bool:
    """Whether a request with this key has succeeded, wherever in Redis its record is."""
    in_game = (
        key.game_id
        and keys.is_id(key.game_id)
        and client.call("HEXISTS", keys.retries(key.game_id), key.field)
    )
    return bool(in_game or partition_with(client, key.id))


def recall(client: RedisClient, archive: Archive, near: str, key: IdempotencyKey | None) -> None:
    """Raise `AlreadyDone` if the key has been used."""
    if key is None:
        return
    names = [keys.retry(near, key.id)]
    if key.game_id == near:
        names += [keys.retries(near), keys.log(near)]
    record = client.run(_RECALL, names, [KEPT_SECONDS, key.field], replicate=True)
    if record == b"archived":
        record = dict(unpack_records(archive.idempotency_records(near))).get(key.field)
    if record:
        raise AlreadyDone(record, near)


def read_records(client: RedisClient, game_id: str) -> Read[bytes]:
    """A game's hash of records, as one value."""
    return Read(client, [("HGETALL", keys.retries(game_id))], lambda replies: b"".join(replies[0]))


def unpack_records(packed: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each field and its record."""
    return _PACKED.iter_unpack(packed)
