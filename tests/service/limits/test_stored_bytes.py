"""The limit on what one player's forks, replays and preset deals add to the store."""

import random

import pytest

from domain.logs import export_log
from service.limits.definitions import STORED_BYTES
from service.store import keys
from tests.support.api import ok, refused
from tests.support.tables import Table

pytestmark = pytest.mark.slow


OPTIONS = {"deals": 10, "target": 2000}
LOG = export_log("game", {}, Table("spades", options=OPTIONS).play_out(random.Random(1)).log)
END = len(LOG["events"])
HANDS = [event["hands"] for event in LOG["events"] if event["type"] == "deal_started"]
MOST = 400_000
KINDS = ["fork", "early fork", "waiting fork", "fork of a game", "presets", "replay", "names", "notes"]


def request_for(kind, api, ann):
    """The path and body of a request. What it refers to is made where nothing is counted."""
    replay = ok(api.post("/v1/replays", {"log": LOG}, headers=ann.headers), 202)
    api.replay(replay)
    forks = f"/v1/replays/{replay['id']}/forks"
    game = ok(api.post(forks, {"at": END}, headers=ann.headers), 201)["id"]
    noise = {"type": "x_note", "text": random.Random(1).randbytes(50_000).hex()}
    return {
        "fork": (forks, {"at": END}),
        "early fork": (forks, {"at": 2}),
        "waiting fork": (forks, {"at": END, "seats": [{"kind": "me"}, *[{"kind": "open"}] * 3]}),
        "fork of a game": (f"/v1/games/{game}/forks", {"at": END}),
        "presets": ("/v1/games", {"variant": "spades", "options": OPTIONS, "setup": {"deals": HANDS}}),
        "replay": ("/v1/replays", {"game_id": game}),
        "names": ("/v1/replays", {"log": LOG | {"names": {str(n): "🂭" * 256 for n in range(30)}}}),
        "notes": ("/v1/replays", {"log": LOG | {"events": [*LOG["events"], noise]}}),
    }[kind]


def held(redis_server):
    return sum(redis_server.client.memory_usage(key, samples=0) for key in redis_server.client.scan_iter())


@pytest.mark.parametrize("kind", KINDS)
def test_redis_grows_by_no_more_than_the_limit_and_retries_are_still_answered(api_with, redis_server, kind):
    api = api_with(rate_limits=True, limits={"stored_bytes": MOST})
    ann = api.sign_up()
    path, body = request_for(kind, api_with(), ann)
    before, made = held(redis_server), []
    while (response := ann.post(path, body, key=str(len(made)))).is_success:
        made.append(response.json()["id"])
        if path == "/v1/replays":
            api.replay(response.json())
        assert held(redis_server) - before <= MOST
    assert "replays and practice games" in refused(response, 429, "rate_limited")["detail"]
    assert ann.post(path, body, key="0").json()["id"] == made[0]
    assert ann.create()["status"] == "playing"


def test_a_request_that_stores_nothing_uses_none_of_it(api_with):
    api = api_with(rate_limits=True, limits={"stored_bytes": MOST})
    ann = api.sign_up()
    path, body = request_for("fork", api_with(), ann)
    for _ in range(10):
        refused(ann.post(path, {"at": END + 1}), 422, "invalid_request")
        ok(ann.post(path, body, key="the same"), 201)
    ok(ann.post(path, body), 201)


@pytest.mark.parametrize("kind", ["fork", "presets", "replay"])
def test_a_thousand_a_day_of_an_ordinary_size_are_within_the_default(api_with, redis_server, kind):
    ann = api_with(rate_limits=True).sign_up()
    assert ann.post(*request_for(kind, api_with(), ann)).is_success
    assert 0 < int(redis_server.client.get(keys.usage("stored_bytes", ann.id))) < STORED_BYTES.most / 1000
