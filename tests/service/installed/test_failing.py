"""An installed game that raises, or returns rubbish, fails only its own table."""

import sys

import pytest

from service.store import keys
from tests.service.api.scenes import at, cards_in, finished, listed, move_on
from tests.service.history.endings import feed
from tests.service.installed.duel import DuelRules
from tests.support.api import a_legal_move, ok, refused
from tests.support.sockets import LocalSocket
from tricklog.sdk import Limit, Line, TrumpChosen
from tricklog.wiring import job_context_for
from workers.jobs import handlers

SECRET = "QS"


def raises(*_):
    raise KeyError(SECRET)


def scoring(line):
    return lambda *_: ([line], ())


def logged(caplog):
    return " ".join(f"{record.getMessage()} {getattr(record, 'fields', '')}" for record in caplog.records)


@pytest.mark.parametrize(
    ("hook", "fault", "cause"),
    [
        ("score", raises, "KeyError"),
        ("score", lambda *_: sys.exit(1), "SystemExit"),
        ("score", scoring(Line(0, 0, "tricks", 0.5)), "should be int, not float"),
        ("score", scoring(Line(0, 0, None, 1)), "reason should be str"),
        ("score", scoring(Line(2, 0, "tricks", 1)), "side of a line is not from 0 to 1"),
        ("score", scoring(Line(0, 0, "tricks", 2**70)), "score is beyond"),
        ("winners", lambda *_: (5,), "A winner is not"),
        ("breaks", lambda *_: "yes", "ValidationError"),
        ("limit", lambda *_: Limit("none", (), "No card will do."), "no legal play"),
    ],
)
def test_a_move_that_the_rules_fail_stores_nothing(api, ann, ben, monkeypatch, caplog, hook, fault, cause):
    ben.join(game := ann.create("duel", "me open"))
    with monkeypatch.context() as patch:
        patch.setattr(DuelRules, hook, fault)
        while True:
            player = next(player for player in (ann, ben) if player.view(game)["legal"])
            before = player.view(game)
            if (answer := player.move(game, a_legal_move(before))).status_code != 200:
                break
        assert "duel" in refused(answer, 500, "internal_error")["detail"]
        assert player.view(game) == before
    assert all(words in logged(caplog) for words in ("duel", game["id"], cause))
    assert not cards_in(logged(caplog) + caplog.text)
    assert api.play(game, ann, ben)["status"] == "finished"


@pytest.mark.parametrize(("fails", "outcomes"), [(True, {"none"}), (False, {"none", "forfeited"})])
def test_a_player_forfeits_an_idle_table_only_if_they_could_have_moved(
    api, ann, ben, monkeypatch, fails, outcomes
):
    ben.join(game := ann.create("duel", "me open", idle_seconds=600))
    if fails:
        monkeypatch.setattr(DuelRules, "breaks", raises)
    while (player := next(p for p in (ann, ben) if p.view(game)["legal"])).view(game)["phase"] != "playing":
        ok(player.move(game, a_legal_move(player.view(game))))
    api.wait(601)
    api.work(game)
    assert {seat["outcome"] for seat in ok(ann.get(f"{at(game)}/result"))["seats"]} == outcomes


@pytest.mark.parametrize("fault", [raises, lambda *_: TrumpChosen(7, "H")])
def test_a_game_that_cannot_be_dealt_is_not_made(ann, monkeypatch, fault):
    monkeypatch.setattr(DuelRules, "choose_trump", fault)
    refused(ann.post("/v1/games", {"variant": "duel"}), 500, "internal_error")
    assert listed(ann) == []


def test_a_worker_goes_on_with_other_tables_backs_off_and_at_last_abandons_it(api, ann, monkeypatch, caplog):
    game = ann.create("duel", "random random", idle_seconds=600)
    other = ann.create("whist", "me random random random", setup={"dealer": 0})
    monkeypatch.setattr(DuelRules, "score", raises)
    context, claimed = job_context_for(api.settings), {game["id"]: 0, other["id"]: 0}
    context.services.store.clock.now = lambda: api.store.clock.now()
    handlers.take_all_turns(context, claimed)
    assert ann.view(other)["legal"]
    handlers.play_unattended(context, "turns")
    assert sum(seat["cards_left"] for seat in ann.view(game)["seats"]) == 1

    for _ in range(3):
        handlers._play(context, handlers._lease(context, "games", game["id"]), "turns", its_turn=True)
    assert api.store.client.call("GET", keys.failures(game["id"])) == b"3"
    assert not cards_in(logged(caplog) + caplog.text)
    api.wait(601)
    api.work(game)
    assert ann.view(game)["reason"] == "idle"
    context.services.close()


def test_bots_finish_a_game_whose_rules_raise_only_over_imagined_deals(api, ann, monkeypatch, caplog):
    score = DuelRules.score

    def only_real_tricks(rules, tricks, *rest):
        if any(trick.seats[rules.winning_play(trick.cards, "H")] != trick.winner for trick in tricks):
            raises()
        return score(rules, tricks, *rest)

    monkeypatch.setattr(DuelRules, "score", only_real_tricks)
    game = ann.create("duel", "me normal")
    assert api.play(game, ann)["status"] == "finished"
    assert "A normal bot failed" in logged(caplog) and not cards_in(logged(caplog))


def test_one_that_cannot_be_shown_breaks_no_list_or_socket_and_can_be_ended(api, ann, operator, monkeypatch):
    game, ended, other = (ann.create(name, visibility="public") for name in ("duel", "duel", "whist"))
    with LocalSocket(api).hello(ann.token) as socket, monkeypatch.context() as patch:
        socket.follow(game)
        patch.setattr(DuelRules, "tricks_taken", raises)
        refused(ann.get(at(game)), 500, "internal_error")
        assert listed(ann) == listed(ann, "/v1/lobby", status="playing") == [other["id"]]
        ok(ann.delete(at(game)), 204)
        assert socket.next("unfollowed")["problem"]["status"] == 500
        socket.ask("follow_home")
        assert socket.next("home")["message"]["game"]["id"] == other["id"]
        assert socket.follow(other)["status"] == 200
        operator.post(at(ended, "/end"), {})  # It ends, though its view cannot be given in answer.
    assert (ann.view(game)["reason"], ann.view(ended)["reason"]) == ("called_off", "operator")


def test_one_whose_choices_fail_can_be_left_and_decided(ann, ben, operator, monkeypatch):
    ben.join(game := ann.create("duel", "me open"))
    move_on(ann, game)
    monkeypatch.setattr(DuelRules, "discardable", raises)
    refused(ben.get(at(game)), 500, "internal_error")
    assert ben.delete(at(game, "/seats/1")).is_success
    assert ok(operator.post(at(game, "/end"), {"winners": [0]}))["status"] == "finished"


@pytest.mark.parametrize("fault", [raises, lambda *_: [(0.5, 1)] * 2, lambda *_: [(2**63, 1)] * 2])
def test_a_result_that_fails_is_set_aside_until_it_is_mended(api, ann, operator, monkeypatch, fault):
    game, other = finished(api, ann, "duel"), ann.create()
    ok(ann.delete(at(other)), 204)
    with monkeypatch.context() as patch:
        patch.setattr(DuelRules, "counts", fault)
        assert api.hand_over() == [game["id"]]
        refused(ann.get(at(game, "/result")), 500, "internal_error")
        assert [result["game_id"] for result in feed(operator)] == [other["id"]]
        assert other["id"] in ann.get("/v1/players/me/export").text
    assert (api.hand_over(), len(feed(operator))) == ([], 2)
