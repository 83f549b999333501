"""Nothing in a released `openapi.yaml` may go or become stricter."""

from copy import deepcopy
from functools import cache, reduce
from operator import getitem

import pytest
import yaml

from service.api.generator_compatibility import NULL
from tests.service.api.compatibility import breaks
from tests.support.paths import FIXTURES, ROOT
from tests.support.releases import RELEASES

GONE = object()
MOVE = "paths /v1/games/{game_id}/moves post"
SCHEMAS = "components schemas"


@cache
def read(path):
    return yaml.safe_load(path.read_bytes())


def breaks_of_setting(place, value):
    old = read(FIXTURES / "releases/6b6d6e2/openapi.yaml")
    new = deepcopy(old)
    *way, last = (int(step[1:]) if step[0] == "#" else step for step in place.split())
    parent = reduce(getitem, way, new)
    if value is GONE:
        del parent[last]
    elif isinstance(parent, list):
        parent.insert(last, value)
    else:
        parent[last] = value
    return breaks(old, new)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_program_written_against_a_release_still_fits(release):
    assert breaks(read(release.specification), read(ROOT / "openapi.yaml")) == []


@pytest.mark.parametrize(
    ("place", "value", "complaint"),
    [
        ("paths /v1/lobby", GONE, "/v1/lobby has gone"),
        ("paths /v1/games post", GONE, "post has gone"),
        ("paths /healthz get security", [{"token": []}], "now needs credentials"),
        (f"{MOVE} operationId", "move", "was makeMove"),
        (f"{MOVE} tags", ["moves", "games"], "tags was"),
        (f"{MOVE} parameters #1", GONE, "Idempotency-Key has gone"),
        (f"{MOVE} parameters #1 required", True, "is now required"),
        (f"{MOVE} parameters #1 schema pattern", "^[a-z]+$", "pattern is stricter"),
        (f"{MOVE} parameters #0", {"in": "query", "name": "v", "required": True}, "new and required"),
        (f"{MOVE} responses 409", GONE, "409 has gone"),
        (f"{MOVE} responses 200 headers Idempotent-Replayed", GONE, "Idempotent-Replayed has gone"),
        (f"{SCHEMAS} Trick", GONE, "Trick has gone"),
        (f"{SCHEMAS} Legal properties cards", GONE, "cards has gone"),
        (f"{SCHEMAS} Option properties description", GONE, "description has gone"),
        (f"{SCHEMAS} View properties scores items type", "string", "was integer"),
        (f"{SCHEMAS} View properties version nullable", True, "may now be null"),
        (f"{SCHEMAS} View properties legal", {"anyOf": [{"$ref": "Trick"}, NULL]}, "and is Trick"),
        (f"{SCHEMAS} Frame properties hands items", {"$ref": "#/components/schemas/Play"}, "was array"),
        (f"{SCHEMAS} View required", ["id"], "version may now be missing"),
        (f"{SCHEMAS} NewGame required", ["variant", "seats"], "seats is now required"),
        (f"{SCHEMAS} NewGame properties variant enum", ["spades"], "enum is stricter"),
        (f"{SCHEMAS} NewPlayer properties name maxLength", 3, "maxLength is stricter"),
        (f"{SCHEMAS} NewPlayer properties name minLength", 3, "minLength is stricter"),
    ],
)
def test_a_break_is_found(place, value, complaint):
    assert complaint in "\n".join(breaks_of_setting(place, value))


def test_a_known_value_may_come_but_not_go():
    old = read(ROOT / "openapi.yaml")
    fewer = deepcopy(old)
    fewer["components"]["schemas"]["Variant"]["properties"]["name"]["x-extensible-enum"].remove("whist")
    assert breaks(fewer, old) == []
    assert "has lost whist" in breaks(old, fewer)[0]


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths /v1/new", {"get": {"operationId": "getNew"}}),
        (f"{MOVE} summary", "Other words."),
        (f"{MOVE} parameters #0", {"in": "query", "name": "v"}),
        (f"{SCHEMAS} View properties new", {"type": "string"}),
        (f"{SCHEMAS} View required #0", "new"),
        (f"{SCHEMAS} NewGame required", GONE),
        (f"{SCHEMAS} NewPlayer properties external_id maxLength", 10_000),
    ],
)
def test_an_addition_is_no_break(place, value):
    assert breaks_of_setting(place, value) == []
