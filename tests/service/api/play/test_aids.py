import json
import threading
from contextlib import contextmanager
from hashlib import sha256

import pytest

from domain.dealing.shuffle import deal_from_seed
from domain.moves import Play
from domain.practice.aids import Hint
from service.app.play import aids
from service.store import keys
from service.store.errors import Unavailable
from tests.service.api.scenes import (
    BID,
    ONE_DEAL,
    at,
    at_once,
    cards_in,
    events,
    frames,
    kinds,
    listed,
    move_on,
    my_bid,
    pointers,
    replayed,
)
from tests.support.api import Client, ok, refused
from tests.support.stacked import rules_of
from workers.jobs.hints import suggest

pytestmark = pytest.mark.slow


TABLE = ("hand", "legal", "trick", "scores", "seats", "to_move", "deal", "dealer", "passed", "received")
SETTINGS = ("options", "visibility", "turn_seconds", "idle_seconds", "aids", "practice", "seed_sha256")


def pick(view, names):
    return {name: view[name] for name in names}


@contextmanager
def a_worker(api, game, choose=suggest):
    stop, due = threading.Event(), keys.due("hints", keys.partition_of(game["id"]))

    def work():
        while not stop.wait(0.002):
            if api.store.client.call("ZSCORE", due, game["id"]):
                api.services.aids.make_hint(game["id"], choose)

    thread = threading.Thread(target=work)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def undo(player, game, **more):
    return player.post(at(game, "/undo"), **more)


def test_aids_mark_a_game_and_a_fork_as_practice_and_a_fork_has_them_only_if_asked(api, ann):
    game = api.play(ann.create(options=ONE_DEAL, aids=True), ann)
    assert (game["aids"], game["practice"]) == (True, True)
    replay = replayed(api, ann, {"game_id": game["id"]})
    for path in (at(game, "/forks"), f"/v1/replays/{replay['id']}/forks"):
        assert ok(ann.post(path, {"at": 9, "aids": True}), 201)["aids"]
        assert not ok(ann.post(path, {"at": 9}), 201)["aids"]


@pytest.mark.parametrize("seats", ["me open bot bot", "bot bot bot bot"])
def test_aids_are_only_for_the_caller_alone_against_bots(api, ann, seats):
    seats = [{"kind": kind} for kind in seats.split()]
    game = api.play(ann.create(options=ONE_DEAL), ann)
    assert pointers(ann.post("/v1/games", {"variant": "spades", "seats": seats, "aids": True})) == ["/aids"]
    assert pointers(ann.post(at(game, "/forks"), {"at": 9, "seats": seats, "aids": True})) == ["/aids"]
    assert listed(ann) == [game["id"]]


@pytest.mark.parametrize("route", ["/hint", "/undo"])
def test_each_aid_needs_aids_a_seat_and_a_running_game(api, ann, ben, route):
    refused(ann.post(at(my_bid(ann), route)), 403, "forbidden")
    refused(ben.post(at(my_bid(ann, aids=True), route)), 404, "not_found")
    game = my_bid(ann, aids=True, visibility="public", options=ONE_DEAL)
    refused(ben.post(at(game, route)), 403, "not_seated")
    refused(ann.post(at(api.play(game, ann), route)), 409, "game_over")


@pytest.mark.parametrize("variant", ["spades", "hearts"])
def test_a_deal_can_be_played_on_hints_which_are_the_same_when_asked_twice(api, ann, variant):
    more = {"options": ONE_DEAL | {"blind_nil": True}, "setup": {"scores": [-200, 0]}}
    game = ann.create(variant, aids=True, **more if variant == "spades" else {"options": ONE_DEAL})
    with a_worker(api, game):
        api.work(game)
        assert ok(ann.post(at(game, "/hint"))) == ok(ann.post(at(game, "/hint")))
        while (view := ann.view(game))["status"] == "playing":
            hint = ok(ann.post(at(game, "/hint")))
            assert hint["version"] == view["version"]
            assert cards_in(json.dumps(hint)) <= set(view["hand"])
            assert hint["why"].endswith(".")
            ok(ann.move(game, hint["move"] | {"seen_version": hint["version"]}))
            api.work(game)
    assert view["status"] == "finished"


def test_a_hint_does_not_depend_on_the_other_hands(api, ann):
    mine, *others = deal_from_seed(rules_of("hearts"), "a deal", 1, 0)[0]
    hints = []
    for turn in range(3):
        setup = {"deals": [[mine, *others[turn:], *others[:turn]]], "dealer": 3}
        game = ann.create("hearts", aids=True, setup=setup)
        with a_worker(api, game):
            hints.append(ok(ann.post(at(game, "/hint"))))
    assert hints[0] == hints[1] == hints[2]


def test_a_hint_is_only_for_ones_turn(ann):
    game = my_bid(ann, aids=True)
    ok(ann.move(game, BID))
    refused(ann.post(at(game, "/hint")), 409, "not_your_turn")


def test_a_hint_that_a_move_overtook_is_not_given_for_the_next_turn(api, ann):
    game, asked = my_bid(ann, aids=True), []

    def overtaken(state, seat):
        asked.append(state.version)
        if len(asked) == 1:
            ok(ann.move(game, BID))
            api.work(game)
        return Hint(Play(state.deal.hands[seat][0]), "Why not?", [])

    with a_worker(api, game, overtaken):
        assert ok(ann.post(at(game, "/hint")))["version"] == asked[1] == ann.view(game)["version"]


def test_with_no_worker_a_hint_is_unavailable(ann, monkeypatch):
    monkeypatch.setattr(aids, "HINT_SECONDS", 0.01)
    monkeypatch.setattr(aids, "_ASK_AGAIN_SECONDS", 0.01)
    assert "not ready" in refused(ann.post(at(my_bid(ann, aids=True), "/hint")), 503, "unavailable")["detail"]


@pytest.mark.parametrize("variant", ["spades", "hearts"])
def test_undo_goes_back_move_by_move_to_the_start(api, ann, variant):
    game = ann.create(variant, aids=True, turn_seconds=600, idle_seconds=900, options={"target": 377})
    before = []
    for _ in range(16):
        api.work(game)
        before.append(ann.view(game))
        move_on(ann, game)
    assert before[-1]["deal"] == 2
    for earlier in reversed(before):
        answer = undo(ann, game)
        old, game = game, ok(answer, 201)
        assert answer.headers["Location"] == at(game)
        assert pick(game, TABLE + SETTINGS) == pick(earlier, TABLE + SETTINGS)
        assert pick(ann.view(old), ("status", "reason")) == {"status": "abandoned", "reason": "taken_back"}
    refused(undo(ann, game), 409, "nothing_to_undo")
    assert listed(ann) == [game["id"]]


def test_the_same_deals_come_and_the_seed_at_the_end_proves_them(api, ann):
    old = ann.create("hearts", aids=True, options={"deals": 2})
    api.play(old, ann, until=lambda view: view["deal"] == 2)
    game = api.play(ok(undo(ann, old), 201), ann)
    assert [e["hand"] for e in events(ann, game, type="deal_started")] == [
        e["hand"] for e in events(ann, old, type="deal_started")
    ]
    assert sha256(game["seed"].encode()).hexdigest() == old["seed_sha256"]
    replay = replayed(api, ann, {"game_id": game["id"]})
    assert (replay["valid"], replay["shuffle_verified"]) == (True, True)


def test_undo_passes_over_the_clocks_moves_and_takes_back_a_look(api, ann):
    game = ann.create(
        aids=True, turn_seconds=10, options={"blind_nil": True}, setup={"dealer": 3, "scores": [-200, 0]}
    )
    ok(ann.move(game, {"type": "blind", "blind": False}))
    game = ok(undo(ann, game), 201)
    assert (game["hand"], game["legal"]["type"]) == ([], "blind")
    api.wait(11)
    api.work(game)
    assert "clock" in [event.get("by") for event in events(ann, game)]
    refused(undo(ann, game), 409, "nothing_to_undo")


@pytest.mark.parametrize("archived", [False, True])
def test_a_game_that_was_taken_back_keeps_its_last_deal_and_its_seed_secret(api_with, archived):
    api = api_with(archive_after_seconds=0)
    ann, operator = api.sign_up(), Client(api.http, api.settings.operator_key)
    old = ann.create("hearts", aids=True, options={"target": 0})
    api.play(old, ann, until=lambda view: view["deal"] == 2 and view["phase"] == "playing")
    new = ok(undo(ann, old), 201)
    if archived:
        api.hand_over()
    secret, log = api.store.games.load(new["id"]).game, ok(ann.get(at(old, "/log")))
    assert kinds(log["events"])[-1] == "deal_scored"
    assert pointers(ann.post(at(old, "/forks"), {"at": len(log["events"]) + 1})) == ["/at"]
    replay = replayed(api, ann, {"game_id": old["id"]})
    assert (replay["valid"], replay["version"]) == (True, len(log["events"]))
    result = ok(ann.get(at(old, "/result")))
    assert {seat["outcome"] for seat in result["seats"]} == {"none"}
    read = [ann.view(old), events(ann, old), log, frames(ann, replay), result]
    read += [ok(ann.get(at(old, "/frames"), limit=200)), ok(operator.get("/v1/results", log="true"))]
    text = json.dumps(read)
    assert secret.created.seed not in text
    assert not any(json.dumps(hand) in text for hand in secret.deal.hands[1:])
    assert listed(ann) == [new["id"]]


def test_two_taps_and_a_retry_make_one_game(api, ann):
    old = my_bid(ann, aids=True)
    ok(ann.move(old, BID))
    answers = at_once(*[lambda: undo(ann, old, key="once")] * 4)
    (new_id,) = {ok(answer, 201)["id"] for answer in answers}
    ok(ann.move({"id": new_id}, BID))
    again = undo(ann, old, key="once")
    assert (ok(again, 201)["id"], again.json()["legal"]["type"]) == (new_id, "bid")
    assert again.headers["Idempotent-Replayed"] == "true"
    refused(undo(ann, old), 409, "game_over")
    assert listed(ann) == [new_id]


def test_a_failure_between_the_two_games_loses_neither(api, ann, monkeypatch):
    old = my_bid(ann, aids=True)
    ok(ann.move(old, BID))

    def fail(*_):
        raise Unavailable("Redis is down.")

    with monkeypatch.context() as patch:
        patch.setattr(api.services.games, "execute", fail)
        refused(undo(ann, old), 503, "unavailable")
    assert ann.view(old)["status"] == "playing"
    api.work(old)
    assert [ok(undo(ann, old), 201)["id"]] == listed(ann)
