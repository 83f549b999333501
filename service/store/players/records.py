"""The fields of a player's hash."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from domain.visibility import Profile
from service.store.errors import NewerFormat

FORMAT = 1

PROFILE: tuple[str, ...] = ("v", "name", "bot", "banned_until")
"""All that a move reads of a player, besides one token."""
PLAYER = (*PROFILE, "metadata")

_FULL, _LIMITED = "token:", "limited:"
"""A limited token has a scope or an expiry."""


@dataclass(frozen=True)
class Player:
    id: str
    profile: Profile
    metadata: Mapping[str, str] = field(default_factory=dict)
    banned_until: int | None = None

    def is_banned(self, now: int) -> bool:
        return self.banned_until is not None and now < self.banned_until


@dataclass(frozen=True)
class Token:
    id: str
    digest: str
    created_at: int
    scope: str | None = None
    """Names with spaces between, or None for every scope."""
    expires_at: int | None = None

    def has_expired(self, now: int) -> bool:
        return self.expires_at is not None and self.expires_at <= now

    @property
    def field(self) -> tuple[str, str]:
        if self.scope is None and self.expires_at is None:
            return _FULL + self.digest, f"{self.id} {self.created_at}"
        return (
            _LIMITED + self.digest,
            f"{self.id} {self.created_at} {self.expires_at or 0} {self.scope or ''}",
        )


def token_fields(digest: str) -> tuple[str, str]:
    """A token is in one of these."""
    return _FULL + digest, _LIMITED + digest


def is_token_field(name: str) -> bool:
    return name.startswith((_FULL, _LIMITED))


def read_token(name: str, value: bytes) -> Token:
    if name.startswith(_FULL):
        token_id, created_at = value.decode().split()
        return Token(token_id, name.removeprefix(_FULL), int(created_at))
    token_id, created_at, expires_at, scope = value.decode().split(" ", 3)
    return Token(
        token_id, name.removeprefix(_LIMITED), int(created_at), scope or None, int(expires_at) or None
    )


def read_profile(values: Sequence[Any]) -> Profile:
    """`values` begin with those of `PROFILE`."""
    found, name, bot = values[:3]
    if int(found) > FORMAT:
        raise NewerFormat("player", int(found))
    return Profile(name.decode(), bot == b"1")


def read_ban(values: Sequence[Any]) -> int:
    """When the ban ends, or 0. `values` begin with those of `PROFILE`."""
    return int(values[3] or 0)


def read_player(player_id: str, values: Sequence[Any]) -> Player:
    """`values` are those of `PLAYER`."""
    metadata = msgspec.convert(json.loads(values[4] or "{}"), dict[str, str])
    return Player(player_id, read_profile(values), metadata, read_ban(values) or None)


def player_fields(player: Player) -> list[str | int]:
    """Names and values, for HSET."""
    return [
        *("v", FORMAT, "name", player.profile.name, "bot", int(player.profile.bot)),
        *(("metadata", write_metadata(player.metadata)) if player.metadata else ()),
        *(("banned_until", player.banned_until) if player.banned_until else ()),
    ]


def write_metadata(metadata: Mapping[str, str]) -> str:
    return json.dumps(dict(metadata), separators=(",", ":"))
