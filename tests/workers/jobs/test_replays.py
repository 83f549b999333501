"""Replays in a worker."""

import json
import os
import signal
import threading

import pytest

from domain.logs import log_from
from service.store import keys
from tests.support.api import ok, over_http
from tests.support.serving import Server, eventually
from workers.jobs import replays
from workers.jobs.replays import MAX_ATTEMPTS

pytestmark = pytest.mark.slow


@pytest.fixture
def replay(api, ann):
    game = api.play(ann.create(options={"deals": 1}), ann)
    return ok(ann.post("/v1/replays", {"game_id": game["id"]}), 202)


def read(player, replay, **query):
    return ok(player.get(f"/v1/replays/{replay['id']}", **query))


def test_a_replay_in_hand_reports_progress_and_delays_no_bot(ann, replay, lane, monkeypatch):
    judge, go_on = replays.judge, threading.Event()

    def slow(log, analyse, progress):
        progress(0.25)
        go_on.wait(60)
        return judge(log, analyse, progress)

    monkeypatch.setattr(replays, "judge", slow)
    with lane("turns"), lane("replays"):
        eventually(lambda: read(ann, replay)["progress"] == 0.25, "progress")
        game = ann.create(setup={"dealer": 0})
        eventually(lambda: ann.view(game)["legal"], "the bots")
        assert read(ann, replay)["status"] == "running"
        go_on.set()
        assert read(ann, replay, wait=30)["valid"] is True


def test_a_replay_that_another_worker_holds_is_left_to_it(api, ann, replay):
    assert api.store.schedule.hold("replays", replay["id"], "another", 60_000)
    api.replay(replay)
    assert read(ann, replay)["status"] == "queued"


def test_a_replay_that_crashes_is_failed_with_a_reason(api, ann, replay, monkeypatch):
    monkeypatch.setattr(replays, "judge", lambda *_: 1 / 0)
    api.replay(replay)
    failed = read(ann, replay)
    assert (failed["status"], failed["valid"], failed["error"]["code"]) == ("failed", None, "replay_failed")


def test_a_replay_that_keeps_killing_its_worker_is_given_up(api, ann, replay):
    for _ in range(MAX_ATTEMPTS):
        api.store.replays.start(api.store.replays.load(replay["id"]))
    api.replay(replay)
    assert read(ann, replay)["status"] == "failed"


def test_a_replay_outlives_a_killed_worker(tmp_path):
    with Server(tmp_path) as server:
        ann = over_http(server.url).sign_up()
        game = ann.create("black_maria", "random random random", options={"deals": 2})
        eventually(lambda: ann.view(game)["status"] == "finished", "the game")
        replay = ok(ann.post("/v1/replays", {"game_id": game["id"], "analyse": True}), 202)
        eventually(lambda: read(ann, replay)["status"] != "queued", "the replay to begin")
        (lane,) = server.pids("lane replays")
        os.kill(lane, signal.SIGKILL)
        assert read(ann, replay)["status"] == "running"
        eventually(lambda: read(ann, replay, wait=5)["status"] == "done", "the replay", seconds=200)
        done = read(ann, replay)
    assert done["valid"] and done["analysis"] and done["progress"] == 1


def test_an_analysis_in_slices_is_that_of_the_whole_log_and_leaves_no_slice_behind(api, ann, redis_server):
    setup = {"scores": [0, 200], "seed": "slices"}
    game = ann.create(seats="random " * 4, options={"deals": 2, "blind_nil": True}, setup=setup)
    api.work(game)
    log = ok(ann.get(f"/v1/games/{game['id']}/log"))
    replay = ok(ann.post("/v1/replays", {"log": log, "analyse": True}), 202)
    api.replay(replay)
    whole, events = replays.judge(log_from(log), True, lambda _: None)
    assert api.store.replays.load(replay["id"]).result == json.loads(json.dumps(whole))
    assert [entry.event for entry in api.store.replays.events(replay["id"])] == [e.event for e in events]
    assert not [name for name in redis_server.client.hkeys(keys.replay(replay["id"])) if b":" in name]
