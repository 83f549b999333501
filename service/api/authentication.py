"""Who is calling, from a request's headers. The request is counted against them."""

from collections.abc import Mapping
from typing import Any

from flask import Request

from domain.refusals import Refusal
from service.api.access import Access
from service.api.bodies import parse_json
from service.api.client_address import client_address
from service.app.auth import Caller
from service.app.services import Services
from service.limits.definitions import ANONYMOUS_REQUESTS, REQUESTS
from service.store.connection.client import Along


def authenticate(services: Services, http: Request, access: Access, body: bytes, along: Along) -> Caller:
    try:
        return admit(services, http.environ, access != "monitor", along)
    except Refusal as refusal:
        # An app that signs in again may still send the token that it has come to replace.
        if not (access == "signup" and refusal.code == "unauthenticated" and _has_id_token(body)):
            raise
        return nobody(services, http.environ)


def admit(services: Services, environ: Mapping[str, Any], counted: bool, along: Along = None) -> Caller:
    """The caller, once this request is counted against them."""
    try:
        caller = _identify(services, environ, along)
    except Refusal as refusal:
        if refusal.code != "not_found":  # That is the operator, naming a player who is gone.
            count_request(services, nobody(services, environ))
        raise
    if caller.player_id is None and not caller.operator:
        caller = nobody(services, environ)
    if counted:
        count_request(services, caller)
    return caller


def count_request(services: Services, caller: Caller) -> None:
    """The operator alone has no limit."""
    if caller.player_id:
        services.rate_limiter.spend(REQUESTS, caller.player_id)
    elif caller.address:
        services.rate_limiter.spend(ANONYMOUS_REQUESTS, caller.address)


def nobody(services: Services, environ: Mapping[str, Any]) -> Caller:
    return Caller(address=client_address(environ, services.settings.trusted_proxies))


def _has_id_token(body: bytes) -> bool:
    try:
        document = parse_json(body)
    except Refusal:
        return False
    return isinstance(document, dict) and bool(document.get("id_token"))


def _identify(services: Services, environ: Mapping[str, Any], along: Along) -> Caller:
    header, token = environ.get("HTTP_AUTHORIZATION"), None
    if header is not None:
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() != "bearer" or not (token := token.strip()):
            raise Refusal("unauthenticated", "Expected the header Authorization: Bearer <token>.")
    return services.auth.identify(token, environ.get("HTTP_TRICKLOG_PLAYER"), along)
