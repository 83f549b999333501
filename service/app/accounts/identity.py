"""Who a player is elsewhere. Only a subject and its issuer together name a person (OpenID Connect 5.7)."""

from collections.abc import Callable
from dataclasses import dataclass

from service.store import keys


@dataclass(frozen=True)
class Identity:
    subject: str
    issuer: str | None = None
    """None for the operator's backend."""
    anonymous: bool = False
    """The issuer gives one to anybody who asks."""


def stored_names(
    identity: Identity, backend_issuer: str, first_issuer: Callable[[], str]
) -> tuple[str, list[str]]:
    """The hash that a new player with this identity gets, and all that a known one may have, best first.

    Stores also hold hashes of a subject alone, which came from the backend or from the `first_issuer`.
    """
    subject, issuer = identity.subject, identity.issuer or backend_issuer
    alone, backends = keys.derived_id("external", subject), keys.derived_id("backend", subject)
    if not issuer:
        return backends, [backends, alone]
    issuers = keys.derived_id("issuer", issuer, subject)
    if identity.issuer is None:
        return issuers, [backends, alone, issuers]
    names = [issuers, alone] if issuer == (first_issuer() or backend_issuer) else [issuers]
    return issuers, [*names, backends] if issuer == backend_issuer else names
