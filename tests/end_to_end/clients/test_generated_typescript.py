"""TypeScript made from openapi.yaml, by openapi-typescript and by OpenAPI Generator."""

import shutil
import subprocess
from importlib.resources import files

import pytest

from tests.end_to_end.clients.phones import HERE
from tests.support.specification import SPECIFICATION

pytestmark = pytest.mark.slow


TOOLS = HERE / "node_modules" / ".bin"
TSC = (TOOLS / "tsc", "--strict", "--skipLibCheck", "--target", "es2022")


@pytest.fixture
def run(tmp_path):
    assert TOOLS.exists(), f"Run npm ci in {HERE}, as ./run test does."

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=200)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
        return done.stdout

    return run


def test_the_types_compile_strictly_and_a_program_that_uses_them_runs(served, tmp_path, run):
    for name in ("typed_use.ts", "package.json"):
        shutil.copy(HERE / name, tmp_path)
    run(TOOLS / "openapi-typescript", SPECIFICATION, "--output", "api.ts")
    run(*TSC, "--module", "node16", "typed_use.ts")
    program = (
        "import('./typed_use.js').then((m) => m.bidOnce(process.argv[1])).then((b) => console.log(`${b}`))"
    )
    assert run("node", "--eval", program, served.url) == "4\n"


@pytest.mark.long
def test_the_typescript_fetch_client_compiles_strictly_and_plays(served, tmp_path, run):
    shutil.copy(HERE / "fetch_use.ts", tmp_path)
    generator = (
        "java",
        "-XX:TieredStopAtLevel=1",
        "-jar",
        files("openapi_generator_cli") / "openapi-generator.jar",
    )
    run(*generator, "generate", "-i", SPECIFICATION, "-g", "typescript-fetch")
    run(*TSC, "--module", "commonjs", "fetch_use.ts")
    program = "require('./fetch_use.js').play(process.argv[1]).then(console.log)"
    assert run("node", "--eval", program, served.url) == "finished after 3 tricks\n"
