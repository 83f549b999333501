"""Long requests let others in. Work is counted in calls of Python functions, never in time."""

import gc
import json
import random
import socket
import sys
from functools import partial
from itertools import count, pairwise
from select import select
from unittest.mock import Mock

import gevent.event
import gevent.socket
import gevent.time
import pytest

from domain.logs import export_log
from service import time_slicing
from service.time_slicing import paced
from tests.service.api.scenes import BID, my_bid
from tests.support.api import ok, over_http
from tests.support.serving import Server
from tests.support.tables import Table
from tests.support.web_processes import answer_on, connect

DEALS = 30
OPTIONS = {"deals": DEALS, "target": 2000}
LOG = export_log("game", {}, Table("spades", options=OPTIONS).play_out(random.Random(1)).log)
END = len(LOG["events"])
HANDS = [event["hands"] for event in LOG["events"] if event["type"] == "deal_started"]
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
    presets = {"variant": "spades", "options": OPTIONS, "setup": {"deals": HANDS}}
    requests = {
        "upload": ("POST", "/v1/replays", {"log": LOG}),
        "file": ("POST", "/v1/replays/files", LOG),
        "frames": ("GET", f"{replay}/frames?after={END - 300}&limit=200", None),
        "fork of a replay": ("POST", f"{replay}/forks", {"at": END}),
        "start of a fork": ("POST", f"/v1/games/{waiting}/seats", {"kind": "bot"}),
        "no snapshot": ("GET", f"/v1/games/{bare}", None),
        "presets": ("POST", "/v1/games", presets),
    }
    for kept, id_ in {"live": game, "packed": packed}.items():
        for tail in (
            "/log",
            "/result",
            f"/frames?after={END - 300}",
            f"?at={END - 1}",
            "/events?type=deal_scored",
            "/events?limit=1000",
        ):
            requests[f"{kept} {tail}"] = ("GET", f"/v1/games/{id_}{tail}", None)
        requests[f"{kept} fork"] = ("POST", f"/v1/games/{id_}/forks", {"at": END})
    return requests


@pytest.fixture
def pauses(monkeypatch):
    """A slice is over at each look at the clock. Holds the count of calls at each pause, and now."""
    marks = [0]
    monkeypatch.setattr(time_slicing, "monotonic", count().__next__)
    monkeypatch.setattr(time_slicing, "_has_others", lambda: True)
    monkeypatch.setattr(time_slicing, "_pause", lambda: marks.append(marks[-1]))
    return marks


def test_every_long_request_pauses_all_through_its_work(api_with, pauses):
    def count_call(_frame, event, function):
        pauses[-1] += event == "call"
        if event == "c_call" and function.__name__ in (
            "recv",
            "recv_into",
        ):  # Others run while Redis answers.
            pauses.append(pauses[-1])

    api = api_with(rate_limits=True)
    ann, longest = api.sign_up(), {}
    for name, request in long_requests(api, ann).items():
        pauses[:] = [0, 0]
        sys.setprofile(count_call)
        try:
            response = ann.request(*request, key=name)
        finally:
            sys.setprofile(None)
        assert response.is_success, name
        longest[name] = max(after - before for before, after in pairwise(pauses))
    # A loop over the events that did not pause would make at least one call for each.
    assert {name: calls for name, calls in longest.items() if calls >= END} == {}


def test_a_move_never_pauses(ann, pauses):
    game = my_bid(ann)
    pauses[:] = [0]
    ok(ann.move(game, BID, key="once"))
    assert pauses == [0]


def test_short_requests_that_come_later_are_answered_before_a_long_one_ends(api, ann, redis_server, tmp_path):
    padded = LOG | {"events": LOG["events"] + [{"type": "x_note", "seats": [1]}] * 95_000}
    # It is refused once it has been parsed, so it never waits for the store in between.
    body = json.dumps({"log": padded, "analyse": 1})
    head = f"POST /v1/replays HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ann.token}\r\n"
    with Server(tmp_path, "--web", 1, workers=0, env={"REDIS_URL": redis_server.url}) as server:
        bystander = over_http(server.url)
        with bystander.http, connect(server, f"{head}Content-Length: {len(body)}\r\n\r\n{body}") as upload:
            for _ in range(10):
                ok(bystander.get("/healthz"))
            assert select([upload], [], [], 0)[0] == []
            assert answer_on(upload)[1]["errors"][0]["pointer"] == "/analyse"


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
    monkeypatch.setattr(time_slicing, "_full_collections", Mock())
    order, (ours, theirs) = [], socket.socketpair()
    with ours, theirs:
        loops = [gevent.spawn(long_loop, name) for name in "abc"]
        gevent.spawn(bystander).get()
    slices = [run for run in "".join(order).split(".") if run]
    assert slices == list("abc" * 20)


def test_full_collections_wait_for_long_work_and_then_go_on(monkeypatch, request):
    def full_collections_while_allocating():
        before = gc.get_stats()[2]["collections"]
        held = [[] for _ in range(max(500_000, len(gc.get_objects())))]
        del held
        return gc.get_stats()[2]["collections"] - before

    request.addfinalizer(partial(gc.set_threshold, *gc.get_threshold()))
    gc.set_threshold(700, 10, 10)
    gc.collect()
    monkeypatch.setattr(time_slicing, "monotonic", lambda: 0)
    time_slicing._FullCollections().put_off()
    assert full_collections_while_allocating() == 0
    monkeypatch.setattr(time_slicing, "monotonic", lambda: 2)
    assert full_collections_while_allocating() > 0
