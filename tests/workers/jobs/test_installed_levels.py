"""Installed bots at a server's tables."""

import json
import os
import signal

import pytest

from domain.levels import INSTALLED_LEVELS
from domain.moves import Bid
from domain.timing.schedule import deadline
from service.store import keys
from tests.service.api.scenes import at, cards_in, events, pointers, replayed
from tests.support.api import OPERATOR_KEY, Client, ok
from tests.support.bot_packages import hanging, installed
from tests.support.serving import eventually, processes
from workers import bots
from workers.jobs import handlers, installed_levels
from workers.jobs.installed_levels import LOSSES_BEFORE_REST, InstalledLevel
from workers.jobs.turns import Deferred, Turns
from workers.outside.installed import InstalledBot

ONE_DEAL = {"options": {"deals": 1}, "setup": {"dealer": 0, "seed": "same"}}


@pytest.fixture(autouse=True)
def started(tmp_path, monkeypatch):
    """The bots' processes, which a real lane would take with it."""
    made = []

    def start(*arguments, **how):
        made.append(InstalledBot(*arguments, **how))
        return made[-1]

    monkeypatch.setattr(installed_levels, "InstalledBot", start)
    with installed(tmp_path):
        yield made
    for bot in made:
        if bot._guard.returncode is None:
            bot.close(0)


def seats(*levels):
    return [{"kind": name} if name in ("me", "open") else {"kind": "bot", "level": name} for name in levels]


def create(player, *levels, variant="spades", **more):
    return ok(player.post("/v1/games", {"variant": variant, "seats": seats(*levels)} | ONE_DEAL | more), 201)


def take(api, game, level=None):
    return Turns(api.services, bots.choose, installed=level).take(game["id"], "turns")


def failures(api):
    api.store.metrics.send()
    return api.store.metrics.report().failures


def test_it_is_told_what_a_player_in_its_seat_is_and_no_secret(api, ann, tmp_path, monkeypatch):
    for name in ("TRICKLOG_OPERATOR_KEY", "REDIS_URL", "PGPASSWORD", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "a secret")
    game, level = (
        create(ann, "diarist", "diarist", "diarist", "diarist", variant="hearts"),
        InstalledLevel("diarist"),
    )
    for _ in range(12):
        take(api, game, level)
    diaries = [list(map(json.loads, path.read_text().splitlines())) for path in tmp_path.glob("*.diary")]
    assert sorted([asked["view"]["you"] for asked in diary] for diary in diaries) == [
        [n] * 3 for n in range(4)
    ]
    for asked in (asked for diary in diaries for asked in diary):
        view, told = asked["view"], asked["events"]
        assert [event["seq"] for event in told] == list(range(1, view["version"] + 1))
        played = {event["card"] for event in told if event["type"] == "card_played"}
        assert cards_in(json.dumps([view, told])) == {*view["hand"], *view["passed"], *played}
        assert not any(secret in json.dumps(asked) for secret in ("a secret", '"same"', game["invite"]))

    twin = create(ann, "me", "diarist", "diarist", "diarist", variant="hearts")
    (first,) = (diary[0] for diary in diaries if diary[0]["view"]["you"] == 0)
    differing = {name for name in twin | first["view"] if twin[name] != first["view"][name]}
    assert {name for name in differing if not name.endswith("_at")} == {"id", "seats", "invite"}
    assert first["events"][-1] | {"at": None} == events(ann, twin)[-1] | {"at": None}


@pytest.mark.parametrize(
    ("name", "reason", "words"),
    [
        ("raises", "error", "raised KeyError"),
        ("exits", "exit", "ended with status 1"),
        ("cheats", "illegal_move", "an illegal move (wrong_phase)."),
        ("mumbles", "illegal_move", "not a move"),
        ("hangs", "timeout", "gave no move in 0.5 seconds"),
    ],
)
def test_normal_moves_for_one_that_fails(api, ann, tmp_path, monkeypatch, caplog, capfd, name, reason, words):
    if name == "hangs":
        monkeypatch.setattr(installed_levels, "MOVE_SECONDS", 0.5)
    game, twin = (create(ann, "me", level, "normal", "normal") for level in (name, "normal"))
    take(api, game, InstalledLevel(name))
    take(api, twin)
    bids = [[seat["bid"] for seat in ann.view(each)["seats"][1:]] for each in (game, twin)]
    assert bids[0] == bids[1] and None not in bids[0]
    (record,) = caplog.records
    assert all(part in record.getMessage() for part in (f"The bot {name},", game["id"], words))
    written = f"{record.getMessage()} {record.fields} {capfd.readouterr()}"
    assert not any(card in written for card in api.store.games.load(game["id"]).game.deal.hands[1])
    assert failures(api) == {(name, reason): 1}
    eventually(lambda: hanging(tmp_path).isdisjoint(processes()))


def test_one_that_keeps_exiting_is_rested(api, ann, started):
    game, level = create(ann, *["exits"] * 4), InstalledLevel("exits")
    for _ in range(LOSSES_BEFORE_REST + 2):
        take(api, game, level)
    assert len(started) == LOSSES_BEFORE_REST
    assert failures(api) == {("exits", "exit"): LOSSES_BEFORE_REST, ("exits", "resting"): 2}


def test_each_move_waits_its_turn_in_its_levels_own_queue(api, ann):
    game = create(ann, "me", "normal", "first", "first")
    assert (
        take(api, game) == take(api, game, InstalledLevel("raises")) == Deferred("awaited-bot-first", ann.id)
    )
    assert take(api, game, InstalledLevel("first")) == Deferred("awaited-bot-first", ann.id)
    assert [seat["bid"] for seat in ann.view(game)["seats"][2:]] == [13, None]
    assert take(api, create(ann, *["first"] * 4)) == Deferred("unattended-bot-first", ann.id)


def test_its_thinking_costs_the_next_player_no_time(api, ann):
    class Slow(InstalledLevel):
        def choose(self, *_):
            api.wait(4)
            return Bid(1)

    game = create(ann, "normal", "first", "me", "normal", turn_seconds=10)
    take(api, game, Slow("first"))
    assert deadline(api.store.games.load(game["id"]).game) >= api.store.clock.now() + 9000


def test_a_move_that_outlasts_its_lease_is_not_made_twice(api, ann):
    class Overtaken(InstalledLevel):
        def choose(self, *_):
            take(api, game, InstalledLevel("first"))
            return Bid(1)

    game = create(ann, "normal", "first", "me", "normal")
    take(api, game, Overtaken("first"))
    assert [event["bid"] for event in events(ann, game, type="bid_made")] == [13]


@pytest.mark.slow
def test_one_that_hangs_holds_up_no_other_level(api, ann, lane, tmp_path, monkeypatch):
    for module in (installed_levels, handlers):
        monkeypatch.setattr(module, "MOVE_SECONDS", 200)
    with lane("turns"):
        stuck = [create(ann, "me", "hangs", "normal", "normal") for _ in range(4)]
        eventually(lambda: hanging(tmp_path))
        game = create(ann, "first", "normal", "easy", "normal")
        eventually(lambda: ann.view(game)["status"] == "finished")
        assert all(ann.view(each)["to_move"] == [1] for each in stuck)
        # No other worker is offered the table at which it is thinking.
        ids, later = [each["id"] for each in stuck], api.store.clock.now() + 100_000
        due = [api.store.client.call("ZSCORE", keys.due("games", keys.partition_of(id_)), id_) for id_ in ids]
        assert sum(float(at) > later for at in due) == 1
        monkeypatch.setattr(installed_levels, "MOVE_SECONDS", 0.01)
        for pid in hanging(tmp_path):
            os.kill(pid, signal.SIGKILL)


def test_a_level_is_offered_and_taken_only_where_it_may_play(api_with):
    api = api_with(operator_key=OPERATOR_KEY)
    ann = api.sign_up()
    levels = {variant["name"]: variant["levels"] for variant in ok(api.get("/v1/variants"))["items"]}
    assert levels["hearts"] == [*levels["spades"], "diarist"]
    assert levels["spades"][:5] == ["random", "easy", "normal", "strong", "first"]

    def refusal(answer):
        return pointers(answer), answer.json()["errors"][0]["detail"]

    for level, rated, words in (("diarist", False, "does not play spades"), ("first", True, "only built-in")):
        plan = {"variant": "spades", "rated": rated}
        where, why = refusal(ann.post("/v1/games", plan | {"seats": seats("me", "easy", level, "easy")}))
        assert (where, words in why) == (["/seats/2/level"], True)
        operator, table = Client(api.http, OPERATOR_KEY), [{"kind": "human", "player_id": ann.id}]
        game = ok(operator.post("/v1/games", plan | {"seats": table + seats("open") * 3}), 201)
        where, why = refusal(operator.post(at(game, "/seats"), {"kind": "bot", "level": level}))
        assert (where, words in why) == (["/level"], True)
    assert pointers(ann.post("/v1/challenges", {"variant": "spades", "level": "first"})) == ["/level"]


def test_normal_plays_on_for_a_level_that_has_been_uninstalled(api_with):
    api = api_with(operator_key=OPERATOR_KEY)
    ann = api.sign_up()
    game = create(ann, "me", "first", "easy", "easy")
    del INSTALLED_LEVELS["first"]
    api.play(game, ann)
    api.store.metrics.send()
    metrics = Client(api.http, OPERATOR_KEY).get("/metrics").text
    assert 'tricklog_bot_failures_total{level="first",reason="not_installed"} 14' in metrics
    log = ok(ann.get(at(game, "/log")))
    assert log["events"][0]["seats"][1]["level"] == "first"
    assert replayed(api, ann, {"log": log})["valid"]
    assert [seat["level"] for seat in ok(ann.post(at(game, "/rematch")))["seats"][1:3]] == ["normal", "easy"]
    for level, status in (("first", 422), ("diarist", 422), ("raises", 201)):
        ok(ann.post(at(game, "/forks"), {"at": 5, "seats": seats("me", level, "easy", "easy")}), status)
