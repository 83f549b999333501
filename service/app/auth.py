"""Who is asking."""

import hmac
import math
import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal, get_args

from domain.parsing import timestamp
from domain.refusals import Refusal
from domain.visibility import Profile, Viewer
from service.settings import Settings
from service.store import keys
from service.store.connection.client import Along
from service.store.players.records import Ban, Player
from service.store.store import Store

Scope = Literal["read", "play", "host", "account"]
"""What a token may do. Every token may read."""
SCOPES: tuple[Scope, ...] = get_args(Scope)

_TOKEN = re.compile(r"tl_([0-9a-f]{24})_[0-9a-f]{48}")


@dataclass(frozen=True)
class Caller:
    """A player, the operator, the operator acting as a player, the reader, or nobody."""

    player_id: str | None = None
    profile: Profile | None = None
    operator: bool = False
    token_digest: str | None = None
    address: str | None = None
    """Only of nobody, whose limits go by it."""
    reader: bool = False
    """The reader is also `operator`, and reaches no route but a GET or a replay."""
    scope: str | None = None
    """As a token has it."""
    expires_at: int | None = None
    ban: Ban | None = None
    """Only while it lasts."""

    @property
    def device(self) -> str:
        """What tells this caller from the same player's others."""
        return (self.token_digest or "operator")[:12]

    def viewer(self, invite: str | None = None) -> Viewer:
        return Viewer(self.player_id, invite, self.operator and self.player_id is None)

    def has_scope(self, scope: Scope) -> bool:
        return self.scope is None or scope in self.scope.split()

    def require_scope(self, scope: Scope) -> None:
        if not self.has_scope(scope):
            raise Refusal("forbidden", f"This needs the scope {scope}, and the token has only: {self.scope}.")

    def require_not_banned(self) -> None:
        if self.ban:
            raise Banned(self.ban)

    def require_player(self) -> str:
        if self.player_id is not None:
            return self.player_id
        if self.reader:
            raise Refusal("forbidden", "The reader is not a player, and cannot act as one.")
        if self.operator:
            raise Refusal(
                "forbidden", "The operator is not a player. Name one in the Tricklog-Player header."
            )
        raise Refusal(
            "unauthenticated", "Send a token: Authorization: Bearer <token>. POST /v1/players gives one."
        )


NOBODY = Caller()


class Banned(Refusal):
    def __init__(self, ban: Ban) -> None:
        why = f" The reason: {ban.reason}" if ban.reason else ""
        super().__init__("banned", f"This player is banned until {timestamp(ban.until)}.{why}")
        self.ban = ban


def refuse_if_banned(player: Player, now: int) -> None:
    if ban := player.ban(now):
        raise Banned(ban)


def digest_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class Authenticator:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._players, self._clock = store.players, store.clock
        self._operator_digest = settings.operator_key and digest_of(settings.operator_key)
        self._reader_digest = settings.reader_key and digest_of(settings.reader_key)

    def identify(self, token: str | None, acting_as: str | None = None, along: Along = None) -> Caller:
        """The caller may be banned. `along` shares the round trip that looks a player's token up."""
        if token is None:
            if acting_as is not None:
                raise Refusal("unauthenticated", "The Tricklog-Player header needs the operator's key.")
            return NOBODY
        digest = digest_of(token)
        # Digests are all of one length, so the time taken says nothing of a key.
        if self._operator_digest and hmac.compare_digest(digest, self._operator_digest):
            return Caller(operator=True) if acting_as is None else self._player(acting_as, None, along)
        if self._reader_digest and hmac.compare_digest(digest, self._reader_digest):
            caller = Caller(operator=True, reader=True)
        else:
            form = _TOKEN.fullmatch(token)
            caller = self._player(form[1] if form else "", digest, along)
        if acting_as is not None:
            raise Refusal("forbidden", "Only the operator may send the Tricklog-Player header.")
        return caller

    def again(self, caller: Caller, along: Along = None) -> Caller:
        """The same caller as they are now, for one who has been waiting.

        It refuses if their token has gone or expired, or if they have been banned.
        """
        if caller.player_id is None:
            return caller
        caller = self._player(caller.player_id, caller.token_digest, along)
        caller.require_not_banned()
        return caller

    def seconds_left(self, caller: Caller) -> float:
        """Until the caller's token expires. Nothing announces that, so nobody may wait for longer."""
        return math.inf if caller.expires_at is None else (caller.expires_at - self._clock.now()) / 1000

    def require_unexpired(self, caller: Caller) -> None:
        if caller.expires_at is not None and self.seconds_left(caller) <= 0:
            raise Refusal("unauthenticated", f"This token expired at {timestamp(caller.expires_at)}.")

    def _player(self, player_id: str, digest: str | None, along: Along) -> Caller:
        """With no digest, it is the operator who acts as this player."""
        holder = self._players.holder(player_id, digest, along) if keys.is_id(player_id) else None
        if holder is None:
            if digest is None:
                raise Refusal("not_found", "The Tricklog-Player header names no player.")
            raise Refusal("unauthenticated", "This token is not known here, or has been revoked.")
        profile, ban, token = holder
        caller = Caller(
            player_id,
            profile,
            operator=token is None,
            token_digest=digest,
            scope=token.scope if token else None,
            expires_at=token.expires_at if token else None,
            ban=ban if ban.until and self._clock.now() < ban.until else None,
        )
        self.require_unexpired(caller)
        return caller
