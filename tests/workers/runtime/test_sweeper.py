"""Real lanes on a real Redis, in real time: no game stalls."""

import logging
import time

import pytest

from domain.parsing import milliseconds
from service.store import keys
from service.store.jobs.schedule import LEASE_MS
from tests.service.api.scenes import through
from tests.service.features.webhooks.receiver import SECRET, Receiver
from tests.service.history.endings import called_off
from tests.support.api import ok
from tests.support.lanes import running_lane
from tests.support.serving import eventually
from workers.jobs.kinds import SEARCH
from workers.jobs.turns import Turns

pytestmark = pytest.mark.slow


LAST = {"dealer": 0}  # Three bots bid before seat 0.


def events(player, game):
    return ok(player.get(f"/v1/games/{game['id']}/events"))["items"]


def my_turn(player, game):
    return eventually(lambda: player.view(game)["legal"], "the bots to move")


def test_bots_move_in_an_rq_job(ann, lane, caplog):
    with lane("turns") as place:
        game = ann.create(setup=LAST)
        my_turn(ann, game)
        rq = place.queues.client
        eventually(
            lambda: any(rq.hget(w, "successful_job_count") for w in rq.smembers("rq:workers")), "a count"
        )
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


def test_work_that_fell_due_while_no_worker_ran_is_done_when_one_starts(ann, lane):
    games = [ann.create(setup=LAST) for _ in range(60)]
    with lane("turns"):
        assert all(my_turn(ann, game) for game in games)


def test_a_job_that_is_lost_is_offered_again_after_one_lease(api, ann, lane):
    game = ann.create(setup=LAST)
    (claim,) = api.store.schedule.claim("games", [keys.partition_of(game["id"])], 10).values()
    assert claim.ids == [game["id"]]
    with lane("turns"):
        my_turn(ann, game)
    assert milliseconds(events(ann, game)[3]["at"]) >= claim.until - 5


def test_a_strong_bot_waits_for_its_own_lane_and_holds_up_no_other_table(ann, lane):
    with lane("turns") as place:
        slow, quick = ann.create(seats="me strong normal normal", setup=LAST), ann.create(setup=LAST)
        my_turn(ann, quick)
        eventually(lambda: place.queues[SEARCH].count, "the search to be queued")
        assert ann.view(slow)["to_move"] == [1]
        place.queues[SEARCH].empty()
        with lane("search"):
            eventually(lambda: ann.view(slow)["legal"], "the strong bot to move", seconds=180)


def test_a_deadline_is_kept_in_redis_and_never_fires_early(ann, lane):
    game = ann.create(setup={"dealer": 3}, turn_seconds=2)
    with lane("turns"):
        eventually(lambda: ann.view(game)["version"] > game["version"], "the clock")
    bid = events(ann, game)[3]
    assert bid["by"] == "clock"
    assert bid["at"] >= game["deadline"]


def test_each_bot_waits_its_delay(ann, lane):
    with lane("turns"):
        game = ann.create(setup=LAST, bot_delay_ms=300)
        my_turn(ann, game)
    dealt, *bids = [milliseconds(event["at"]) for event in events(ann, game)[2:]]
    assert [later - earlier >= 300 for earlier, later in zip([dealt, *bids], bids, strict=False)] == [
        True
    ] * 3


def test_the_partitions_of_a_worker_that_died_are_taken_over(api, ann, lane):
    api.store.heartbeats.beat("0 a worker for games that is never heard of again")
    games = [ann.create(setup=LAST) for _ in range(20)]
    with lane("turns"):
        assert all(my_turn(ann, game) for game in games)
        eventually(lambda: ok(api.get("/readyz"))["workers"] == 1, "the dead worker to be forgotten")


def test_a_worker_with_no_webhooks_takes_no_share_of_them(api, api_with, ann, lane):
    with Receiver() as receiver, lane("turns"):
        sending = api_with(webhook_url=receiver.listen().url, webhook_secret=SECRET)
        with running_lane(sending.settings, "turns"):
            eventually(lambda: ok(api.get("/readyz"))["workers"] == 2, "both workers")
            ended = {called_off(through(sending, ann))["id"] for _ in range(20)}
            eventually(lambda: {m["data"]["game_id"] for m in receiver.taken()} == ended, "a word of each")


def test_two_workers_share_the_games_and_make_each_move_once(api, ann, lane):
    with lane("turns"), lane("turns"):
        eventually(lambda: ok(api.get("/readyz"))["workers"] == 2, "both workers")
        games = [ann.create(setup=LAST) for _ in range(20)]
        assert all(my_turn(ann, game) for game in games)
    assert {ann.view(game)["version"] for game in games} == {6}
    assert ok(api.get("/readyz"))["workers"] == 0


def test_a_game_that_keeps_failing_is_logged_and_put_off_while_others_go_on(
    api, ann, lane, monkeypatch, caplog
):
    broken, visit = ann.create(setup=LAST), Turns._visit
    api.store.client.call("SET", keys.failures(broken["id"]), 3)

    def visit_or_fail(self, stored, *more):
        if stored.id == broken["id"]:
            raise ZeroDivisionError
        return visit(self, stored, *more)

    monkeypatch.setattr(Turns, "_visit", visit_or_fail)
    beside = ann.create(setup=LAST)  # It is claimed into the same job.
    with lane("turns"):
        eventually(lambda: api.due_at(broken) > time.time() * 1000 + 2 * LEASE_MS, "the back-off")
        my_turn(ann, beside)
    assert broken["id"] in caplog.text
