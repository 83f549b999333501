"""Players' tokens: what a new one may do, and issuing, listing and revoking them."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from domain.refusals import Refusal
from service.app.auth import NOBODY, SCOPES, Caller, Scope, digest_of
from service.settings import Settings
from service.store import keys
from service.store.players.records import Token
from service.store.store import Store

MAX_TOKENS = 100


@dataclass(frozen=True)
class Grant:
    """What a new token may do, and until when. None is every scope, and for ever."""

    scope: str | None = None
    expires_at: int | None = None


EVERYTHING = Grant()


@dataclass(frozen=True)
class Issued:
    """A token, at the one moment when its text is known."""

    text: str
    token: Token


class Tokens:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._players, self._clock = store.players, store.clock
        self._most = MAX_TOKENS if settings.rate_limits else None
        self._by_id_token_seconds = settings.oidc_token_seconds

    def grant(self, caller: Caller, scopes: Collection[Scope] | None, seconds: int | None) -> Grant:
        """No more than the caller has: a scope that they lack is refused, and a long life is cut short."""
        scope = caller.scope
        if scopes is not None:
            for name in scopes:
                caller.require_scope(name)
            granted = [name for name in SCOPES if name == "read" or name in scopes]
            scope = " ".join(granted) if len(granted) < len(SCOPES) else None
        ends = (caller.expires_at, seconds and self._clock.now() + seconds * 1000)
        return Grant(scope, min(filter(None, ends), default=None))

    def grant_by_id_token(
        self, caller: Caller, scopes: Collection[Scope] | None, seconds: int | None
    ) -> Grant:
        """It is proof in itself, or an app that renews its token would get one that ends with the last.

        The token expires, so that a user whom the issuer has shut out does not stay in.
        """
        longest = None if caller.operator and seconds else self._by_id_token_seconds
        return self.grant(NOBODY, scopes, min(filter(None, (seconds, longest)), default=None))

    def make(self, player_id: str, grant: Grant) -> Issued:
        """One that is not stored yet."""
        text = f"tl_{player_id}_{secrets.token_hex(24)}"
        token = Token(keys.new_id(), digest_of(text), self._clock.now(), grant.scope, grant.expires_at)
        return Issued(text, token)

    def add(self, player_id: str, grant: Grant = EVERYTHING, make_room: bool = False) -> Issued:
        """`make_room` revokes the oldest at the limit, so a reinstalled app is never locked out."""
        issued = self.make(player_id, grant)
        while (outcome := self._players.add_token(player_id, issued.token, self._most)) == "full":
            if not make_room:
                raise Refusal(
                    "too_many_tokens", f"A player has at most {MAX_TOKENS} tokens. Revoke one first."
                )
            for oldest in self.of_player(player_id)[:1]:
                self._players.revoke(player_id, oldest)
        if outcome == "missing":
            raise Refusal("unauthenticated", "This player has been deleted.")
        return issued

    def of_player(self, player_id: str) -> list[Token]:
        """Those that have not expired, oldest first."""
        now = self._clock.now()
        return [token for token in self._players.tokens(player_id) if not token.has_expired(now)]

    def revoke(self, player_id: str, token_id: str) -> None:
        for token in self.of_player(player_id):
            if token.id == token_id:
                return self._players.revoke(player_id, token)
        raise Refusal("not_found", "You have no token with this id.")
