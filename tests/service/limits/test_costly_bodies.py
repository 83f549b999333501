"""Bodies that are cheap to send and could be dear to refuse."""

import json
import resource
import sys
from pathlib import Path

import pytest
from marshmallow import ValidationError

from domain.refusals import MAX_FAULTS, Fault
from tests.support.api import Client, ok, over_http, refused
from tests.support.serving import Server
from tests.support.web_processes import web_pids

UNKNOWN = {f"f{number}": 1 for number in range(4000)}
SPADES = {"variant": "spades"}
MANY_FAULTS = {
    "fields": SPADES | UNKNOWN,
    "nested fields": SPADES | {"setup": UNKNOWN},
    "fields of items": SPADES | {"seats": [{f"f{number}": 1 for number in range(60)}] * 60},
    "options": SPADES | {"options": UNKNOWN},
    "cards": SPADES | {"setup": {"deals": [[[0] * 13] * 4] * 200}},
    "misdeals": SPADES | {"options": {"deals": 200}, "setup": {"deals": [[]] * 200}},
}


@pytest.mark.parametrize("body", MANY_FAULTS.values(), ids=MANY_FAULTS)
def test_the_search_for_faults_stops_soon_after_the_twentieth(ann, body, monkeypatch):
    def counted(make):
        return lambda *parts, **more: found.append(None) or make(*parts, **more)

    found = []
    for kind in (Fault, ValidationError):
        monkeypatch.setattr(kind, "__init__", counted(kind.__init__))
    problem = refused(ann.post("/v1/games", body), 422, "invalid_request")
    assert len(problem["errors"]) == MAX_FAULTS and "at least 19 more" in problem["detail"]
    assert MAX_FAULTS <= len(found) <= 4 * MAX_FAULTS


def test_a_list_that_is_too_long_is_refused_without_a_look_at_its_items(ann):
    problem = refused(ann.post("/v1/games", SPADES | {"seats": [0] * 20_000}), 422, "invalid_request")
    assert problem["errors"] == [{"pointer": "/seats", "detail": "Expected at most 64 items."}]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It sets another process's limits.")
@pytest.mark.redis_alone
def test_a_web_process_refuses_them_all_under_a_cap_on_memory_and_cpu(ann, redis_server, tmp_path):
    """Were each to be worked through, they would take many times either cap."""
    costly = [
        *[("/v1/players", {"name": "a" + "\u0301\u0316" * 16_000}, 422)] * 10,
        *[("/v1/games", SPADES | {"seats": [{}] * 15_000}, 422)] * 10,
        *[("/v1/games", body, 422) for body in MANY_FAULTS.values()],
        ("/v1/replays", {f"f{number}": 1 for number in range(550_000)}, 413),
        ("/v1/replays", {"log": [[]] * 2_000_000}, 413),
        ("/v1/replays", {"log": ["ab"] * 1_300_000}, 413),
        ("/v1/replays", {"log": [{"type": "a " * 4_000_000}]}, 422),
    ]
    with Server(tmp_path, "--web", 1, workers=0, env={"REDIS_URL": redis_server.url}) as server:
        (pid,), caller = web_pids(server, 1), Client(over_http(server.url).http, ann.token)
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[0])
        ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]))
        for kind, most in (
            (resource.RLIMIT_AS, pages * resource.getpagesize() + 100 * 2**20),
            (resource.RLIMIT_CPU, ticks // 100 + 6),
        ):
            resource.prlimit(pid, kind, (most, most))
        with caller.http:
            for path, body, status in costly:
                ok(caller.post(path, content=json.dumps(body, ensure_ascii=False).encode()), status)
        assert web_pids(server, 1) == [pid]
