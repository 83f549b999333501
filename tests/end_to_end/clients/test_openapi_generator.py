"""Clients made from openapi.yaml by OpenAPI Generator, just as they come."""

import json
import re
import shutil
import subprocess
import threading
from contextlib import contextmanager, suppress
from functools import partial
from importlib.resources import files
from itertools import count

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.end_to_end.clients.phones import HERE
from tests.support.api import ok
from tests.support.sockets import NetworkSocket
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
    assert found == {
        "NewReplay.log",
        "Option.default",
        "Setup.deals",
        "Need.when",
        "Need.values",
        "SocketMessage.changes",
    }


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

    def run(*arguments, status=0):
        done = subprocess.run(["dart", *arguments], capture_output=True, encoding="utf-8", timeout=180)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status else done.stdout

    run(
        "--snapshot-kind=kernel", f"--snapshot={program}", f"--packages={config}", HERE / "dart" / "play.dart"
    )
    return partial(run, "--enable-asserts", program)


@needs_dart
def test_the_dart_client_compiles_plays_and_uploads_the_log_that_it_read(dart, served):
    assert json.loads(dart("play", served.url)) == {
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


def assert_nothing_is_lost(dart, bodies, folder):
    (folder / "bodies.json").write_text(json.dumps(bodies))
    for (name, body), again in zip(bodies, json.loads(dart("read", folder / "bodies.json")), strict=True):
        assert essence(again) == essence(body), name
        assert again.get("changes") == body.get("changes")  # There, a null is a change.


@needs_dart
def test_the_dart_client_loses_nothing_of_any_real_answer(dart, real_answers, tmp_path):
    assert_nothing_is_lost(dart, real_answers, tmp_path)


@needs_dart
def test_the_dart_client_loses_nothing_of_the_messages_of_a_socket(dart, served, tmp_path):
    ann = served.sign_up()
    game = ann.create("hearts", "me random random random")
    with NetworkSocket(served.url).hello(ann.token) as socket:
        socket._ids = map(str, count())  # A generated client's ids are text.
        socket.follow(game)
        socket.ask("follow_home")
        socket.move(game, {"type": "bid", "bid": 3})
        socket.move(game, {"type": "pass", "cards": game["hand"][:3]})
        socket.until(game, lambda view: view["phase"] != game["phase"] and view["legal"])
        ok(ann.patch("/v1/players/me", {"name": "Zoë"}))
        ok(ann.post(f"/v1/games/{game['id']}/emotes", {"emote": "good_luck"}), 204)
        while missing := {"home", "view", "notice"} - {message["type"] for message in socket.heard}:
            assert socket.next()["type"] != "ping", missing
    assert any(None in message.get("changes", {}).values() for message in socket.heard)
    assert_nothing_is_lost(dart, [("SocketMessage", message) for message in socket.heard], tmp_path)


@needs_dart
def test_the_dart_example_tells_a_whole_deal_or_why_it_cannot(dart, served):
    told = dart("example", served.url, "black_maria")
    played = re.findall(r"plays (\w\w)", told)
    assert len(played) == len(set(played)) == 51
    assert told.splitlines()[-1].startswith("Final scores: ")
    assert re.search(r"plays \w+.*Final scores: ", dart("example", served.url, "euchre"), re.DOTALL)
    assert "spades" in dart("example", served.url, "snap", status=1)


@contextmanager
def relay(url, meddle):
    """The URL of a socket that leads to the server's. `meddle` gives each message on, or None to hang up."""

    def carry(source, sink):
        with suppress(ConnectionClosed):
            for text in source:
                if (message := meddle(json.loads(text))) is None:
                    break
                sink.send(json.dumps(message))
        sink.close_socket()

    def connected(app):
        with NetworkSocket(url) as server:
            threading.Thread(target=carry, args=(server.wire, app), daemon=True).start()
            carry(app, server.wire)

    with serve(connected, "127.0.0.1", 0) as listener:
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{listener.socket.getsockname()[1]}"


def dart_plays(dart, served, player, game, meddle):
    """What the example drew."""
    with relay(served.url, meddle) as url:
        frames = json.loads(dart("table", url, player.token, game["id"]))
    assert frames[-1]["view"]["status"] == "finished"
    assert essence(frames[-1]["view"]) == essence(player.view(game))
    return frames


@needs_dart
def test_the_dart_example_resumes_and_sends_an_unanswered_move_again_under_its_key(dart, served):
    ann, moves, answers = served.sign_up(), [], []
    options = {"deals": 1, "blind_nil": True, "blind_nil_deficit": 0}
    game = ann.create("spades", "me random random random", options=options)

    def meddle(message):
        if message["type"] == "move":
            moves.append(message)
            return None if len(moves) == 1 else message
        if message.get("id") == "move":
            answers.append(message)
            return None if len(answers) == 1 else message
        return message

    frames = dart_plays(dart, served, ann, game, meddle)
    assert moves[0] == moves[1] == moves[2]
    assert [(answer["status"], answer["replayed"]) for answer in answers[:2]] == [(200, False), (200, True)]
    assert {move["move"]["type"] for move in moves} == {"blind", "bid", "play"}
    events = ok(ann.get(f"/v1/games/{game['id']}/events", limit=1000))["items"]
    drawn = [frame["event"] for frame in frames if frame["event"]]
    assert essence(drawn) == essence(events[frames[0]["view"]["version"] :])


@needs_dart
def test_the_dart_example_goes_on_after_a_late_move_a_busy_server_and_a_changed_history(dart, served):
    ann, codes, follows = served.sign_up(), [], []
    game = ann.create("whist", "me random random random", options={"deals": 1})
    busy = {"type": "about:blank", "title": "Busy", "status": 503, "code": "unavailable", "detail": "Busy."}

    def meddle(message):
        if message["type"] == "move" and not codes:  # Her other device is quicker.
            ok(ann.move(game, message["move"]))
        if message["type"] == "answer" and message["id"] == "move" and len(codes) == 1:
            message = {"type": "answer", "id": "move", "status": 503, "problem": busy, "retry_after": 0}
        if message["type"] == "follow":
            follows.append(message["last_event_id"])
            if len(follows) == 2:  # It is now far ahead of the log.
                message["last_event_id"] = f"999{follows[-1]}"
        if "problem" in message:
            codes.append(message["problem"]["code"])
        return message

    dart_plays(dart, served, ann, game, meddle)
    assert codes == ["stale_move", "unavailable", "history_changed"]
    assert [event_id is None for event_id in follows] == [True, False, True]


@needs_dart
def test_the_dart_example_gives_up_on_a_wrong_token(dart, served):
    assert "ApiException 401" in dart("table", served.url, "wrong", "0" * 24, status=255)
