"""Open streams and long polls, for a caller and for a process. Each `Api` stands for one web process."""

from contextlib import ExitStack

import pytest

from service.app.auth import Caller
from service.limits import concurrency_limiter
from service.limits.definitions import Limited
from service.store import keys
from tests.support.api import ok, refused
from tests.support.serving import eventually

ANN, BEN = Caller("a" * 24), Caller("b" * 24)


def has_room(api, caller):
    try:
        with api.services.subscriptions.slot(caller):
            return True
    except Limited:
        return False


@pytest.mark.parametrize("rate_limits", [True, False])
def test_a_full_process_refuses_to_wait_but_takes_moves_even_with_limits_off(api_with, rate_limits):
    full, other = (api_with(rate_limits=rate_limits, max_streams=2) for _ in range(2))
    ann = full.sign_up()
    game = ann.create(setup={"dealer": 3})
    path = f"/v1/games/{game['id']}"
    with full.services.subscriptions.slot(BEN), full.services.subscriptions.slot(BEN):
        for response in (ann.get(f"{path}/stream"), ann.get(path, after=game["version"], wait=30)):
            assert "This server" in refused(response, 429, "rate_limited")["detail"]
            assert int(response.headers["Retry-After"]) >= 1
        ok(ann.move(game, {"type": "bid", "bid": 3}))
        assert ann.view(game, after=game["version"], wait=30)["version"] > game["version"]
        assert has_room(other, ANN)
    assert has_room(full, ANN)


def test_a_refused_caller_uses_up_none_of_the_processs_room(api_with):
    api = api_with(rate_limits=True, limits={"streams": 1}, max_streams=2)
    with api.services.subscriptions.slot(ANN):
        assert [has_room(api, ANN) for _ in range(3)] == [False] * 3
        assert has_room(api, BEN)


def test_a_place_that_one_process_is_done_with_comes_free_for_another(api_with, monkeypatch):
    monkeypatch.setattr(concurrency_limiter, "BEAT_SECONDS", 0.05)
    monkeypatch.setattr(concurrency_limiter, "SILENT_SECONDS", 3600)
    one, other = (api_with(rate_limits=True, limits={"streams": 1}) for _ in range(2))
    with one.services.subscriptions.slot(ANN):
        assert not has_room(other, ANN)
    eventually(lambda: has_room(other, ANN))


def test_the_places_of_a_dead_process_are_not_held_against_their_caller(api_with, redis_server):
    api = api_with(rate_limits=True, limits={"streams": 2})
    api.store.usage.beat("killed", concurrency_limiter.SILENT_SECONDS)
    redis_server.client.zincrby(keys.web(), 3_600_000, "killed")
    for number in range(2):
        assert api.store.usage.take_slot(
            ANN.player_id, f"killed:{number}", 2, concurrency_limiter.SILENT_SECONDS
        )
    assert not has_room(api, ANN)

    redis_server.client.zincrby(keys.web(), -3_600_000 - 2000 * concurrency_limiter.SILENT_SECONDS, "killed")
    with ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(api.services.subscriptions.slot(ANN))
