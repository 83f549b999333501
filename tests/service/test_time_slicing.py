"""Long requests let others in. How long those wait is measured by `benchmarks.bystander`."""

import random
import socket
from itertools import count
from select import select

import gevent.event
import gevent.socket
import gevent.time
import pytest

from domain.logs import export_log
from service import time_slicing
from service.time_slicing import paced
from tests.support.api import ok, over_http
from tests.support.serving import Server
from tests.support.tables import Table
from tests.support.web_processes import answer_on, connect

pytestmark = pytest.mark.slow


DEALS = 30
OPTIONS = {"deals": DEALS, "target": 2000}
LOG = export_log("game", {}, Table("spades", options=OPTIONS).play_out(random.Random(1)).log)
END = len(LOG["events"])
OPEN = [{"kind": "me"}, {"kind": "open"}, {"kind": "bot"}, {"kind": "bot"}]


def long_requests(api, ann):
    """By name, each as (method, path, body)."""
    replay = ok(ann.post("/v1/replays", {"log": LOG}), 202)
    api.replay(replay)
    replay = f"/v1/replays/{replay['id']}"
    game, packed, bare = (ok(ann.post(f"{replay}/forks", {"at": END}), 201)["id"] for _ in range(3))
    api.store.games.pack(api.store.games.load(packed))
    api.store.client.call("DEL", *api.store.client.call("KEYS", f"*:snapshot:{bare}"))
    waiting = ok(ann.post(f"{replay}/forks", {"at": END, "seats": OPEN}), 201)["id"]
    requests = {
        "upload": ("POST", "/v1/replays", {"log": LOG}),
        "file": ("POST", "/v1/replays/files", LOG),
        "frames": ("GET", f"{replay}/frames?after={END - 300}&limit=200", None),
        "fork of a replay": ("POST", f"{replay}/forks", {"at": END}),
        "start of a fork": ("POST", f"/v1/games/{waiting}/seats", {"kind": "bot"}),
        "no snapshot": ("GET", f"/v1/games/{bare}", None),
    }
    for kept, id_ in {"live": game, "packed": packed}.items():
        for tail in (
            "/log",
            "/result",
            f"/frames?after={END - 300}",
            f"?at={END - 1}",
            "/events?type=deal_scored",
        ):
            requests[f"{kept} {tail}"] = ("GET", f"/v1/games/{id_}{tail}", None)
        requests[f"{kept} fork"] = ("POST", f"/v1/games/{id_}/forks", {"at": END})
    return requests


def test_every_long_request_can_pause_between_its_events(api, ann, monkeypatch):
    def pauses_in(name, request):
        pauses.clear()
        assert ann.request(*request, key=name).is_success, name
        return len(pauses)

    requests, pauses = long_requests(api, ann), []
    monkeypatch.setattr(time_slicing, "SLICE_SECONDS", 0)
    monkeypatch.setattr(time_slicing, "_has_others", lambda: True)
    monkeypatch.setattr(time_slicing._turns, "wait", lambda: pauses.append(None))
    assert [name for name, request in requests.items() if pauses_in(name, request) < END / 2] == []


@pytest.mark.redis_alone
def test_short_requests_that_come_later_are_answered_before_a_long_one_ends(api, ann, redis_server, tmp_path):
    # It is refused at its last line, so it never waits for the store in between.
    body = '{"type": "x_note", "seats": [1]}\n' * 95_000 + "oops"
    head = f"POST /v1/replays/files HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ann.token}\r\n"
    with Server(tmp_path, "--web", 1, workers=0, env={"REDIS_URL": redis_server.url}) as server:
        bystander = over_http(server.url)
        with bystander.http, connect(server, f"{head}Content-Length: {len(body)}\r\n\r\n{body}") as upload:
            for _ in range(10):
                ok(bystander.get("/healthz"))
            assert select([upload], [], [], 0)[0] == []
            assert "line 95001" in answer_on(upload)[1]["detail"]


def test_long_loops_take_turns_and_others_get_in_after_each_slice(monkeypatch):
    def long_loop(name):
        order.extend(name for _ in paced(range(20)))

    def bystander():
        while not all(loop.dead for loop in loops):
            order.append(".")
            gevent.socket.wait_write(ours.fileno())

    monkeypatch.setattr(time_slicing, "monotonic", count().__next__)
    monkeypatch.setattr(time_slicing, "time", gevent.time)
    monkeypatch.setattr(time_slicing, "threading", gevent.event)
    order, (ours, theirs) = [], socket.socketpair()
    with ours, theirs:
        loops = [gevent.spawn(long_loop, name) for name in "abc"]
        gevent.spawn(bystander).get()
    slices = [run for run in "".join(order).split(".") if run]
    assert slices == list("abc" * 20)
