"""clients/python against a real server."""

import os
import re
import ssl
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import chain, cycle, islice
from unittest.mock import Mock

import pytest

from tests.end_to_end.clients.proxy import REQUEST_FAULTS, STREAM_FAULTS, Proxy, first
from tests.support.api import OPERATOR_KEY, a_legal_move
from tests.support.certificates import self_signed
from tests.support.paths import ROOT
from tests.support.redis_server import RedisServer
from tests.support.serving import Server, environment, eventually
from tricklog_client import Client, Cursor, Refused, Table, TricklogError, Unanswered, follow_results, run_bot

pytestmark = pytest.mark.slow

PACKAGE = ROOT / "clients" / "python"
BOT = {"kind": "bot", "level": "random"}
SHORT = {"variant": "oh_hell", "options": {"hand_size": 3, "deals": 1}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its `redis` keeps only what a test saves, so a restart goes back to that."""
    folder = tmp_path_factory.mktemp("python")
    settings = {
        "TRICKLOG_OPERATOR_KEY": OPERATOR_KEY,
        "TRICKLOG_DATABASE_URL": f"sqlite:///{folder}/history.sqlite",
    }
    with (
        RedisServer() as redis,
        Server(folder, "--web", 1, env=settings | {"REDIS_URL": redis.url}) as server,
    ):
        server.redis = redis
        yield server


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def sign_up(server, **more):
    player = Client(server.url).post("/v1/players", {"name": "Ann", **more})
    client = Client(server.url, player["token"])
    client.id = player["id"]
    return client


@pytest.fixture
def ann(server):
    return sign_up(server)


def view_of(client, game, **query):
    return client.get(f"/v1/games/{game['id']}", **query)


def events_of(client, game):
    return client.get(f"/v1/games/{game['id']}/events")["items"]


def own_moves(client, game):
    return [event for event in events_of(client, game) if event.get("by") == "player"]


def wait_for(client, games, status="finished"):
    eventually(
        lambda: all(view_of(client, game)["status"] == status for game in games), f"games to be {status}"
    )


def keep_seat(host, guest, plan=SHORT):
    return host.post("/v1/games", plan | {"seats": [{"kind": "open", "reserved_for": guest.id}, *[BOT] * 3]})


def seat_people(server, ann, plan):
    """No bot moves, so the game stands still when the test does. By default Ann is first to move."""
    others = [sign_up(server) for _ in range(3)]
    seats = [{"kind": "human", "player_id": player.id} for player in (ann, *others)]
    plan = {"seats": seats, "setup": {"dealer": 3}} | plan
    return Client(server.url, OPERATOR_KEY).post("/v1/games", plan), others


def move(client, game):
    client.post(f"/v1/games/{game['id']}/moves", a_legal_move(view_of(client, game)))


def go_back(server):
    server.redis.kill()
    server.redis.start()


@contextmanager
def running(client, choose):
    """A bot in a thread, which deleting its player stops."""
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(run_bot, Client(client.url, client.token), choose)
        try:
            yield
            assert not run.done()
        finally:
            client.call("DELETE", "/v1/players/me")
        assert run.exception().code == "unauthenticated"


def test_the_manual_runs_on_the_wheel_alone(server, tmp_path):
    def run(*command, **settings):
        env = environment(settings | {"PYTHONPATH": ""})
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.splitlines()

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, PACKAGE)
    venv.create(tmp_path / "fresh")
    python = tmp_path / "fresh" / "bin" / "python"
    pip = sys.executable, "-m", "pip", "--python", python
    run(*pip, "install", "--no-index", *tmp_path.glob("*.whl"))
    assert [line.split()[0] for line in run(*pip, "freeze")] == ["tricklog-client"]
    assert list(tmp_path.glob("fresh/lib/*/site-packages/tricklog_client/py.typed"))

    manual = (PACKAGE / "README.md").read_text(encoding="utf-8")
    program = "".join(re.findall(r"^```python\n(.*?)^```", manual, re.DOTALL | re.MULTILINE))
    promised = re.findall(r"^# Prints: (.*)", program, re.MULTILINE)
    assert promised
    assert run(python, "-c", program, API=server.url, TRICKLOG_OPERATOR_KEY=OPERATOR_KEY) == promised


def test_a_call_that_is_given_up_can_be_repeated_with_its_key(server, ann):
    with Proxy(server.url, first("other", "drop_answer")) as proxy:
        client = Client(proxy.url, ann.token, patience=0)
        with pytest.raises(Unanswered, match=r"POST .*/v1/games got RemoteDisconnected") as given_up:
            client.post("/v1/games", SHORT)
        game = client.post("/v1/games", SHORT, key=given_up.value.key)
    assert [listed["id"] for listed in ann.get("/v1/games")["items"]] == [game["id"]]


def test_a_call_takes_a_file_and_a_player_to_act_as_and_gives_text(server, ann):
    operator = Client(server.url + "/", OPERATOR_KEY + "\n", player_id=ann.id)
    assert operator.get("/v1/players/me")["id"] == ann.id
    assert "# TYPE tricklog_" in Client(server.url, OPERATOR_KEY).get("/metrics")
    with pytest.raises(Refused) as refusal:
        ann.post("/v1/replays/files", b"\xff not a log")
    assert (refusal.value.code, str(refusal.value)) == ("malformed_request", refusal.value.problem["detail"])


def test_a_mistake_is_named_and_not_tried_again(server, ann):
    for url in ("localhost:8000", "http://", "http://127.0.0.1:port", ""):
        with pytest.raises(ValueError, match=r"http://|Port"):
            Client(url)
    for path in ("v1/games", "/v1/games?limit=1"):
        with pytest.raises(ValueError, match="Expected a path"):
            ann.get(path)
    with pytest.raises(TypeError, match="set is not JSON"):
        ann.post("/v1/games", {"variant": {"spades"}})
    with pytest.raises(TricklogError, match="Check the URL"):
        ann.get("/docs")
    with pytest.raises(TricklogError, match="Check the URL"):
        next(ann.stream("/v1/games"))
    with pytest.raises(Refused, match="game"):
        next(iter(Table(ann, "no such game")))


def test_a_certificate_is_checked_and_a_redirect_is_not_followed(tmp_path, monkeypatch):
    class Gateway(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(int(self.path[1:]))
            self.send_header("Location", "/200")
            self.send_header("Retry-After", "Tue, 01 Jan 2999 00:00:00 GMT")
            self.end_headers()

    def get(path):
        served = pool.submit(gateway.handle_request)
        try:
            Client(f"https://127.0.0.1:{gateway.server_port}").get(path)
        finally:
            served.result()

    context, certificate = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), self_signed(tmp_path)
    context.load_cert_chain(certificate)
    with HTTPServer(("127.0.0.1", 0), Gateway) as gateway, ThreadPoolExecutor(1) as pool:
        gateway.socket = context.wrap_socket(gateway.socket, server_side=True)
        with pytest.raises(TricklogError, match="cannot be trusted"):
            get("/200")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        with pytest.raises(TricklogError, match="answered 301 with /200"):
            get("/301")
        with pytest.raises(Unanswered, match="503"):  # At once, since the wait is beyond its patience.
            get("/503")


def test_threads_renew_an_expired_token_once(server, ann):
    def new_token(**terms):
        return ann.post("/v1/players/me/tokens", terms)["token"]

    client = Client(server.url, new_token(expires_in_seconds=1), renew=new_token)
    expired = client.token
    messages = (message for message in client.stream("/v1/players/me/stream") if message.kind == "connected")
    eventually(lambda: next(messages) and client.token != expired, "the stream to renew the token")
    before, client.token = len(ann.get("/v1/players/me/tokens")["items"]), expired
    with ThreadPoolExecutor(8) as pool:
        assert {me["id"] for me in pool.map(client.get, ["/v1/players/me"] * 8)} == {ann.id}
    assert len(ann.get("/v1/players/me/tokens")["items"]) == before + 1


def test_a_renewal_that_cannot_reach_the_network_is_tried_again(server, ann):
    renew = Mock(side_effect=[ConnectionError(), ann.token])
    assert Client(server.url, "wrong", renew=renew).get("/v1/players/me")["id"] == ann.id


def test_a_document_in_place_of_its_token_or_id_is_named(server, ann):
    with pytest.raises(TypeError, match="token as text, not a dict"):
        Client(server.url, {"token": ann.token})
    with pytest.raises(TypeError, match="game's id, not a dict"):
        Table(ann, {"id": "a"})


@pytest.mark.parametrize(
    "renew", [lambda _: os.urandom(8).hex(), lambda client: client.get("/v1/players/me")]
)
def test_a_renewal_that_does_not_help_ends_in_the_refusal(server, renew):
    client = Client(server.url, "wrong", renew=lambda: renew(client))
    with pytest.raises(Refused) as refusal:
        client.get("/v1/players/me")
    assert refusal.value.code == "unauthenticated"


def test_a_table_gives_each_event_and_makes_each_move_once_on_a_bad_network(server, ann):
    faults = {
        "move": cycle(chain.from_iterable((fault, None) for fault in REQUEST_FAULTS)),
        "stream": iter([*STREAM_FAULTS, *["cut_stream", "end_stream"] * 3]),
        "other": iter(["cut_answer"]),
    }
    game = ann.post("/v1/games", {"variant": "spades", "options": {"deals": 1}})
    steps, made = [], []
    with Proxy(server.url, lambda exchange: next(faults[exchange.kind], None)) as proxy:
        for step in Table(Client(proxy.url, ann.token), game["id"]):
            steps.append(step)
            if step.my_turn:
                made.append(step.move(a_legal_move(step.view)))
    assert [step.event for step in steps] == [None, *events_of(ann, game)[steps[0].view["version"] :]]
    assert [step.view for step in steps] == [view_of(ann, game, at=step.view["version"]) for step in steps]
    assert made == [True] * 14 and len(own_moves(ann, game)) == 14
    assert {exchange.fault for exchange in proxy.of("move")} >= set(REQUEST_FAULTS)
    assert {exchange.fault for exchange in proxy.of("stream")} >= set(STREAM_FAULTS)


def test_a_move_is_not_made_on_a_later_turn_and_a_table_resumes(server, ann):
    game, others = seat_people(server, ann, {"variant": "spades"})
    table = Table(ann, game["id"])
    seen = next(iter(table))
    with pytest.raises(Refused) as refusal:
        seen.move({"type": "play", "card": seen.view["hand"][0]})
    assert refusal.value.code == "illegal_move" and seen.my_turn
    for player in (ann, *others):
        move(player, game)
    now = view_of(ann, game)
    assert not seen.move(a_legal_move(now)) and view_of(ann, game) == now

    for resumed in (table, Table(ann, game["id"], last_event_id=seen.event_id)):
        steps = list(islice(resumed, 5))
        assert (steps[0].view, steps[-1].view) == (seen.view, now)
        assert [step.my_turn for step in steps] == [False] * 4 + [True]
    assert next(iter(table)).my_turn
    presence = f"/v1/games/{game['id']}/presence"
    eventually(lambda: ann.get(presence)["seats"] == [0], "Ann to be present")
    table.pause()
    assert ann.get(presence)["seats"] == []


def test_a_dealer_who_calls_is_next_asked_to_discard(server, ann):
    game, others = seat_people(server, ann, {"variant": "euchre", "setup": {"dealer": 0}})
    for other in others:
        other.post(f"/v1/games/{game['id']}/moves", {"type": "call", "call": "pass"})
    turns = (step for step in Table(ann, game["id"]) if step.my_turn)
    step = next(turns)
    assert step.move({"type": "call", "call": step.view["legal"]["calls"][1]["call"]})
    step = next(turns)
    assert step.event["type"] == "trump_chosen"
    cards = step.view["legal"]["cards"][:1]
    assert step.move({"type": "discard", "cards": cards})
    assert view_of(ann, game)["discarded"] == cards


def test_a_player_who_has_passed_is_not_asked_again(server, ann):
    game, others = seat_people(server, ann, {"variant": "hearts"})
    steps = iter(Table(ann, game["id"]))
    seen = next(steps)
    move(others[0], game)
    assert seen.move(a_legal_move(seen.view))
    later = next(steps)
    assert later.view["legal"] and not later.my_turn


@pytest.mark.parametrize("event_came", [True, False])
def test_a_table_starts_again_when_a_move_is_taken_back(server, ann, event_came):
    game, _ = seat_people(server, ann, SHORT)
    server.redis.client.save()
    steps = iter(Table(ann, game["id"]))
    seen = next(steps)
    assert seen.move(a_legal_move(seen.view))
    if event_came:
        assert next(steps).event["type"] == "bid_made"
    go_back(server)
    again = next(steps)
    assert (again.history_changed, again.my_turn, again.event, again.view) == (True, True, None, seen.view)
    assert again.move(a_legal_move(again.view)) and not next(steps).history_changed


def test_the_feed_resumes_and_starts_over_only_if_asked(server, ann):
    def end_a_game():
        game = ann.post("/v1/games", SHORT)
        ann.call("DELETE", f"/v1/games/{game['id']}")
        return game["id"]

    with Proxy(server.url, first("other", *REQUEST_FAULTS)) as proxy:
        operator, ended = Client(proxy.url, OPERATOR_KEY, patience=0), end_a_game()
        cursor = next(cursor for result, cursor in follow_results(operator) if result["game_id"] == ended)
        ended = end_a_game()
        result, later = next(follow_results(operator, cursor, log=True))
        assert (result["game_id"], result["log"]["format"]) == (ended, "tricklog/1")
        assert later == (cursor.epoch, cursor.after + 1)
        old = Cursor("before a restore", later.after)
        with pytest.raises(Refused) as refusal:
            next(follow_results(operator, old))
        assert refusal.value.code == "history_changed"
        again = [cursor.after for _, cursor in follow_results(operator, old, wait=False, start_over=True)]
        assert again == list(range(1, later.after + 1))


def test_a_bot_outlasts_its_own_mistakes_and_a_restart_of_the_server(server, ann, caplog):
    def choose(view, events):
        asked.append((view, events))
        if view["id"] == broken["id"]:
            raise ZeroDivisionError("A fault of its own")
        return mistakes.pop() if mistakes else a_legal_move(view)

    choose.variants = ["oh_hell"]
    robot, asked, mistakes = sign_up(server, bot=True), [], [None, {"type": "play", "card": "AS"}]
    broken, unknown = keep_seat(ann, robot), keep_seat(ann, robot, {"variant": "whist"})
    with running(robot, choose):
        games = [keep_seat(ann, robot) for _ in range(3)]
        wait_for(ann, games)
        server.stop()
        server.start_again()
        games.append(keep_seat(ann, robot))
        wait_for(ann, games)
        assert [len(own_moves(robot, game)) for game in (broken, *games)] == [0, 4, 4, 4, 4]
        assert all(events == events_of(robot, view)[: view["version"]] for view, events in asked)
        assert events_of(ann, unknown)[-1]["type"] == "seat_declined"
    for told in (broken["id"], "A fault of its own", "as a dict, not None", "Refused"):
        assert told in caplog.text


def test_a_bot_forgets_what_is_taken_back(server, ann):
    def choose(view, events):
        asked.append(events)
        return a_legal_move(view)

    def until_version(version):
        eventually(lambda: view_of(ann, game)["version"] == version, "the bot to move")

    game, others = seat_people(server, ann, SHORT)
    asked, start = [], game["version"]
    server.redis.client.save()
    with running(ann, choose):
        until_version(start + 1)
        for player in others:
            move(player, game)
        until_version(start + 5)
        go_back(server)
        until_version(start + 1)
        assert [len(events) for events in asked] == [start, start + 4, start]


def test_a_bot_is_not_idle_while_its_quick_match_waits_to_start(ann):
    table = ann.post("/v1/matches", SHORT)
    told = {"type": "game", "game": table}, {"type": "ready"}, {"type": "gone", "game_id": table["id"]}, {}
    news = (("message", each, None) for each in told)
    run_bot(Mock(get=ann.get, stream=lambda _: news), Mock(), until_idle=True)
    assert list(news) == [("message", {}, None)]
    ann.call("DELETE", f"/v1/games/{table['id']}/seats/{table['you']}")


def test_a_bot_that_starts_late_takes_back_its_seat_but_not_one_that_it_left(server, ann):
    plan = {"variant": "spades", "options": {"deals": 1}, "turn_seconds": 2}
    left, _ = seat_people(server, ann, SHORT)
    ann.call("DELETE", f"/v1/games/{left['id']}/seats/0")
    game = ann.post("/v1/games", plan)
    eventually(lambda: view_of(ann, game)["seats"][0]["away"], "the clock")
    run_bot(ann, lambda view, events: a_legal_move(view), until_idle=True)
    assert view_of(ann, game)["status"] == "finished" and own_moves(ann, game)
    assert view_of(ann, left)["seats"][0]["away"] == "left"
