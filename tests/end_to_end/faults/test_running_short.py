"""Running short of memory, or of a lane."""

import logging
import threading

import pytest

from service.store.connection import memory
from tests.service.store.timeouts import be_patient
from tests.support.api import Api, a_legal_move, ok, refused
from tests.support.redis_server import RedisServer
from tests.support.serving import eventually
from tricklog.wiring import job_context_for
from workers.jobs.kinds import TURNS
from workers.runtime.sweeper import Sweeper

pytestmark = pytest.mark.slow


BALLAST_BYTES = 64 * 2**20


@pytest.fixture
def small_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture
def api(small_redis, monkeypatch):
    monkeypatch.setattr(memory, "FRESH_SECONDS", 0)
    be_patient(monkeypatch)
    api = Api(small_redis.url)
    yield api
    api.close()


def fill(server, share):
    server.client.setrange("ballast", BALLAST_BYTES, "x")
    server.client.config_set("maxmemory", int(server.client.info("memory")["used_memory"] / share))


def test_with_memory_nearly_full_new_things_are_refused_and_running_games_finish(api, small_redis, ann, ben):
    plan = {"variant": "spades", "options": {"deals": 2}}
    running = ok(ann.post("/v1/games", plan, key="before"), 201)
    waiting = ann.create(seats="me open bot bot", options={"deals": 1})
    fill(small_redis, 0.92)

    ben.join(waiting)
    assert api.play(running, ann)["status"] == "finished"
    assert api.play(waiting, ann, ben)["status"] == "finished"
    assert ok(ann.post("/v1/games", plan, key="before"), 201)["id"] == running["id"]
    for path, body in {
        "/v1/games": plan,
        "/v1/matches": {"variant": "spades"},
        f"/v1/games/{running['id']}/rematch": {},
        f"/v1/games/{running['id']}/forks": {"at": 10},
        "/v1/replays": {"game_id": running["id"]},
        "/v1/players": {"name": "Cat"},
    }.items():
        answer = ann.post(path, body)
        assert "nearly full" in refused(answer, 503, "unavailable")["detail"]
        assert answer.headers["Retry-After"]
    assert len(small_redis.client.keys("*:log:*")) == 2

    small_redis.client.delete("ballast")
    ann.create()


def test_with_memory_full_a_game_is_read_but_waits_and_the_same_key_moves_it_later(small_redis, ann):
    game = ann.create(setup={"dealer": 3})
    move = a_legal_move(game)
    fill(small_redis, 1.5)
    assert refused(ann.move(game, move, key="k"), 503, "unavailable")["detail"] == "The store is full."
    assert ann.view(game) == game
    assert [summary["id"] for summary in ok(ann.get("/v1/games"))["items"]] == [game["id"]]
    small_redis.client.config_set("maxmemory", 0)
    assert ok(ann.move(game, move, key="k"))["version"] == game["version"] + 1


def test_a_sweeper_says_once_that_its_queue_is_full_and_offers_the_work_when_there_is_room(
    api, small_redis, ann, caplog, monkeypatch
):
    monkeypatch.setattr("service.store.jobs.schedule.LEASE_MS", 100)
    ann.create(setup={"dealer": 0})
    fill(small_redis, 1.5)

    def refusals():
        return small_redis.client.info("errorstats").get("errorstat_EXECABORT", {}).get("count", 0)

    place, stop = job_context_for(api.settings), threading.Event()
    sweeper = threading.Thread(
        target=Sweeper(place.services.store, place.queues, place.kinds).run, args=(stop,)
    )
    sweeper.start()
    try:
        eventually(lambda: refusals() >= 3, "several offers")
        small_redis.client.config_set("maxmemory", 0)
        eventually(lambda: place.queues[TURNS].count, "the job")
    finally:
        stop.set()
        place.services.store.close()
        sweeper.join()
    warnings = [record.message for record in caplog.records if record.levelno == logging.WARNING]
    assert sum("full" in warning or "maxmemory" in warning for warning in warnings) == 1
