import subprocess
import sys

import pytest
import yaml

from domain.variants import VARIANTS
from service.api.routes.reference import SPECIFICATION
from service.api.specification import specification
from tests.service.api.scenes import finished, my_bid, replayed
from tests.support.api import OPERATOR_KEY

pytestmark = pytest.mark.slow


# Two checks are left out. A well-formed move may be illegal, and "4" is taken for 4 on purpose.
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance,"
    "response_schema_conformance,unsupported_method"
)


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


@pytest.mark.parametrize("status", ["playing", "finished"])
def test_generated_requests_get_only_answers_that_are_specified(served, tmp_path, status):
    ann = served.sign_up()
    game = my_bid(ann) if status == "playing" else finished(served.beside, ann)
    replay = replayed(served.beside, ann, {"game_id": game["id"]})
    fixed = f'"path.game_id" = "{game["id"]}"\n"path.replay_id" = "{replay["id"]}"\n"query.wait" = 0\n'
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{fixed}")
    # These would end the caller or the game early, or never end themselves.
    left_out = ["deleteMe", "callOffGame", "leaveSeat", "streamEvents", "streamMyGames"]
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{served.url}/openapi.yaml"),
        # As the operator, or most generated values of its header would end a request with 403.
        *("--header", f"Authorization: Bearer {OPERATOR_KEY}", "--header", f"Tricklog-Player: {ann.id}"),
        *("--checks", CHECKS, "--mode", "all"),
        *("--phases", "examples,fuzzing", "--max-examples", "25", "--seed", "1"),
        *("--generation-database", "none", "--suppress-health-check", "all", "--no-color"),
        *[part for name in left_out for part in ("--exclude-operation-id", name)],
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert " generated, " in run.stdout
