"""Every operation of `openapi.yaml`, with every kind of caller, against the table in `who_may.py`."""

import re

import pytest
import yaml

from service.api.access import check_declared
from service.api.routes.reference import SPECIFICATION
from tests.service.api.scenes import BID, NO_SUCH_ID, unchanged
from tests.service.api.who_may import OPEN, WHO_MAY, WHO_MAY_SEND
from tests.support.api import OPERATOR_KEY, READER_KEY, Client, ok
from tests.support.sockets import LocalSocket

OPERATIONS = {
    described["operationId"]: (method.upper(), path, described)
    for path, methods in yaml.load(SPECIFICATION.read_bytes(), yaml.CSafeLoader)["paths"].items()
    for method, described in methods.items()
}
# Bodies that anyone who may call the operation may send, where its example is not one.
BODIES = {
    "createToken": {},
    "createGame": {"variant": "spades", "seats": [{"kind": "open"}] * 4},
    "takeSeat": {"kind": "bot"},
}
REFUSALS = {
    "nobody": (401, "unauthenticated"),
    "expired": (401, "unauthenticated"),
    "banned": (403, "banned"),
    "acting as banned": (403, "banned"),
}


def headers_of(api, kind):
    """Of a new caller of this kind."""
    operator = Client(api.http, OPERATOR_KEY)
    if kind in ("nobody", "operator", "reader"):
        return {"nobody": api, "operator": operator, "reader": Client(api.http, READER_KEY)}[kind].headers
    scope = kind if kind in ("read", "play", "host", "account") else None
    player = api.sign_up(scope=scope, expires_in_seconds=1 if kind == "expired" else None)
    if kind == "expired":
        api.wait(1)
    if kind.endswith("banned"):
        ok(operator.patch(f"/v1/players/{player.id}", {"banned_until": "2999-01-01T00:00:00Z"}))
    return operator.headers | {"Tricklog-Player": player.id} if kind.startswith("acting") else player.headers


def refusal(api, name, headers):
    """The status and code with which the caller is turned away, or None. No id in the path names anything."""
    method, path, described = OPERATIONS[name]
    numbers = {p["name"] for p in described.get("parameters", ()) if p["schema"]["type"] == "integer"}
    url = re.sub(r"{(\w+)}", lambda found: "1" if found[1] in numbers else NO_SUCH_ID, path)
    body = described.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")
    # This client does not read a stream to its end.
    with api.app.test_client().open(
        url, method=method, headers=headers, json=BODIES.get(name, body)
    ) as answer:
        assert answer.status_code < 500, name
        return (answer.status_code, answer.json["code"]) if answer.status_code in (401, 403) else None


def test_the_table_has_every_operation_and_no_other():
    assert sorted(WHO_MAY) == sorted(OPERATIONS)


@pytest.mark.parametrize("kind", sorted(OPEN))
def test_each_caller_may_do_what_the_table_says_and_a_refusal_changes_nothing(api_with, redis_server, kind):
    api = api_with(reader_key=READER_KEY)
    headers = headers_of(api, kind)
    allowed = [name for name in OPERATIONS if kind in WHO_MAY.get(name, ())]
    with unchanged(redis_server):
        turned_away = {name: refusal(api, name, headers) for name in OPERATIONS if name not in allowed}
    assert turned_away == dict.fromkeys(turned_away, REFUSALS.get(kind, (403, "forbidden")))
    let_in = {name: refusal(api, name, headers) for name in sorted(allowed, key="deleteMe".__eq__)}
    assert let_in == dict.fromkeys(allowed)


@pytest.mark.parametrize("kind", sorted(OPEN))
def test_each_caller_may_send_on_the_socket_what_the_table_says(api_with, kind):
    api = api_with(reader_key=READER_KEY)
    headers, game = headers_of(api, kind), {"id": NO_SUCH_ID}
    acting = {"player_id": headers["Tricklog-Player"]} if "Tricklog-Player" in headers else {}
    with LocalSocket(api).hello(headers.get("Authorization", "").removeprefix("Bearer "), **acting) as socket:
        answers = {"hello": socket.welcome}
        if "problem" in socket.welcome:
            assert socket.closing().code == 4401
        else:
            answers |= {"follow": socket.follow(game), "follow_home": socket.ask("follow_home")}
            answers["move"] = socket.move(game, BID)
    turned_away = {
        name: (answer["status"], answer["problem"]["code"])
        for name, answer in answers.items()
        if answer.get("status") in (401, 403)
    }
    may_not = [name for name in answers if kind not in WHO_MAY_SEND[name]]
    assert turned_away == dict.fromkeys(may_not, REFUSALS.get(kind, (403, "forbidden")))


def test_with_anonymous_off_nobody_can_only_sign_up_and_ask_what_is_open(api_with):
    api = api_with(anonymous=False)
    answers = {name: refusal(api, name, {}) for name in OPERATIONS}
    expected = {name: None if WHO_MAY[name] == OPEN else REFUSALS["nobody"] for name in OPERATIONS}
    assert answers == expected | {"createPlayer": None}
    assert LocalSocket(api).hello().closing().code == 4401
    game = api.sign_up().create(visibility="public")
    assert api.sign_up(scope="read").view(game)["id"] == game["id"]


def test_the_reader_cannot_act_as_a_player(api_with):
    api = api_with(reader_key=READER_KEY)
    headers = headers_of(api, "reader") | {"Tricklog-Player": api.sign_up().id}
    closed = [name for name in OPERATIONS if WHO_MAY[name] != OPEN]
    assert {refusal(api, name, headers) for name in closed} == {(403, "forbidden")}


def test_the_specification_asks_for_a_token_wherever_one_is_needed():
    optional = {name for name, (*_, about) in OPERATIONS.items() if about["security"] != [{"token": []}]}
    # The metrics need a key only on a server that has one.
    assert optional == {name for name, kinds in WHO_MAY.items() if "nobody" in kinds} | {"getMetrics"}


def test_a_write_that_names_no_scope_cannot_be_declared():
    with pytest.raises(TypeError, match="doIt is not a GET"):
        check_declared("doIt", {"POST", "OPTIONS"}, "player", "read")
