"""A folded game as bytes. It only saves work: one that cannot be used is dropped, and the log folded."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import msgspec

from domain.state import Game
from domain.variants import VARIANTS

FOLD_REVISION = 1
"""Raise this when `evolve` changes. A change to the state's fields is noticed without it."""


@dataclass(frozen=True)
class StoredGame:
    """A game as of its latest append."""

    id: str
    commit: str
    game: Game


def stamp_of(state: type) -> bytes:
    """A hash of the names, types and defaults of a state's fields. Docstrings are no part of it."""

    def layout(node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        return {k: layout(v) for k, v in node.items() if not (k == "description" and isinstance(v, str))}

    return sha256(msgspec.json.encode([FOLD_REVISION, layout(msgspec.json.schema(state))])).digest()[:4]


_STAMP = stamp_of(StoredGame)
_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(StoredGame).decode


def write_snapshot(stored: StoredGame) -> bytes:
    """Empty for a game that is not installed, of which there may be only an outline."""
    return _STAMP + _encode(stored) if stored.game.created.variant in VARIANTS else b""


def require_storable(stored: StoredGame) -> None:
    """Raises unless its snapshot could be read back."""
    _decode(_encode(stored))


def read_snapshot(data: bytes | None) -> StoredGame | None:
    if not data or not data.startswith(_STAMP):
        return None
    try:
        return _decode(data[len(_STAMP) :])
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
