"""A route is declared once. That checks its requests, and describes it in `openapi.yaml`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from flask import Request, Response, current_app, request
from marshmallow import Schema

from domain.logs import MAX_BYTES
from domain.refusals import Fault, Invalid
from service.api.access import Access, authorize
from service.api.authentication import authenticate
from service.api.bodies import MAX_BODY, fingerprint, parse_json, parse_log_file, read_body
from service.api.call import Call
from service.api.middleware import CALLER, OPERATION, WAITS
from service.api.request_costs import Cost, charge, charge_upload
from service.api.schemas.fields import without_empties
from service.api.schemas.loading import load
from service.app.auth import NOBODY, Caller, Scope
from service.app.services import Services
from service.store import keys
from service.store.games.idempotency import IdempotencyKey

MAX_KEY = 255
# The header's draft standard writes a key as a string of RFC 8941, and most clients write it bare.
_QUOTED_KEY = re.compile(r'"((?:[^"\\]|\\["\\])+)"')


@dataclass(frozen=True)
class Operation:
    id: str
    gives: Mapping[int, type[Schema] | None]
    refuses: tuple[int, ...] = ()
    """Beyond the statuses that follow from its access, its path and what it takes."""
    access: Access = "player"
    scope: Scope = "read"
    """What a player's token needs. Only a GET may leave it at `read`."""
    cost: Cost | None = None
    query: type[Schema] | None = None
    body: type[Schema] | None = None
    optional_body: bool = False
    """Clients may send no body at all."""
    log_file: bool = False
    """The body is a log file's bytes. The route is given `{"log": ...}`, together with the query."""
    example: Mapping[str, object] | None = None
    idempotent: bool = False
    most_bytes: int = MAX_BODY
    media_type: str = "application/json"
    headers: Mapping[str, str] = field(default_factory=dict)
    tag: str | None = None
    """Its group in the specification and in generated clients, if that is not its blueprint's name."""
    lesser_scope: Scope | None = None
    """It is enough for some requests. The route requires `scope` for the others."""


Route = Callable[..., Response]


def operation(spec: Operation) -> Callable[[Route], Route]:
    """The route is given a `Call`, then its path's parameters. Its docstring is its description."""
    query_schema = spec.query() if spec.query else None
    needs_query = query_schema and any(field.required for field in query_schema.fields.values())
    body_schema = spec.body() if spec.body else None
    is_upload = spec.most_bytes > MAX_BODY

    def decorate(route: Route) -> Route:
        @wraps(route)
        def checked(**path: Any) -> Response:
            services: Services = current_app.extensions["services"]
            http: Request = request._get_current_object()  # type: ignore[attr-defined]
            environ = http.environ
            environ[OPERATION] = spec.id
            game = services.store.games.read(path["game_id"]) if "game_id" in path else None
            caller, data = NOBODY, b""
            try:
                # A body can take long to come, and its sender may be banned or deleted meanwhile.
                if body_schema and not is_upload:
                    data = read_body(http, MAX_BODY)
            finally:  # A bad body is still counted, and a caller who may not ask is told that first.
                if spec.access != "open":
                    caller = environ[CALLER] = authenticate(services, http, spec.access, data, game)
                lesser = spec.lesser_scope
                scope = lesser if lesser and caller.has_scope(lesser) else spec.scope
                authorize(spec.access, scope, http.method, caller, services.settings)
            query = _query(query_schema, http) if query_schema and (http.query_string or needs_query) else {}
            if "wait" in query:
                environ[WAITS] = True
            if is_upload:  # Too large to be read for just anyone, so its sender is looked up again.
                if caller.player_id:
                    charge_upload(services, caller.player_id, http, spec.most_bytes)
                data = read_body(http, MAX_BYTES if spec.log_file else spec.most_bytes)
                caller = services.auth.again(caller)
            body = idempotency_key = None
            if body_schema:
                document = parse_json(data, is_upload)
                body = load(body_schema, document)
            elif spec.log_file:
                body = document = query | {"log": parse_log_file(data)}
            if spec.idempotent and body is not None and "HTTP_IDEMPOTENCY_KEY" in environ:
                key, game_id = environ["HTTP_IDEMPOTENCY_KEY"], path.get("game_id")
                idempotency_key = idempotency_key_for(caller, http.path, key, body_schema, document, game_id)
            call = Call(services, caller, query, body, idempotency_key, game)
            if spec.cost:
                charge(spec.cost, call, environ, path)
            return route(call, **path)

        checked.operation = spec  # type: ignore[attr-defined]
        return checked

    return decorate


def _query(schema: Schema, http: Request) -> Any:
    """Of a parameter that is repeated the first counts, unless its schema lists it as `repeatable`."""
    given = {name: text for name in schema.fields if (text := http.args.get(name, "").strip())}
    for name in getattr(schema, "repeatable", ()):
        if texts := [text for text in http.args.getlist(name) if text.strip()]:
            given[name] = ",".join(texts)
    return load(schema, given)


def idempotency_key_for(
    caller: Caller, path: str, key: str, schema: Schema | None, document: object, game_id: str | None
) -> IdempotencyKey:
    if quoted := _QUOTED_KEY.fullmatch(key):
        key = re.sub(r"\\(.)", r"\1", quoted[1])
    if not 1 <= len(key) <= MAX_KEY:
        raise Invalid(
            Fault("/Idempotency-Key", f"Expected a key of 1 to {MAX_KEY} characters, not {len(key)}.")
        )
    key_id = keys.derived_id(caller.player_id or ("reader" if caller.reader else "operator"), path, key)
    meant = without_empties(schema, document) if schema else document
    return IdempotencyKey(
        key_id, fingerprint(meant), game_id, None if meant == document else fingerprint(document)
    )
