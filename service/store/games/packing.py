"""A whole log as one compressed value: how an ended game is kept, and the events of a replay.

Format 1 is the byte 1, then the MessagePack array `[snapshot, times, commits, table]`. Like values lie
together in it, which is what brings ten deals under 8 KB. To deflate is to use zlib.

- `table` is the deflated array `[[[type, [column, ...]], ...], order]`. A column holds one field, in the
  codec's order, of every event of that type. `order` gives each event's type, by its place in the first list.
  In the fields of `_CARD_FIELDS`, a card is its place in `_CARDS`.
- `times` is eight deflated planes. Plane n has byte n of each step in milliseconds, signed and little-endian.
- `commits` is `[ids joined, deflated array of how many events share each]`.
- `snapshot` is empty, or deflated with the first 1,024 bytes of the inflated table as its dictionary.
"""

import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain, islice, pairwise, repeat
from operator import sub
from typing import Any

from msgspec import msgpack

from service.store.errors import NewerFormat
from service.store.games.codec import FIELDS, Entry, Rows, from_row, padded
from service.store.games.snapshots import StoredGame, read_snapshot, write_snapshot
from service.time_slicing import paced

FORMAT = 1

# Not the domain's pack, whose order may change. A card that is not here is stored as its text.
_CARDS = (*(rank + suit for suit in "CDHS" for rank in "23456789TJQKA"), "BJ", "LJ")
_CARD_FIELDS = ("card", "cards", "hand", "hands", "received")
_PLACES = {card: place for place, card in enumerate(_CARDS)}
_TEXTS = dict(enumerate(_CARDS))
_PLANES = 8
_DICTIONARY = 1024
_LEVEL = 5
"""Of compression. The highest takes several times as long here, and saves little."""


def pack(log: Sequence[Entry] | Rows, stored: StoredGame | None = None) -> bytes:
    log = log if isinstance(log, Rows) else Rows.of(log)
    joined = struct.pack(f"<{len(log.times)}q", *map(sub, log.times, [0, *log.times]))
    times = [_deflated(joined[plane::_PLANES]) for plane in range(_PLANES)]
    starts = [n for n, (before, commit) in enumerate(pairwise([None, *log.commits])) if commit != before]
    counts = [*map(sub, [*starts[1:], len(log.commits)], starts)]
    commits = [bytes.fromhex("".join([log.commits[n] for n in starts])), _deflated(msgpack.encode(counts))]
    table, snapshot = msgpack.encode(_table(log.rows)), b""
    if stored:
        deflater = zlib.compressobj(_LEVEL, zdict=table[:_DICTIONARY])
        snapshot = deflater.compress(write_snapshot(stored)) + deflater.flush()
    return bytes([FORMAT]) + msgpack.encode([snapshot, times, commits, _deflated(table)])


def unpack(packed: bytes, first: int = 1, last: int | None = None) -> list[Entry]:
    """The entries with `seq` from `first` to `last`."""
    _snapshot, times, (ids, counts), table = _sections(packed)
    counts = msgpack.decode(zlib.decompress(counts))
    size = len(ids) // max(len(counts), 1)
    commits = chain.from_iterable(
        repeat(ids[size * run : size * (run + 1)].hex(), count) for run, count in enumerate(counts)
    )
    rows = _rows(*msgpack.decode(zlib.decompress(table)))
    wanted = islice(paced(zip(accumulate(_steps(times)), rows, commits, strict=True)), first - 1, last)
    return [Entry(seq, at, from_row(row), commit) for seq, (at, row, commit) in enumerate(wanted, first)]


def packed_snapshot(packed: bytes) -> StoredGame | None:
    snapshot, _times, _commits, table = _sections(packed)
    try:
        inflater = zlib.decompressobj(zdict=zlib.decompressobj().decompress(table, _DICTIONARY))
        data = inflater.decompress(snapshot)
    except zlib.error:
        return None  # It only saves work, and the log may be sound.
    return read_snapshot(data) if inflater.eof else None


def _deflated(data: bytes) -> bytes:
    return zlib.compress(data, _LEVEL)


def _sections(packed: bytes) -> Any:
    if packed[0] > FORMAT:
        raise NewerFormat("game", packed[0])
    return msgpack.decode(packed[1:])


def _steps(times: list[bytes]) -> tuple[int, ...]:
    planes = list(map(zlib.decompress, times))
    joined = bytearray(len(planes[0]) * _PLANES)
    for number, plane in enumerate(planes):
        joined[number::_PLANES] = plane
    return struct.unpack(f"<{len(planes[0])}q", joined)


def _table(rows: Sequence[list[Any]]) -> list[Any]:
    kinds = [row[0] for row in rows]
    places = {kind: place for place, kind in enumerate(dict.fromkeys(kinds))}
    by_type: dict[str, list[list[Any]]] = {kind: [] for kind in places}
    for row in rows:
        by_type[row[0]].append(row)
    groups = [[kind, _recoded(kind, _columns(kind, same), _PLACES)] for kind, same in by_type.items()]
    return [groups, [*map(places.__getitem__, kinds)]]


def _columns(kind: str, same: list[list[Any]]) -> list[Any]:
    if len(widths := set(map(len, same))) > 1:
        same = [[kind, *padded(kind, row[1:], max(widths) - 1)] for row in same]
    return list(zip(*same, strict=True))[1:]


def _rows(groups: list[Any], order: list[int]) -> Iterator[list[Any]]:
    sources = [(kind, zip(*_recoded(kind, columns, _TEXTS), strict=True)) for kind, columns in groups]
    return ([kind, *next(values, ())] for kind, values in map(sources.__getitem__, order))


def _recoded(kind: str, columns: list[Any], codes: Mapping[Any, Any]) -> list[Any]:
    def within(values: Any) -> list[Any]:
        if values and isinstance(values[0], list | tuple):
            return [*map(within, values)]
        return [*map(codes.get, values, values)]

    with_cards = {place for place, name in enumerate(FIELDS.get(kind, ())) if name in _CARD_FIELDS}
    return [within(column) if place in with_cards else column for place, column in enumerate(columns)]
