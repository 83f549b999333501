"""Every error, on every route, as RFC 9457 problem details."""

import logging
from http import HTTPStatus
from itertools import groupby
from typing import assert_never, get_args

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from domain.parsing import timestamp
from domain.refusals import Code, IllegalMove, Invalid, Refusal
from domain.variants import NotInstalled
from domain.visibility import Json
from service.api.middleware import CODE
from service.api.responses import json_response
from service.app.auth import Banned
from service.limits.definitions import Limited
from service.store.errors import Unavailable

log = logging.getLogger(__name__)

FAILED = "The server failed. Its log has the cause."


def status_of(code: Code) -> int:
    match code:
        case "malformed_request":
            return 400
        case "unauthenticated":
            return 401
        case "forbidden" | "banned" | "not_seated":
            return 403
        case "not_found":
            return 404
        case "method_not_allowed":
            return 405
        case (
            "not_your_turn"
            | "stale_move"
            | "game_not_started"
            | "game_over"
            | "game_not_over"
            | "seat_unavailable"
            | "too_many_games"
            | "too_many_tokens"
            | "too_many_rooms"
            | "too_many_blocks"
            | "identity_in_use"
            | "history_changed"
            | "replay_not_done"
            | "no_database"
            | "too_soon"
            | "nothing_to_undo"
            | "challenge_over"
            | "tournament_over"
            | "tournament_full"
            | "already_entered"
            | "too_few_entrants"
            | "round_not_over"
        ):
            return 409
        case "too_large":
            return 413
        case "invalid_request" | "illegal_move" | "idempotency_key_reused":
            return 422
        case "rate_limited":
            return 429
        case "internal_error":
            return 500
        case "unavailable":
            return 503
        case _:
            assert_never(code)


CODES = {status: tuple(codes) for status, codes in groupby(sorted(get_args(Code), key=status_of), status_of)}


def handle_problems(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(Unavailable, _unavailable)
    app.register_error_handler(HTTPException, _not_routed)
    app.register_error_handler(Exception, _failed)


def problem(code: Code, detail: str, status: int | None = None) -> Json:
    status = status or status_of(code)
    # With this type, RFC 9457 asks for the status's own phrase as the title.
    return {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": code,
        "detail": detail,
    }


def _respond(document: Json) -> Response:
    request.environ[CODE] = document["code"]
    return json_response(document, document["status"], "application/problem+json")


def problem_of(refusal: Refusal) -> Json:
    document = problem(refusal.code, refusal.detail)
    if isinstance(refusal, IllegalMove):
        document["rule"] = refusal.rule
    if isinstance(refusal, Banned):
        document |= {"banned_until": timestamp(refusal.ban.until), "ban_reason": refusal.ban.reason or None}
    if isinstance(refusal, Invalid):
        document["errors"] = [{"pointer": f.pointer, "detail": f.detail} for f in refusal.faults]
    return document


def _refused(refusal: Refusal) -> Response:
    response = _respond(problem_of(refusal))
    if isinstance(refusal, Limited):
        response.headers["Retry-After"] = str(refusal.retry_after)
    if isinstance(refusal, NotInstalled):
        response.headers["Retry-After"] = "60"
    if refusal.code == "unauthenticated":
        response.headers["WWW-Authenticate"] = _www_authenticate()
    return response


def _www_authenticate() -> str:
    """RFC 6750 asks for at least one parameter, and for no error where no bearer token was sent."""
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    error = ', error="invalid_token"' if scheme.lower() == "bearer" and token else ""
    return f'Bearer realm="tricklog"{error}'


def _unavailable(error: Unavailable) -> Response:
    response = _respond(problem("unavailable", str(error)))
    response.headers["Retry-After"] = "1"
    return response


def _not_routed(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = _respond(problem("method_not_allowed", f"This route takes {allowed}."))
        response.headers["Allow"] = allowed
        return response
    if error.code == 404:
        return _respond(problem("not_found", "There is no such route. They are listed at /docs."))
    return _respond(problem("malformed_request", error.description or "The request could not be read."))


def _failed(error: Exception) -> Response:
    # The route's pattern, not the URL, which may hold an invite.
    log.error("Failed to answer %s %s.", request.method, request.url_rule, exc_info=error)
    return _respond(problem("internal_error", FAILED))
