"""Holds an answer to what its route declares, which is what `openapi.yaml` says of it."""

import json
from functools import cache

from werkzeug.exceptions import HTTPException

from service.api.app import routed_app
from service.api.schemas.hints import HintSchema
from service.api.schemas.replays import JudgementSchema
from service.api.schemas.server import ProblemSchema
from service.api.specification import refusals_of
from service.features import FEATURES

_APP = routed_app(FEATURES)
_ROUTES = _APP.url_map.bind("tricklog.test")
_passed = set()


def operations():
    """The method, the path's pattern and the declaration of every route in the specification."""
    return [
        (min(rule.methods - {"HEAD", "OPTIONS"}), rule.rule, route.operation)
        for rule in _APP.url_map.iter_rules()
        if hasattr(route := _APP.view_functions[rule.endpoint], "operation")
    ]


def check_answer(response):
    """An httpx hook. A status, field or type that is not declared fails the test, and so does any 500."""
    request, status = response.request, response.status_code
    asked = f"{request.method} {request.url.path[:200]!r} gave {status}"
    assert status != 500, asked
    operation = operation_for(request)
    if operation is None:
        return
    assert status in {*operation.gives, *refusals_of(operation)}, f"{asked}, which is not declared"
    if schema := ProblemSchema if status >= 400 else operation.gives[status]:
        kind = "application/problem+json" if status >= 400 else "application/json"
        assert response.headers["Content-Type"] == kind, asked
        check_document(schema, json.loads(response.read()))


def check_document(schema, document):
    if judgements := document.get("analysis"):
        # Loading a move gives the domain's own, which cannot be written out again.
        assert JudgementSchema(many=True).validate(judgements) == {}
        document = document | {"analysis": []}
    if schema is HintSchema:
        assert (HintSchema().validate(document), type(document["version"])) == ({}, int)
        return
    # The other answers' schemas ask only for fields and types, so one document of each shape will do.
    if (shape := (schema, shape_of(document))) in _passed:
        return
    # Loading would take "4" for 4 and 1 for true, but writing it out again then gives other text.
    again = _instance(schema).dump(_instance(schema).load(document))
    assert json.dumps(again, sort_keys=True) == json.dumps(document, sort_keys=True), document
    _passed.add(shape)


def shape_of(value):
    """Its fields and their types, at every depth."""
    if (kind := type(value)) is dict:
        return tuple(value), tuple(map(shape_of, value.values()))
    return frozenset(map(shape_of, value)) if kind is list else kind


@cache
def _instance(schema):
    return schema()


def operation_for(request):
    if request.method in ("HEAD", "OPTIONS"):
        return None
    try:
        endpoint, _ = _ROUTES.match(request.url.path, request.method)
    except HTTPException:
        return None
    return getattr(_APP.view_functions[endpoint], "operation", None)
