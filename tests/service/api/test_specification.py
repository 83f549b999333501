import json
import subprocess
import sys

import pytest
import yaml

from domain.variants import VARIANTS
from service.api.routes.reference import SPECIFICATION
from service.api.specification import specification
from tests.service.api.conformance import operations
from tests.service.api.scenes import finished, my_bid, replayed
from tests.support.api import OPERATOR_KEY, Client, ok
from tests.support.web_processes import Scrape

pytestmark = pytest.mark.slow


# Two checks are left out. A well-formed move may be illegal, and "4" is taken for 4 on purpose.
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance,"
    "response_schema_conformance,unsupported_method"
)
REACHED = {
    "a game in play": ["getGame", "listStandings", "playChallenge", "getLeaderboard", "listStatistics"],
    "a game that has ended": ["getResult", "listFrames"],
    "the operator": ["listResults", "voidGame"],
}
"""Some of the operations that each run must get past all refusals."""


@pytest.fixture(scope="module")
def document():
    return yaml.safe_load(SPECIFICATION.read_text(encoding="utf-8"))


def test_the_file_is_what_the_routes_and_schemas_give_and_is_served(api):
    assert SPECIFICATION.read_text(encoding="utf-8") == specification(), "python -m service.api.specification"
    assert api.get("/openapi.yaml").text == specification()


def test_it_is_of_a_version_that_generators_know_and_names_each_operation_once(document):
    assert document["openapi"] == "3.0.3"
    ids = [operation["operationId"] for path in document["paths"].values() for operation in path.values()]
    assert len(set(ids)) == len(ids)


def test_every_option_of_every_variant_is_described(document):
    declared = {option.name for variant in VARIANTS.values() for option in variant.options}
    assert set(document["components"]["schemas"]["Options"]["properties"]) == declared


@pytest.mark.parametrize("scene", ["a game in play", "a game that has ended", "the operator"])
def test_generated_requests_get_only_answers_that_are_specified(served, tmp_path, scene):
    ann, operator = served.sign_up(), Client(served.http, OPERATOR_KEY)
    game = my_bid(ann) if scene == "a game in play" else finished(served.beside, ann)
    served.beside.hand_over()
    fixed = {
        "path.game_id": game["id"],
        "path.replay_id": replayed(served.beside, ann, {"game_id": game["id"]})["id"],
        "path.challenge_id": ok(ann.post("/v1/challenges", {"variant": "spades"}), 201)["id"],
        "path.player_id": ann.id,
        "path.variant": "spades",
        "query.wait": 0,
    }
    lines = (f'"{name}" = {json.dumps(value)}' for name, value in fixed.items())
    (tmp_path / "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))
    # These would end the caller or the game early, or never end themselves.
    left_out = ["deleteMe", "callOffGame", "leaveSeat", "streamEvents", "streamMyGames"]
    tried = [
        operation.id
        for _, path, operation in operations()
        if (operation.access == "operator") == (scene == "the operator")
        and (scene != "a game that has ended" or "<game_id>" in path or "<replay_id>" in path)
        and operation.id not in left_out
    ]
    # The key is always sent, or most generated values of Tricklog-Player would end a request with 403.
    headers = [f"Authorization: Bearer {OPERATOR_KEY}", f"Tricklog-Player: {ann.id}"]
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{served.url}/openapi.yaml"),
        *[part for header in headers[: 1 if scene == "the operator" else 2] for part in ("--header", header)],
        *("--checks", CHECKS, "--mode", "all"),
        *("--phases", "examples,fuzzing", "--max-examples", "25", "--seed", "1"),
        *("--generation-database", "none", "--suppress-health-check", "all", "--no-color"),
        *[part for name in tried for part in ("--include-operation-id", name)],
    ]
    before = Scrape(operator)
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    after = Scrape(operator)
    for name in REACHED[scene]:
        done = {"operation": name, "status": "200"}
        assert after("requests_total", **done) > before("requests_total", **done), name
