"""A request that is still on its way when its player is shut out is not carried out."""

import io
import json

import pytest

from service.features.matchmaking.quick_matches import QuickMatches
from tests.service.api.scenes import BID, at, listed, my_bid
from tests.support.api import ok, refused

LOG = {"events": [{"type": "game_created", "variant": "spades"}]}


@pytest.fixture(params=["banned", "deleted"])
def shut_out(request, operator, ann):
    """Does it to Ann. Its `status` is what she is then answered."""

    def shut_out():
        if request.param == "banned":
            ok(operator.patch(f"/v1/players/{ann.id}", {"banned_until": "2999-01-01T00:00:00Z"}))
        else:
            ok(ann.delete("/v1/players/me"), 204)

    shut_out.refusal = (403, "banned") if request.param == "banned" else (401, "unauthenticated")
    return shut_out


class LateBody(io.BytesIO):
    def __init__(self, body, meanwhile):
        super().__init__(json.dumps(body).encode())
        self._meanwhile = [meanwhile]

    def readinto(self, buffer):
        while self._meanwhile:
            self._meanwhile.pop()()
        return super().readinto(buffer)

    def read(self, size=-1):
        return bytes((buffer := bytearray(size))[: self.readinto(buffer)])


@pytest.mark.parametrize("request_for", ["a match", "a move", "a token", "a replay", "a file's replay"])
def test_its_body_comes_late(api, ann, ben, shut_out, request_for, redis_server):
    ben.join(game := my_bid(ann, "me open bot bot"))
    path, body = {
        "a match": ("/v1/matches", {"variant": "spades"}),
        "a move": (at(game, "/moves"), BID),
        "a token": ("/v1/players/me/tokens", {}),
        "a replay": ("/v1/replays", {"log": LOG}),
        "a file's replay": ("/v1/replays/files", LOG),
    }[request_for]
    answer = api.app.test_client().post(path, headers=ann.headers, input_stream=LateBody(body, shut_out))
    assert (answer.status_code, answer.json["code"]) == shut_out.refusal
    assert ben.view(game)["seats"][0]["bid"] is None
    assert not redis_server.client.keys("*:replay:*") and not listed(api, "/v1/lobby")


def test_it_waits_its_turn_for_a_table(api, ann, ben, shut_out, monkeypatch):
    table, tables = (
        ok(ben.post("/v1/matches", {"variant": "spades"})),
        api.services.of(QuickMatches)._pools.tables,
    )
    monkeypatch.setattr(
        api.services.of(QuickMatches)._pools, "tables", lambda pool: shut_out() or tables(pool)
    )
    refused(ann.post("/v1/matches", {"variant": "spades"}), *shut_out.refusal)
    assert ben.view(table)["seats"] == table["seats"]
