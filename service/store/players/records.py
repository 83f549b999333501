"""The fields of a player's hash."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from domain.visibility import Profile
from service.store.errors import NewerFormat

FORMAT = 1

PROFILE: tuple[str, ...] = ("v", "name", "bot", "banned_until", "ban_reason")
"""All that a move reads of a player, besides one token."""
PLAYER = (*PROFILE, "created_at", "note", "metadata")

_FULL, _LIMITED = "token:", "limited:"
"""A limited token has a scope or an expiry."""


class Ban(NamedTuple):
    until: int
    reason: str


@dataclass(frozen=True)
class Player:
    id: str
    profile: Profile
    metadata: Mapping[str, str] = field(default_factory=dict)
    banned_until: int | None = None
    ban_reason: str = ""
    created_at: int | None = None
    note: str = ""

    def ban(self, now: int) -> Ban | None:
        until = self.banned_until or 0
        return Ban(until, self.ban_reason) if now < until else None

    def is_banned(self, now: int) -> bool:
        return self.ban(now) is not None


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


def read_ban(values: Sequence[Any]) -> Ban:
    """It ends at 0 if there is none. `values` begin with those of `PROFILE`."""
    return Ban(int(values[3] or 0), values[4].decode() if values[4] else "")


def read_player(player_id: str, values: Sequence[Any]) -> Player:
    """`values` are those of `PLAYER`."""
    (until, reason), (created_at, note, text) = read_ban(values), values[len(PROFILE) :]
    metadata = msgspec.convert(json.loads(text or "{}"), dict[str, str])
    about = until or None, reason, int(created_at or 0) or None, (note or b"").decode()
    return Player(player_id, read_profile(values), metadata, *about)


def player_fields(player: Player) -> list[str | int]:
    """Names and values, for HSET."""
    optional = {name: getattr(player, name) for name in ("banned_until", "ban_reason", "created_at", "note")}
    return [
        *("v", FORMAT, "name", player.profile.name, "bot", int(player.profile.bot)),
        *(("metadata", write_metadata(player.metadata)) if player.metadata else ()),
        *(part for pair in optional.items() if pair[1] for part in pair),
    ]


def write_metadata(metadata: Mapping[str, str]) -> str:
    return json.dumps(dict(metadata), separators=(",", ":"))
