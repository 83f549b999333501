"""Each ended game is recorded once, whatever fails and however many try."""

import sys
from contextlib import suppress
from functools import partial

import pytest

from service.history import projections
from service.history.database import DatabaseDown
from tests.service.api.scenes import (
    at_once,
)
from tests.service.history.endings import called_off, feed, sql, totals

pytestmark = pytest.mark.slow


def test_workers_that_race_record_each_game_once_with_no_gap(api_with, api, ann, operator):
    ids = [called_off(ann)["id"] for _ in range(20)]
    rivals = [api_with(archive_after_seconds=0).services.recording for _ in range(4)]

    def record(rival, batch):
        for start in range(0, 20, batch):
            # On a busy machine the wait for the feed's lock may time out, and a worker then tries again.
            for _ in range(10):
                with suppress(DatabaseDown):
                    rival.hand_over(ids[start : start + batch])
                    break

    at_once(*[partial(record, rival, batch) for batch, rival in enumerate(rivals, 1)])
    items = feed(operator)
    assert [item["number"] for item in items] == list(range(1, 21))
    assert sorted(item["game_id"] for item in items) == sorted(ids)
    assert totals(api, ann) == {"games": 20, "forfeited": 20}


@pytest.mark.parametrize("step", ["projection", "announce_results", "postpone", "evict"])
def test_a_worker_that_dies_at_any_step_is_followed_by_one_that_finishes(
    api_with, redis_server, monkeypatch, step
):
    api = api_with(archive_after_seconds=0)
    ann = api.sign_up()
    game = called_off(ann)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(
            *((projections, "move_to") if step == "projection" else (api.store.handover, step)),
            lambda *_: sys.exit(),
        )
        api.hand_over()
    assert sql(api, "SELECT count(*) FROM results") == [(step != "projection",)]
    assert ann.view(game)["status"] == "abandoned"
    api.hand_over()
    assert sql(api, "SELECT number, game_id FROM results") == [(1, game["id"])]
    assert (totals(api, ann)["games"], redis_server.client.keys(f"*{game['id']}*")) == (1, [])
