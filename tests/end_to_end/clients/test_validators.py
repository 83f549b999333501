"""Real answers pass two strict readers of openapi.yaml."""

import json
import subprocess

import pytest

from tests.end_to_end.clients.phones import HERE
from tests.support.specification import document, faults, name_of, operations, resolved

pytestmark = pytest.mark.slow


def ajv_faults(answers):
    given = json.dumps({"schemas": document()["components"]["schemas"], "answers": answers})
    run = subprocess.run(["node", HERE / "validate.mjs"], input=given, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    return json.loads(run.stdout)


def test_openapi_schema_validator_accepts_them(real_answers):
    assert [fault for name, body in real_answers for fault in faults(name, body)] == []


def test_ajv_compiles_every_schema_and_accepts_them_but_not_a_wrong_one(real_answers):
    wrong = "View", dict(real_answers)["View"] | {"options": None}
    assert ajv_faults([*real_answers, wrong]) == ["View: data/options must be object"]


def filled(schema, value):
    """The names of the schemas that a value has an instance of."""
    if value is not None and (name := name_of(schema)):
        yield name
    schema = resolved(schema)
    if isinstance(value, list):
        for item in value:
            yield from filled(schema["items"], item)
    elif isinstance(value, dict):
        for field in value.keys() & schema.get("properties", {}).keys():
            yield from filled(schema["properties"][field], value[field])


def named_in(schema):
    if name := name_of(schema):
        yield name
    schema = resolved(schema)
    for part in [schema["items"]] if "items" in schema else schema.get("properties", {}).values():
        yield from named_in(part)


def test_they_hold_every_schema_that_an_operation_can_answer_with(real_answers):
    """If this fails, extend the tour in real_answers.py."""
    contents = [r.get("content", {}) for _, _, o in operations().values() for r in o["responses"].values()]
    wanted = {name for content in contents for kind in content.values() for name in named_in(kind["schema"])}
    seen = {name for top, body in real_answers for name in filled({"$ref": top}, body)}
    assert (wanted | {"Problem", "Fault", "Webhook", "Notice", "HomeMessage"}) - seen == set()
