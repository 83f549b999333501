"""Making players, and finding them again by an identity: the backend's own id, or an issuer's subject."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, assert_never

from domain.refusals import Fault, Invalid, Refusal
from domain.visibility import Profile
from service.app.accounts.identity import Identity, stored_names
from service.app.accounts.tokens import EVERYTHING, Grant, Issued, Tokens
from service.app.auth import Caller, refuse_if_banned
from service.settings import Settings
from service.store import keys
from service.store.errors import Unavailable
from service.store.players.identities import Link
from service.store.players.records import Player
from service.store.store import Store

if TYPE_CHECKING:
    from service.app.accounts.oidc import Issuer


@dataclass(frozen=True)
class SignedIn:
    player: Player
    issued: Issued
    new: bool


class SignIn:
    def __init__(self, store: Store, settings: Settings, tokens: Tokens) -> None:
        self._store, self._settings, self._tokens = store, settings, tokens
        self._issuer: Issuer | None = None
        self._first: str | None = None
        if settings.oidc_issuer:
            from service.app.accounts import oidc  # Its libraries take long to import.

            self._issuer = oidc.Issuer(settings.oidc_issuer, settings.oidc_audiences)

    def first_issuer(self) -> str:
        """The one that was set when a server first asked this of the store, or "" if none was."""
        try:
            self._first = self._store.identities.first_issuer((self._settings.oidc_issuer or "").rstrip("/"))
        except Unavailable:  # One node of a cluster must not stop every sign-in.
            if self._first is None:
                raise
        return self._first

    def identity(self, caller: Caller, external_id: str | None, id_token: str | None) -> Identity | None:
        """The one that the caller has a right to, by the operator's word or by the issuer's."""
        if external_id is not None and not caller.operator:
            raise Refusal("forbidden", "Only the operator may send an external_id.")
        if id_token is None:
            return Identity(external_id) if external_id else None
        if self._issuer is None:
            raise Invalid(
                Fault("/id_token", "This server takes no ID tokens: TRICKLOG_OIDC_ISSUER is not set.")
            )
        return self._issuer.identity_in(id_token.strip())

    def sign_up(
        self, caller: Caller, profile: Profile, grant: Grant = EVERYTHING, identity: Identity | None = None
    ) -> SignedIn:
        """Make a player. If one has this identity already, give that one a fresh token instead."""
        external, names = self._names(identity) if identity else (None, [])
        if known := self._holder(names):
            return self._again(known, grant)
        if not (self._settings.signup_open or caller.operator or (identity and not identity.anonymous)):
            how = "sign in with an ID token" if self._issuer else "only the operator makes players here"
            whose = " that is not an anonymous user's" if identity else ""
            raise Refusal("forbidden", f"Signing up is closed: {how}{whose}.")
        store, player_id = self._store, keys.new_id(near=external)
        store.memory.require_room("players", player_id, unless=external and keys.external(external))
        if external:
            store.former_players.inherit(external, names)
        issued = self._tokens.make(player_id, grant)
        while (found := store.players.create(player_id, profile, issued.token, external)) != player_id:
            # Otherwise that player has been deleted, and the identity is free again.
            if external and store.identities.settle(external, found) and (player := self._load(found)):
                return self._again(player, grant)
        return SignedIn(Player(player_id, profile), issued, new=True)

    def link(self, player_id: str, identity: Identity) -> None:
        """From now on, signing in with this identity finds this player."""
        external, names = self._names(identity)
        if known := self._holder(names):
            outcome: Link = "linked" if known.id == player_id else "taken"
        else:
            self._store.former_players.inherit(external, names)
            outcome = self._store.identities.link(player_id, external)
        match outcome:
            case "taken":
                raise Refusal("identity_in_use", "Another player has this identity. Sign in to play as them.")
            case "has_another":
                raise Refusal("identity_in_use", "This player has another identity, and keeps it.")
            case "missing":
                raise Refusal("unauthenticated", "This player has been deleted.")
            case "linked":
                pass
            case _:
                assert_never(outcome)

    def find(self, external_id: str) -> Player | None:
        return self._holder(self._names(Identity(external_id))[1])

    def close(self) -> None:
        if self._issuer:
            self._issuer.close()

    def _names(self, identity: Identity) -> tuple[str, list[str]]:
        return stored_names(identity, (self._settings.backend_issuer or "").rstrip("/"), self.first_issuer)

    def _again(self, player: Player, grant: Grant) -> SignedIn:
        refuse_if_banned(player, self._store.clock.now())
        return SignedIn(player, self._tokens.add(player.id, grant, make_room=True), new=False)

    def _holder(self, names: list[str]) -> Player | None:
        player_id = next(filter(None, map(self._store.identities.find, names)), None)
        return self._load(player_id) if player_id else None

    def _load(self, player_id: str) -> Player | None:
        return self._store.players.load([player_id]).get(player_id)
