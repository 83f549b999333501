"""Clients made from openapi.yaml by OpenAPI Generator, just as they come."""

import json
import re
import shutil
import subprocess
from importlib.resources import files

import pytest

from tests.end_to_end.clients.phones import HERE
from tests.support.specification import SPECIFICATION, document, operations

pytestmark = pytest.mark.slow


# Where each generator puts its models and its operations.
LAYOUTS = {
    "dart": ("lib/model/*.dart", "lib/api/*.dart"),
    "kotlin": ("src/main/**/models/*.kt", "src/main/**/apis/*.kt"),
    "swift6": ("Sources/*/Models/*.swift", "Sources/*/APIs/*.swift"),
}
needs_dart = pytest.mark.skipif(not shutil.which("dart"), reason="There is no dart on PATH.")


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """A folder with a client in each language. One run makes them all, since Java is slow to start."""
    folder = tmp_path_factory.mktemp("generated")
    no_docs = dict.fromkeys(("apiDocs", "modelDocs", "apiTests", "modelTests"), "false")
    for name in LAYOUTS:
        wanted = {"generatorName": name, "inputSpec": str(SPECIFICATION), "outputDir": str(folder / name)}
        (folder / f"{name}.json").write_text(json.dumps(wanted | {"globalProperties": no_docs}))
    jar = files("openapi_generator_cli") / "openapi-generator.jar"
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", jar, "batch", "--threads", "1", "--fail-fast"]
    run = subprocess.run([*command, *folder.glob("*.json")], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert re.findall(r".*\b(?:WARN|ERROR)\b.*", run.stdout + run.stderr) == []
    return folder


def sources(folder, pattern):
    return {path.stem: path.read_text(encoding="utf-8") for path in folder.glob(pattern)}


@pytest.mark.parametrize("language", LAYOUTS)
def test_each_schema_is_a_class_of_its_own_name_and_each_operation_a_method(generated, language):
    models, apis = (sources(generated / language, pattern) for pattern in LAYOUTS[language])
    schemas = [name for name, schema in document()["components"]["schemas"].items() if "properties" in schema]
    assert sorted(name.replace("_", "").lower() for name in models) == sorted(map(str.lower, schemas))
    assert [id_ for id_ in operations() if f" {id_}(" not in "".join(apis.values())] == []


@pytest.mark.parametrize(("language", "untyped"), [("kotlin", "kotlin.Any"), ("swift6", "JSONValue")])
def test_no_field_lacks_a_type_but_those_that_the_manual_names(generated, language, untyped):
    models = sources(generated / language, LAYOUTS[language][0])
    field = re.compile(rf"^ *(?:val|public var) `?(\w+)`?: .*{untyped}", re.MULTILINE)
    found = {
        f"{model}.{name.removeprefix('property').lstrip('_').lower()}"
        for model, text in models.items()
        for name in field.findall(text)
    }
    assert found == {"NewReplay.log", "Option.default", "Setup.deals", "Need.when", "Need.values"}


def test_swift_says_what_each_array_holds(generated):
    models = sources(generated / "swift6", LAYOUTS["swift6"][0])
    assert [
        name for name, text in models.items() if re.search(r"public var \S+ .*\bArray\b(?!<)", text)
    ] == []


def test_dart_calls_no_method_that_its_lists_lack(generated):
    models = sources(generated / "dart", LAYOUTS["dart"][0])
    assert [name for name, text in models.items() if re.search(r"\bList(<.*>)?\.listFromJson", text)] == []


@pytest.fixture(scope="module")
def dart(generated):
    """Runs play.dart on the client, with stand-ins for the four packages that it would fetch."""
    homes = dict.fromkeys(("collection", "http", "intl", "meta"), HERE / "dart" / "stand_ins")
    homes["openapi"] = generated / "dart" / "lib"
    for name in homes.keys() - {"openapi"}:
        homes[name] = shutil.copytree(homes[name], generated / name)  # No two may share a folder.
    packages = [{"name": name, "rootUri": f"{home.as_uri()}/"} for name, home in homes.items()]
    config, program = generated / "package_config.json", generated / "play.dill"
    config.write_text(json.dumps({"configVersion": 2, "packages": packages}))

    def run(*arguments):
        done = subprocess.run(["dart", *arguments], capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(
        "--snapshot-kind=kernel", f"--snapshot={program}", f"--packages={config}", HERE / "dart" / "play.dart"
    )
    return lambda *arguments: json.loads(run("--enable-asserts", program, *arguments))


@needs_dart
def test_the_dart_client_compiles_plays_and_uploads_the_log_that_it_read(dart, served):
    assert dart("play", served.url) == {
        "name": "Zoë",
        "statuses": ["finished", "finished"],
        "practice": [False, True],
        "valid": [True, True],
    }


def essence(value):
    """Without the empty fields, which Dart fills in where they are left out."""
    if isinstance(value, dict):
        fields = ((name, essence(item)) for name, item in value.items())
        return {name: item for name, item in fields if item not in (None, [], {})}
    return list(map(essence, value)) if isinstance(value, list) else value


@needs_dart
def test_the_dart_client_loses_nothing_of_any_real_answer(dart, real_answers, tmp_path):
    (tmp_path / "answers.json").write_text(json.dumps(real_answers))
    for (name, body), again in zip(real_answers, dart("read", tmp_path / "answers.json"), strict=True):
        assert essence(again) == essence(body), name
