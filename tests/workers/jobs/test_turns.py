"""What one job does to a game, with the clock in the test's hands."""

import json
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.moves import Play
from domain.parsing import milliseconds
from domain.visibility import Knowledge
from service.features.webhooks.outbox import Outbox
from service.store import keys
from service.store.jobs.fair_queues import PARKED_MS
from service.store.jobs.schedule import LEASE_MS
from tests.support.api import a_legal_move, ok
from workers import bots
from workers.jobs.handlers import LEAST_EFFORT, effort_for
from workers.jobs.turns import MOVES_A_JOB, Deferred, Turns

FIRST = {"dealer": 3}  # Seat 0 bids first.
LAST = {"dealer": 0}
DAY = 86_400


def events(player, game, **query):
    return ok(player.get(f"/v1/games/{game['id']}/events", limit=1000, **query))["items"]


def moves(player, game):
    return [(event["seat"], event["by"]) for event in events(player, game) if "by" in event]


def take(api, game, lane="turns", choose=bots.choose):
    return Turns(api.services, choose).take(game["id"], lane)


def test_one_job_plays_every_bot_up_to_the_human(api, ann):
    game = ann.create(setup=LAST)
    take(api, game)
    assert moves(ann, game) == [(1, "bot"), (2, "bot"), (3, "bot")]


def test_bots_that_need_not_wait_share_one_append(api, ann):
    game = ann.create(setup=LAST)
    take(api, game)
    assert len({entry.commit for entry in api.store.games.entries(game["id"], game["version"] + 1)}) == 1


def test_one_append_tells_what_an_append_for_each_move_tells(api_with, monkeypatch):
    api = api_with(webhook_url="http://127.0.0.1:9/", webhook_secret=b"s" * 32)
    ann, told = api.sign_up(), []
    for most in (24, 1):
        monkeypatch.setitem(MOVES_A_JOB, "search", most)
        game = ann.create("dirty_lady", options={"deals": 2}, setup={"seed": "same"})
        api.play(game, ann)
        outbox = api.store.client.call("HKEYS", keys.outbox(game["id"]))
        bodies = [json.loads(Outbox(api.store.client).load(id_.decode()).body) for id_ in outbox]
        hooks = sorted(
            (b["data"]["version"], b["type"]) for b in bodies if b["data"]["game_id"] == game["id"]
        )
        told.append((hooks, [entry.event for entry in api.store.games.entries(game["id"], 2)]))
    assert told[0] == told[1]
    assert len(told[0][0]) > 26


def test_a_job_that_runs_twice_does_nothing_more(api, ann):
    game = ann.create(setup=LAST)
    take(api, game)
    view, due = ann.view(game), api.due_at(game)
    take(api, game)
    assert (ann.view(game), api.due_at(game)) == (view, due)


def test_rival_jobs_make_each_move_once(api, ann):
    game = ann.create(setup=LAST)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: take(api, game), range(6)))
    assert moves(ann, game) == [(1, "bot"), (2, "bot"), (3, "bot")]


def test_a_table_of_bots_gives_up_the_worker_and_waits_for_its_owners_next_turn(api, ann):
    game = ann.create(seats="bot bot bot bot")
    assert take(api, game) == Deferred("turns", ann.id)
    assert len(moves(ann, game)) == MOVES_A_JOB["turns"]
    assert api.due_at(game) <= api.store.clock.now() + PARKED_MS


def test_a_strong_bots_turn_is_left_to_the_search_lane_and_stays_on_the_schedule(api, ann):
    game = ann.create(seats="me normal strong normal", setup=LAST)
    assert take(api, game) == Deferred("awaited", ann.id)
    assert moves(ann, game) == [(1, "bot")]
    assert api.due_at(game) <= api.store.clock.now() + LEASE_MS


def test_a_strong_bot_thinks_less_the_longer_the_queue():
    assert effort_for(0) == 1
    assert effort_for(19) * 20 == effort_for(39) * 40
    assert effort_for(10**6) == LEAST_EFFORT


def test_a_bot_is_given_only_its_own_seats_knowledge(api, ann):
    game, given = ann.create(setup=LAST), []

    def spy(level, known, rng, effort):
        given.append(known)
        return bots.choose(level, known, rng)

    take(api, game, choose=spy)
    assert [(type(known), known.seat) for known in given] == [(Knowledge, seat) for seat in (1, 2, 3)]
    assert not set(game["hand"]) & {card for known in given for card in known.hand}


def crashes(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    "choose", [crashes, lambda *_: Play("BJ"), lambda *_: None], ids=["crash", "cheat", "none"]
)
@pytest.mark.parametrize("variant", ["spades", "dirty_lady"])
def test_a_bot_that_fails_is_logged_and_a_legal_move_made_all_the_same(api, ann, caplog, choose, variant):
    spades = {"options": {"deals": 1, "blind_nil": True}, "setup": {"scores": [0, 200]}}
    game = ann.create(
        variant, "bot bot bot bot", **spades if variant == "spades" else {"options": {"deals": 1}}
    )
    with caplog.at_level(logging.ERROR):
        for _ in range(3):
            take(api, game, choose=choose)
    assert ann.view(game)["status"] == "finished"
    assert game["id"] in caplog.text


def test_a_bot_delay_is_waited_out_on_the_schedule_not_in_the_worker(api, ann):
    game = ann.create(setup=LAST, bot_delay_ms=10_000)
    take(api, game)
    assert moves(ann, game) == []
    assert api.due_at(game) == milliseconds(game["updated_at"]) + 10_000
    api.wait(10)
    take(api, game)
    assert moves(ann, game) == [(1, "bot")]


def test_the_clock_moves_for_a_late_player_and_twice_marks_them_away(api, ann, ben):
    game = ann.create(seats="me bot open bot", setup=FIRST, turn_seconds=60)
    game = ben.join(game)
    assert api.due_at(game) == milliseconds(game["deadline"])
    for _ in range(2):
        api.wait(60)
        api.work(game)
        ok(ben.move(game, a_legal_move(ben.view(game))))
        api.work(game)
    assert [by for seat, by in moves(ann, game) if seat == 0][:2] == ["clock", "clock"]
    assert ann.view(game)["seats"][0]["away"] == "timeout"
    api.play(game, ben, until=lambda view: view["seats"][0]["cards_left"] < 11)
    assert [by for seat, by in moves(ann, game) if seat == 0][2:4] == ["bot", "bot"]


def test_a_game_whose_only_human_is_away_waits_for_them(api, ann):
    game = ann.create(setup=FIRST, turn_seconds=60)
    for _ in range(4):
        api.wait(60)
        api.work(game)
    view = ann.view(game)
    assert (view["to_move"], view["deadline"], view["seats"][0]["cards_left"]) == ([0], None, 12)
    assert ok(ann.move(game, a_legal_move(view)))["seats"][0]["away"] is None


def test_a_move_that_races_the_clock_is_stored_once(api, ann):
    for _ in range(20):
        game = ann.create(setup=FIRST, turn_seconds=60, bot_delay_ms=10_000)
        api.wait(60)
        with ThreadPoolExecutor(2) as pool:
            clock = pool.submit(take, api, game)
            answer = ann.move(game, {"type": "bid", "bid": 13, "seen_version": game["version"]})
            clock.result()
        assert moves(ann, game) == [(0, {200: "player", 409: "clock"}[answer.status_code])]


def test_a_player_who_moves_while_the_clock_is_thinking_keeps_their_move(api, ann):
    game = ann.create(setup=FIRST, turn_seconds=60, bot_delay_ms=10_000)
    api.wait(60)

    def slow(*arguments):
        ok(ann.move(game, {"type": "bid", "bid": 13}))
        return bots.choose(*arguments)

    take(api, game, choose=slow)
    assert moves(ann, game) == [(0, "player")]


def test_bots_take_the_open_seats_when_the_wait_is_over(api, ann):
    game = ann.create(seats="me open open random", start_in_seconds=30)
    api.wait(20)
    api.work(game)
    assert ann.view(game)["status"] == "waiting"
    api.wait(10)
    api.work(game)
    view = ann.view(game)
    assert view["status"] == "playing"
    assert [seat["level"] for seat in view["seats"]] == [None, "normal", "normal", "random"]


@pytest.mark.parametrize("seats", ["me open open open", "me bot bot bot"])
def test_a_game_with_no_event_for_thirty_days_is_abandoned(api, ann, seats):
    game = ann.create(seats=seats, setup=FIRST)
    api.wait(30 * DAY - 60)
    api.work(game)
    assert ann.view(game)["status"] != "abandoned"
    api.wait(60)
    api.work(game)
    assert events(ann, game)[-1]["reason"] == "idle"


def test_the_entry_of_a_game_that_is_gone_is_removed(api, ann):
    game = ann.create()
    api.store.games.delete(game["id"])
    take(api, game)
    assert api.due_at(game) is None
