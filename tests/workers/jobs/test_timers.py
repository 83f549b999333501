"""Clocks and starts after an outage, and after the store's clock is set. What is stored is shifted."""

from contextlib import contextmanager

import pytest

from domain.parsing import milliseconds
from domain.timing.downtime import GRACE_MS
from service.store import keys
from service.store.jobs import uptime
from tests.support.api import ok
from tests.support.serving import eventually

FIRST, LAST = {"dealer": 3}, {"dealer": 0}
RECORD = keys.uptime(0)


@contextmanager
def at(api, seconds):
    """What is done within bears a time this far from now."""
    now = api.store.clock.now
    api.wait(seconds)
    yield
    api.store.clock.now = now


@pytest.fixture
def last_served(api, redis_server):
    def last_served(seconds):
        redis_server.client.hset(RECORD, "web", api.store.clock.now() + seconds * 1000)

    return last_served


def movers(player, game):
    return [
        event["by"] for event in ok(player.get(f"/v1/games/{game['id']}/events"))["items"] if "by" in event
    ]


@pytest.mark.parametrize(
    "plan", [{"setup": FIRST, "turn_seconds": 60}, {"seats": "me open open open", "start_in_seconds": 60}]
)
def test_a_wait_stands_still_while_no_web_process_serves_and_then_goes_on(api, ann, last_served, plan):
    with at(api, -3620):
        game = ann.create(**plan)
    last_served(-3600)
    api.work(game)
    assert ann.view(game)["version"] == game["version"]
    assert api.due_at(game) <= api.store.clock.now() + 40_000 + GRACE_MS

    (known,) = api.store.uptime.note("web")
    api.work(game)
    deadline = milliseconds(ann.view(game)["deadline"])
    assert deadline == pytest.approx(known.served_at + 40_000 + GRACE_MS, abs=3000)
    assert api.due_at(game) == deadline
    assert ok(ann.get("/v1/games"))["items"][0]["deadline"] == ann.view(game)["deadline"]
    assert ann.view(game, at=game["version"])["deadline"] == game["deadline"]

    api.wait(50)
    last_served(0)
    api.work(game)
    assert ann.view(game)["version"] > game["version"]


def test_the_first_read_after_an_outage_has_the_later_deadline(api, ann, last_served, monkeypatch):
    with at(api, -3620):
        game = ann.create(setup=FIRST, turn_seconds=60)
    api.store.uptime.beat()
    last_served(-3600)
    monkeypatch.setattr(uptime, "SILENT_MS", 0)
    assert milliseconds(ann.view(game)["deadline"]) > api.store.clock.now()


def test_bots_play_on_in_an_outage_and_the_turn_that_they_leave_is_whole(api, ann, last_served):
    with at(api, -3600):
        game = ann.create(setup=LAST, turn_seconds=60)
        last_served(0)
    with at(api, -1800):
        api.work(game)
    api.work(game)
    (known,) = api.store.uptime.note("web")
    assert movers(ann, game) == ["bot"] * 3
    assert milliseconds(ann.view(game)["deadline"]) == known.served_at + 60_000 + GRACE_MS


def test_a_turn_that_ran_out_before_an_outage_or_began_after_it_gains_nothing(api, ann, last_served):
    with at(api, -300):
        before = ann.create(setup=FIRST, turn_seconds=60)
    last_served(-200)
    api.store.uptime.note("web")
    with at(api, 1):
        after = ann.create(setup=FIRST, turn_seconds=60)
    api.work(before)
    assert movers(ann, before)[0] == "clock"
    assert ann.view(after)["deadline"] == after["deadline"]


def test_a_restored_turn_begins_anew(api, ann):
    with at(api, -86_400):
        game = ann.create(setup=FIRST, turn_seconds=60)
    (known,) = api.store.uptime.note("restore")
    api.work(game)
    assert api.due_at(game) == known.served_at + 60_000 + GRACE_MS


def test_a_turn_outlasts_a_week_in_which_only_workers_ran(api, ann, last_served):
    with at(api, -7 * 86_400):
        game = ann.create(setup=FIRST, turn_seconds=60)
        last_served(0)
    api.store.uptime.note("worker")
    api.work(game)
    assert movers(ann, game) == []


def test_only_the_latest_outages_are_kept(api, last_served):
    for _ in range(60):
        last_served(-10)
        (known,) = api.store.uptime.note("web")
    assert len(known.outages) == 50
    assert known.outages[-1][1] == known.served_at


def test_bots_clocks_and_starts_go_on_when_the_clock_is_set_back(api, ann, lane, redis_server, caplog):
    with at(api, 600):
        bots = ann.create(setup=LAST, bot_delay_ms=100)
        clock = ann.create(setup=FIRST, turn_seconds=2)
        start = ann.create(seats="me open open open", start_in_seconds=2)
        slow = ann.create(setup=FIRST, turn_seconds=300)
        api.store.heartbeats.beat("0 a worker that has since died")
        redis_server.client.hset(RECORD, "seen", api.store.clock.now())
    with lane("turns"):
        eventually(lambda: ann.view(bots)["legal"], "the bots")
        eventually(lambda: "clock" in movers(ann, clock), "the clock")
        eventually(lambda: ann.view(start)["status"] == "playing", "the start")
    api.store.uptime.note("web")
    assert 200_000 < milliseconds(ann.view(slow)["deadline"]) - api.store.clock.now() <= 300_000
    assert movers(ann, slow) == []
    assert "set back" in caplog.text


def test_a_clock_that_is_set_forward_costs_a_player_nothing(api, ann, redis_server):
    with at(api, -600):
        game = ann.create(setup=FIRST, turn_seconds=60)
        redis_server.client.hset(RECORD, mapping=dict.fromkeys(("seen", "web"), api.store.clock.now()))
    for note in ("worker", "web"):
        api.store.uptime.note(note)
        api.work(game)
    assert movers(ann, game) == []
    assert api.due_at(game) <= api.store.clock.now() + 60_000 + GRACE_MS
