"""A whole log as one compressed value: how an ended game is kept, and the events of a replay.

Format 1 is the byte 1, then the MessagePack array `[snapshot, times, commits, rows]`. `snapshot` is
deflated, or empty. `times` is a deflated array of steps in milliseconds. `commits` is
`[ids joined, deflated array of how many events share each]`. `rows` is a deflated array of events.
"""

import zlib
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import Any

from msgspec import msgpack

from service.store.codec import Entry, from_row, to_row
from service.store.errors import NewerFormat
from service.store.snapshots import Stored, read_snapshot, write_snapshot

FORMAT = 1


def pack(entries: Sequence[Entry], stored: Stored | None = None) -> bytes:
    # Like values lie together, which halves the size.
    steps = [after - before for before, after in pairwise([0, *(entry.at for entry in entries)])]
    runs = [(commit, len(list(run))) for commit, run in groupby(entry.commit for entry in entries)]
    commits = [bytes.fromhex("".join(commit for commit, _ in runs)), _deflate([count for _, count in runs])]
    snapshot = zlib.compress(write_snapshot(stored), 9) if stored else b""
    rows = _deflate([to_row(entry.event) for entry in entries])
    return bytes([FORMAT]) + msgpack.encode([snapshot, _deflate(steps), commits, rows])


def unpack(packed: bytes, first: int = 1, last: int | None = None) -> list[Entry]:
    """The entries with `seq` from `first` to `last`."""
    _snapshot, steps, (ids, counts), rows = _sections(packed)
    counts = _inflate(counts)
    size = len(ids) // max(len(counts), 1)
    commits = [
        ids[size * run : size * (run + 1)].hex() for run, count in enumerate(counts) for _ in range(count)
    ]
    columns = list(zip(accumulate(_inflate(steps)), _inflate(rows), commits, strict=True))[first - 1 : last]
    return [Entry(seq, at, from_row(row), commit) for seq, (at, row, commit) in enumerate(columns, first)]


def packed_snapshot(packed: bytes) -> Stored | None:
    snapshot = _sections(packed)[0]
    return read_snapshot(zlib.decompress(snapshot)) if snapshot else None


def _sections(packed: bytes) -> Any:
    if packed[0] > FORMAT:
        raise NewerFormat("game", packed[0])
    return msgpack.decode(packed[1:])


def _deflate(value: object) -> bytes:
    return zlib.compress(msgpack.encode(value), 9)


def _inflate(data: bytes) -> Any:
    return msgpack.decode(zlib.decompress(data))
