"""Quick matches and rematches."""

from collections import Counter
from datetime import datetime, timedelta

import pytest

from tests.service.api.scenes import (
    ONE_DEAL,
    at,
    at_once,
    events,
    listed,
    pointers,
    shared,
    through,
    unchanged,
)
from tests.support.api import ok, refused

pytestmark = pytest.mark.slow


def match(player, variant="hearts"):
    return ok(player.post("/v1/matches", {"variant": variant}))


def rematch(player, game):
    return ok(player.post(at(game, "/rematch")))


@pytest.fixture
def ended(api, ann, ben):
    return api.play(shared(ann, ben, options=ONE_DEAL, turn_seconds=3600), ann, ben)


def test_a_quick_match_is_a_public_table_with_default_rules_and_a_clock(api, ann, ben):
    game = match(ann)
    assert (game["status"], game["visibility"], game["turn_seconds"]) == ("waiting", "public", 60)
    assert game["options"] == ben.create("hearts")["options"]
    assert listed(api, "/v1/lobby") == [game["id"]]
    assert (match(ben)["id"], match(ben)["you"]) == (game["id"], 1)


def test_a_table_that_fails_when_a_seat_is_looked_for_is_passed_over(ann, ben, monkeypatch):
    def fail(*_):
        raise ValueError("Its rules have failed.")

    failing = ok(ann.post("/v1/matches", {"variant": "spades"}))
    monkeypatch.setattr("domain.seating.matching.take_seat", fail)
    assert ok(ben.post("/v1/matches", {"variant": "spades"}))["id"] != failing["id"]


def test_each_variant_has_its_own_table(ann):
    assert [len(match(ann, variant)["seats"]) for variant in ("hearts", "Black Maria")] == [4, 3]
    assert pointers(ann.post("/v1/matches", {"variant": "snap"})) == ["/variant"]


def test_asking_again_while_waiting_changes_nothing(ann, redis_server):
    game = match(ann)
    with unchanged(redis_server):
        assert match(ann) == game


def test_bots_fill_a_quick_match_after_twenty_seconds(api, ann, ben):
    game = match(ann)
    deadline, created_at = (datetime.fromisoformat(game[name]) for name in ("deadline", "created_at"))
    assert deadline - created_at == timedelta(seconds=20)
    api.wait(20)
    api.work(game)
    assert [seat["kind"] for seat in ann.view(game)["seats"]] == ["human", "bot", "bot", "bot"]
    assert match(ben)["id"] != game["id"]


def test_a_quick_match_that_everyone_has_left_is_abandoned(api, ann):
    game = match(ann)
    refused(ann.delete(at(game)), 403, "forbidden")
    ok(ann.delete(at(game, "/seats/0")), 204)
    assert (events(api, game)[-1]["reason"], listed(api, "/v1/lobby")) == ("everyone_left", [])
    assert match(ann)["id"] != game["id"]


@pytest.mark.parametrize("attempt", range(3))
def test_eight_callers_at_once_on_several_processes_make_two_full_tables(api, api_with, attempt):
    processes = [api_with() for _ in range(4)]
    auth = [through(processes[number % 4], api.sign_up()) for number in range(8)]
    views = at_once(*[lambda caller=caller: match(caller) for caller in auth])
    tables = Counter(view["id"] for view in views)
    assert list(tables.values()) == [4, 4]
    assert [listed(caller) for caller in auth] == [[view["id"]] for view in views]
    assert (listed(api, "/v1/lobby"), set(listed(api, "/v1/lobby", status="playing"))) == ([], set(tables))


def test_a_rematch_has_the_same_settings_and_bots_but_no_setup(ben, ended):
    game = rematch(ben, ended)
    same = ("variant", "options", "visibility", "turn_seconds")
    assert [game[name] for name in same] == [ended[name] for name in same]
    assert (game["creator_id"], game["you"], game["rematch_of"]) == (ben.id, 1, ended["id"])
    assert (ended["practice"], game["practice"], game["scores"]) == (True, False, [0, 0])
    assert [seat["level"] or seat["kind"] for seat in game["seats"]] == ["open", "human", "random", "random"]
    assert game["invite"] != ended["invite"]
    assert game["seed_sha256"] != ended["seed_sha256"]


def test_an_old_seat_is_kept_for_its_player_who_finds_the_rematch_in_their_list(ann, ben, cat, ended):
    game = rematch(ben, ended)
    assert listed(ann, status="waiting") == [game["id"]]
    refused(cat.post(at(game, "/seats"), {"invite": game["invite"]}), 409, "seat_unavailable")
    refused(ben.post(at(game, "/seats"), {"seat": 0}), 409, "seat_unavailable")
    joined = rematch(ann, ended)
    assert (joined["id"], joined["you"], joined["status"]) == (game["id"], 0, "playing")


def test_players_who_ask_at_once_get_one_rematch(ann, ben, ended):
    views = at_once(*[lambda player=player: rematch(player, ended) for player in (ann, ben) * 3])
    assert len({view["id"] for view in views}) == 1
    assert listed(ann, status="playing") == listed(ben, status="playing") == [views[0]["id"]]


def test_the_creator_of_a_rematch_seats_a_bot_for_one_who_does_not_come(ann, ben, ended):
    assert ben.join(rematch(ben, ended), kind="bot")["status"] == "playing"
    refused(ann.post(at(ended, "/rematch")), 409, "seat_unavailable")
    assert listed(ann) == [ended["id"]]


def test_no_seat_is_kept_for_a_player_who_has_since_been_deleted(ann, ben, cat, ended):
    ok(ann.delete("/v1/players/me"), 204)
    assert cat.join(rematch(ben, ended))["you"] == 0


def test_a_rematch_is_for_a_player_of_an_ended_game(ann, cat, ended, redis_server):
    going, watched = ann.create(), ann.create(visibility="public")
    ok(ann.delete(at(watched)), 204)
    with unchanged(redis_server):
        refused(ann.post(at(going, "/rematch")), 409, "game_not_over")
        refused(cat.post(at(watched, "/rematch")), 403, "not_seated")
        refused(cat.post(at(ended, "/rematch")), 404, "not_found")


def test_a_rematch_whose_creator_has_gone_is_started_by_anyone_seated(ann, ben, cat, ended):
    game = rematch(ann, ended)
    ok(ann.delete(at(game, "/seats/0")), 204)
    refused(cat.post(at(game, "/seats"), {"kind": "bot", "invite": game["invite"]}), 403, "forbidden")
    rematch(ben, ended)
    assert ok(ben.post(at(game, "/seats"), {"kind": "bot"}))["status"] == "playing"


def test_a_public_rematch_is_in_the_lobby_only_once_it_has_started(api, ann, ben, cat):
    ended = api.play(shared(ann, ben, options=ONE_DEAL, visibility="public"), ann, ben)
    game = rematch(ann, ended)
    assert listed(api, "/v1/lobby") == []
    assert "kept" in refused(cat.post(at(game, "/seats")), 409, "seat_unavailable")["detail"]
    rematch(ben, ended)
    assert listed(api, "/v1/lobby", status="playing") == [game["id"]]
