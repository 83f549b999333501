"""One game that cannot be read spoils nothing but itself."""

import pytest
from msgspec import msgpack

from service.store import keys
from tests.service.api.scenes import listed
from tests.support.api import ok


def newer(client, game):
    client.xadd(
        keys.log(game["id"]), {"v": 1, "c": "00c0ffee", "e": msgpack.encode([1, "seat_haunted"])}, "2-0"
    )
    client.delete(keys.snapshot(game["id"]))


def garbled(client, game):
    client.xadd(keys.log(game["id"]), {"v": 1, "c": "00c0ffee", "e": b"\xc1"}, "2-0")
    client.delete(keys.snapshot(game["id"]))


def mistyped(client, game):
    client.set(keys.snapshot(game["id"]), "text")


@pytest.mark.parametrize("spoil", [newer, garbled, mistyped])
def test_lists_pass_over_it_and_keep_it_and_its_player_can_be_deleted(api, ann, redis_server, caplog, spoil):
    client = redis_server.client
    good, bad = (ann.create(seats="me open open open", visibility="public") for _ in range(2))
    sound = {key: client.dump(key) for key in client.keys(f"*{bad['id']}")}
    spoil(client, bad)
    api.wait(3600)
    assert listed(api, "/v1/lobby") == listed(ann) == [good["id"]]
    assert bad["id"] in caplog.text
    for key, value in sound.items():
        client.restore(key, 0, value, replace=True)
    assert set(listed(api, "/v1/lobby")) == set(listed(ann)) == {good["id"], bad["id"]}
    spoil(client, bad)
    ok(ann.delete("/v1/players/me"), 204)
    assert listed(api, "/v1/lobby") == []
