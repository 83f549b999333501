"""examples/bot.py, run as its docstring says."""

import subprocess
import sys

import pytest

from tests.end_to_end.clients.proxy import REQUEST_FAULTS, RETRY_AFTER, Proxy, at_random, first
from tests.support.api import OPERATOR_KEY, Client, ok
from tests.support.paths import ROOT
from tests.support.serving import environment, eventually

pytestmark = pytest.mark.slow


BOT = ROOT / "examples" / "bot.py"


def bot(url, *arguments, token=""):
    env = environment({"TRICKLOG_TOKEN": token, "no_proxy": "*", "PYTHONPATH": ROOT / "clients" / "python"})
    return {"args": [sys.executable, BOT, url, "--deals", "1", *arguments], "env": env}


def run_bot(*arguments, **more):
    return subprocess.run(**bot(*arguments, **more), capture_output=True, text=True, timeout=200)


def test_the_bot_plays_in_a_room_and_leaves_a_kept_seat_to_the_operator(served):
    operator, robot = Client(served.http, OPERATOR_KEY), served.sign_up("Robot", bot=True)
    terms = {"variant": "euchre", "options": {"deals": 1}, "start_in_seconds": 1}
    ok(operator.put("/v1/rooms/quick", terms))
    ok(operator.put("/v1/rooms/staked", terms | {"entry": "operator"}))
    as_ann = {"Tricklog-Player": served.sign_up().id}
    kept = ok(operator.post("/v1/matches", {"room": "staked", "partner_id": robot.id}, headers=as_ann))
    command = bot(served.url, "--games", "1", "--room", "quick", token=robot.token)
    with subprocess.Popen(**command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        try:
            (played,) = eventually(lambda: ok(robot.get("/v1/games", status="finished"))["items"], "a game")
        finally:
            ok(operator.post(f"/v1/games/{kept['id']}/end"))
        said, complaints = run.communicate(timeout=60)
    assert (said.split()[0], played["room"], complaints) == (played["id"], "quick", "")


def test_the_bot_plays_many_games_at_once_over_one_stream(served):
    player = served.sign_up("Robot", bot=True)
    player.create("hearts", options={"deals": 1})
    player.create("euchre", options={"deals": 1}, setup={"dealer": 3})
    player.create("spades", options={"deals": 1, "blind_nil": True}, setup={"scores": [-200, 0]})
    with Proxy(served.url) as proxy:
        run = run_bot(proxy.url, "--games", "10", token=player.token)
    assert (run.returncode, len(run.stdout.splitlines())) == (0, 10), run.stderr
    games = ok(player.get("/v1/games"))["items"]
    assert [game["status"] for game in games] == ["finished"] * 13
    held = [e.path for e in proxy.exchanges if e.kind == "stream" or "wait=" in e.path]
    assert held == ["/v1/players/me/stream"]
    order = [exchange.path for exchange in proxy.of("move")]
    assert len(set(order[: len(order) // 2])) > 6, "It played its games one after another."


def test_the_bot_makes_each_game_and_move_once_on_a_bad_network(served):
    player = served.sign_up("Robot", bot=True)
    with Proxy(served.url, at_random(4, clean=10)) as proxy:
        run = run_bot(proxy.url, "--games", "3", "--variant", "dirty_lady", token=player.token)
    assert run.returncode == 0, run.stderr
    games = ok(player.get("/v1/games"))["items"]
    assert [game["status"] for game in games] == ["finished"] * 3
    logs = [ok(player.get(f"/v1/games/{game['id']}/events"))["items"] for game in games]
    stored = [event for log in logs for event in log if event.get("by") == "player"]
    assert len(stored) == len({exchange.headers["idempotency-key"] for exchange in proxy.of("move")})
    assert {exchange.fault for exchange in proxy.of("move")} >= set(REQUEST_FAULTS)
    assert {exchange.status for exchange in proxy.of("move")} == {200, None}


def test_the_bot_signs_up_heeds_retry_after_and_stops_at_a_refusal(served):
    with Proxy(served.url, first("other", "busy")) as proxy:
        run = run_bot(proxy.url, "--variant", "snap")
    busy, signed_up, refused = proxy.exchanges
    assert signed_up.at - busy.at >= RETRY_AFTER
    assert (signed_up.status, refused.status, run.returncode) == (201, 422, 1)
    assert run.stderr.splitlines()[-1].startswith("/variant: ")


def test_the_bot_stays_when_idle_and_goes_on_after_it_is_killed(served):
    player = served.sign_up("Robot", bot=True)
    with (
        Proxy(served.url) as proxy,
        subprocess.Popen(**bot(proxy.url, "--games", "0", "--stay", token=player.token)) as staying,
    ):
        try:
            eventually(lambda: proxy.streams, "the bot to listen")
            proxy.plan = lambda _: "drop_request" if len(proxy.of("move")) > 2 else None
            game = player.create("spades", options={"deals": 1})
            eventually(lambda: len(proxy.of("move")) > 2, "the bot to move")
        finally:
            staying.kill()
    assert player.view(game)["status"] == "playing"
    assert run_bot(served.url, "--games", "0", token=player.token).returncode == 0
    assert player.view(game)["status"] == "finished"
