import json
import re

import pytest

from service.api.bodies import fingerprint, parse_json
from tests.service.api.conformance import operations
from tests.service.api.scenes import BID, NO_SUCH_ID, at, finished, my_bid, pointers, unchanged
from tests.service.features.challenges.entrants import challenge_by, play
from tests.service.features.tournaments import club
from tests.support.api import OPERATOR_KEY, Client, ok, refused

pytestmark = pytest.mark.slow


WITH_BODIES = [(method, path, operation.access) for method, path, operation in operations() if operation.body]
UNREADABLE = {
    "cut short": b'{"variant": "spa',
    "a form": b"variant=spades",
    "two documents": b"{} {}",
    "not a number": b'{"bid": NaN}',
    "too large a number": b'{"bid": 1e999}',
    "too long a number": b'{"bid": ' + b"9" * 5000 + b"}",
    "binary": bytes(range(256)),
    "not Unicode": '{"name": "Zoë"}'.encode("cp1252"),
    "deep lists": b"[" * 30_000 + b"]" * 30_000,
    "deep objects": b'{"a":' * 40 + b"1" + b"}" * 40,
}


def filled(path, game_id=NO_SUCH_ID, **known):
    known["game_id"] = game_id
    return re.sub(r"<(\w+)>", lambda name: known.get(name[1], NO_SUCH_ID), re.sub(r"<int.*?>", "1", path))


@pytest.mark.parametrize(("method", "path", "access"), WITH_BODIES)
def test_every_body_is_checked_and_nothing_is_stored(ann, operator, redis_server, method, path, access):
    url = filled(path, my_bid(ann)["id"])
    ann = operator if access == "operator" else ann
    too_large = b" " * (9 * 2**20 if path == "/v1/replays" else 64 * 1024 + 1)
    with unchanged(redis_server):
        for name, content in UNREADABLE.items():
            assert refused(ann.request(method, url, content=content), 400, "malformed_request"), name
        for content in (b"[]", b"3", b'"text"', b"null", b"true"):
            assert pointers(ann.request(method, url, content=content)) == [""]
        assert "/ty~1po~0" in pointers(ann.request(method, url, {"ty/po~": 1}))
        assert "limit" in refused(ann.request(method, url, content=too_large), 413, "too_large")["detail"]
        assert ann.request(method, url, content=b'{"\\ud800": "\\udfff"}').status_code in (400, 422)


def test_malformed_json_is_told_by_its_place(ann):
    problem = refused(ann.post("/v1/games", content=b'{"variant":\n spades}'), 400, "malformed_request")
    assert "line 2" in problem["detail"].lower()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain", "multipart/form-data"])
def test_a_body_is_read_as_json_whatever_it_is_called(api, encoding, kind):
    content = json.dumps({"name": "Zoë"}, ensure_ascii=False).encode(encoding)
    assert ok(api.post("/v1/players", content=content, headers={"Content-Type": kind}), 201)["name"] == "Zoë"


def test_a_stored_fingerprint_goes_on_matching_its_body():
    body = '{"z": [4.0, 1.5, null, "é🂭"], "none": null, "a": {"y": true, "x": 12345678901234567890123}}'
    assert fingerprint(parse_json(body.encode())) == "5db85b27f24a238c4449abaa"


def test_a_body_of_exactly_the_limit_is_read(ann):
    ok(ann.move(my_bid(ann), None, content=json.dumps(BID).encode().ljust(64 * 1024)))


def test_a_chunked_body_is_read_and_held_to_the_limit(served):
    assert ok(served.post("/v1/players", content=iter([b'{"name"', b': "Ann"}'])), 201)["name"] == "Ann"
    refused(served.post("/v1/players", content=iter([b" " * 1024] * 65)), 413, "too_large")


@pytest.mark.parametrize("id_", ["x", "%00", "*", "%7Bht4%7D", "é" * 24, "A" * 24, "0" * 2000])
def test_an_id_of_any_text_is_only_not_found(ann, id_):
    for method, path, operation in operations():
        if "<" in path and operation.access != "operator":
            url = filled(path).replace(NO_SUCH_ID, id_)
            refused(
                ann.request(method, url, operation.example, params={"variant": "spades"}), 404, "not_found"
            )


def test_unknown_routes_and_methods_are_problems_too(api):
    for path in ("/v2/games", "/v1/games/", "//v1//games", "/v1/games/x/y/z", "/docs/nothing"):
        refused(api.get(f"http://tricklog.test{path}"), 404, "not_found")
    wrong = api.request("PUT", "/v1/games")
    refused(wrong, 405, "method_not_allowed")
    assert {"GET", "POST"} <= set(wrong.headers["Allow"].split(", "))


@pytest.mark.parametrize("value", ["-1", "1.5", "x", "\0", "٣", "9" * 400, "1e400", "nan", "inf", "[]"])
def test_no_parameter_of_any_route_is_a_failure_of_the_server(api, ann, value):
    operator, game = Client(api.http, OPERATOR_KEY), finished(api, ann)
    api.hand_over()
    api.wait(600)  # Or a stream with notices would stay open.
    challenge = challenge_by(ann)
    play(api, ann, challenge)
    replay = ok(ann.post("/v1/replays", {"game_id": game["id"]}), 202)
    api.replay(replay)
    tournament = club.tournament_by(ann)
    club.entrants(api, tournament, 4)
    club.start(ann, tournament)
    known = {
        "tournament_id": tournament["id"],
        "round": "1",
        "replay_id": replay["id"],
        "challenge_id": challenge["id"],
        "player_id": ann.id,
        "variant": "spades",
    }
    for method, path, operation in operations():
        for name in operation.query().fields if method == "GET" and operation.query else ():
            url = filled(path, game["id"], **known)
            # There is an event to give, or nothing to wait for, so no `wait` does wait.
            caller = operator if operation.access == "operator" else ann
            assert caller.get(url, **{name: value}).status_code in (200, 204, 409, 422), (url, name)
    assert ann.get(at(game), unknown=value).status_code == 200
