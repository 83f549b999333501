"""`openapi.yaml`, from the routes and schemas. Write it anew with `python -m service.api.specification`."""

import inspect
import json
import re
from pkgutil import resolve_name
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema, fields
from werkzeug.routing import Rule

from domain.visibility import Json
from service.api.app import routed_app
from service.api.generator_compatibility import make_compatible
from service.api.operations import MAX_KEY, Operation
from service.api.problems import CODES
from service.api.routes.reference import SPECIFICATION
from service.api.schemas.fields import Request
from service.api.schemas.people import HomeMessageSchema, NoticeSchema
from service.api.schemas.requests import MoveSchema, Nothing
from service.api.schemas.server import ProblemSchema
from service.api.schemas.socket import SocketMessageSchema, SocketRequestSchema
from service.features import FEATURES

_ABOUT = """\
Spades, Hearts, Black Maria, Dirty Lady, Oh Hell, Whist and Euchre, as an event-sourced service.

- Make a player, and send its token as `Authorization: Bearer <token>`.
- In a request, `null`, `[]` and `{}` are the same as leaving a field out. An unknown field is refused.
- In an answer, ignore fields, event types and names that you do not know.
- A card is its rank (`23456789TJQKA`) and suit (`CDHS`), as in `QS`. The jokers are `BJ` and `LJ`.
- Send each POST under `/v1/games`, `/v1/matches`, `/v1/replays`, `/v1/challenges` and `/v1/tournaments`
  with a fresh `Idempotency-Key`, and repeat it with the same key until it is answered. It then takes effect
  once.
- `GET /v1/socket` is a WebSocket that takes a `SocketRequest` and sends a `SocketMessage` at a time, as JSON.
"""
_PARAMETER = re.compile(r"<(?:(\w+)(?:\(.*?\))?:)?(\w+)>")
_STATUSES = {
    200: "Done.",
    201: "Made.",
    202: "Queued.",
    204: "Nothing to say.",
    304: "The view has not changed.",
}
_SECURITY: dict[str, list[Json]] = {"open": []} | {
    access: [{}, {"token": []}] for access in ("signup", "anyone", "monitor")
}


def specification() -> str:
    plugin = MarshmallowPlugin(
        schema_name_resolver=lambda schema: _class(schema).__name__.removesuffix("Schema")
    )
    spec = APISpec("tricklog", "1", "3.0.3", [plugin], info={"description": _ABOUT}, servers=[{"url": "/"}])
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    converter: Any = plugin.converter
    converter.add_attribute_function(_as_declared)
    for status in CODES.keys() - {405, 500}:
        spec.components.response(f"Problem{status}", _problem(status))
    app = routed_app(FEATURES)
    for rule in app.url_map.iter_rules():
        route: Any = app.view_functions[rule.endpoint]
        if hasattr(route, "operation"):
            (method,) = (rule.methods or set()) - {"HEAD", "OPTIONS"}
            described = _operation(route.operation, rule, inspect.getdoc(route) or "")
            spec.path(_PARAMETER.sub(r"{\2}", rule.rule), operations={method.lower(): described})
    messages = (resolve_name(name) for feature in FEATURES for name in feature.messages)
    for sent_unasked in (
        *messages,
        NoticeSchema,
        HomeMessageSchema,
        SocketRequestSchema,
        SocketMessageSchema,
    ):
        converter.resolve_nested_schema(sent_unasked)
    document = json.loads(json.dumps(spec.to_dict()))
    document["components"]["responses"] = dict(sorted(document["components"]["responses"].items()))
    for (schema, *_), name in converter.refs.items():
        described = document["components"]["schemas"][name]
        if schema.__doc__:
            described["description"] = inspect.cleandoc(schema.__doc__)
        if schema is MoveSchema or not issubclass(schema, Request):
            del described["additionalProperties"]  # What can be in an answer may gain fields.
    make_compatible(document)
    ordered = {name: document[name] for name in ("openapi", "info", "servers", "paths", "components")}
    return yaml.safe_dump(ordered, sort_keys=False, allow_unicode=True, width=110)


def refusals_of(operation: Operation) -> set[int]:
    refusals = {*operation.refuses}
    refusals |= set() if operation.access == "open" else {401, 403, 404, 429, 503}
    has_body = operation.body or operation.log_file
    return refusals | ({400, 413, 422} if has_body else {422} if operation.query else set())


def _class(schema: Any) -> type[Schema]:
    return schema if isinstance(schema, type) else type(schema)


def _as_declared(converter: Any, field: fields.Field[Any], **_: Any) -> Json:
    return dict(field.metadata)


def _operation(operation: Operation, rule: Rule, docstring: str) -> Json:
    summary, _, description = docstring.partition("\n\n")
    described: Json = {
        "operationId": operation.id,
        "tags": [operation.tag or rule.endpoint.partition(".")[0]],
        "summary": summary,
    }
    if operation.scope != "read":
        otherwise = " Otherwise, a" if operation.lesser_scope else " A"
        description += f"{otherwise} player's token needs the scope `{operation.scope}`."
    if description:
        described["description"] = " ".join(description.split())
    described["security"] = _SECURITY.get(operation.access, [{"token": []}])
    if parameters := _parameters(operation, rule):
        described["parameters"] = parameters
    if operation.body not in (None, Nothing):
        content = {"schema": operation.body, "example": operation.example}
        described["requestBody"] = {
            "required": not operation.optional_body,
            "content": {"application/json": content},
        }
    if operation.log_file:
        content = {"schema": {"type": "string", "format": "binary"}}
        described["requestBody"] = {"required": True, "content": {"application/octet-stream": content}}
    described["responses"] = {status: _answer(operation, status) for status in operation.gives}
    described["responses"] |= {status: f"Problem{status}" for status in sorted(refusals_of(operation))}
    return described


def _parameters(operation: Operation, rule: Rule) -> list[Json]:
    parameters: list[Json] = [
        {"in": "path", "name": name, "required": True, "schema": {"type": "integer" if kind else "string"}}
        for kind, name in _PARAMETER.findall(rule.rule)
    ]
    if operation.query:
        parameters.append({"in": "query", "schema": operation.query})
    headers = dict(operation.headers)
    if operation.idempotent:
        headers["Idempotency-Key"] = (
            f"Up to {MAX_KEY} characters. The same key and body get the first answer again."
        )
    if operation.access != "open":
        headers["Tricklog-Player"] = "With the operator's key as the token: the id of the player to act as."
    return parameters + [{"in": "header", "name": name, **_header(about)} for name, about in headers.items()]


def _answer(operation: Operation, status: int) -> Json:
    answer: Json = {"description": _STATUSES[status]}
    headers = {}
    if operation.idempotent:
        headers["Idempotent-Replayed"] = _header("`true` if an earlier request with this key did the work.")
        if status != 200:
            headers["Location"] = _header("The path of what was made.")
    if "If-None-Match" in operation.headers:
        headers["ETag"] = _header("It changes whenever the body does.")
    if headers:
        answer["headers"] = headers
    if status not in (204, 304):
        answer["content"] = {operation.media_type: {"schema": operation.gives[status] or {"type": "string"}}}
    return answer


def _problem(status: int) -> Json:
    problem: Json = {
        "description": f"`code` is {' or '.join(f'`{code}`' for code in CODES[status])}.",
        "content": {"application/problem+json": {"schema": ProblemSchema}},
    }
    if status in (429, 503):
        problem["headers"] = {"Retry-After": _header("The seconds to wait before trying again.")}
    return problem


def _header(description: str) -> Json:
    return {"description": description, "schema": {"type": "string"}}


if __name__ == "__main__":
    SPECIFICATION.write_text(specification(), encoding="utf-8")
