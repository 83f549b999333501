"""What a table's creator may do, and what its players may do without them."""

from datetime import datetime, timedelta

import pytest

from domain.parsing import milliseconds
from service.store.people.presence import Attendee
from tests.service.api.scenes import BID, ONE_DEAL, at, events, listed, my_bid, pointers, shared, unchanged
from tests.service.api.streams.followers import GameStream
from tests.support.api import ok, refused

BOT = {"kind": "bot"}


def kick(player, game, seat):
    return player.post(at(game, "/kick"), {"seat": seat})


def between(view, earlier, later):
    return (datetime.fromisoformat(view[later]) - datetime.fromisoformat(view[earlier])) / timedelta(
        seconds=1
    )


@pytest.fixture
def three(ann, ben, cat):
    """Ann made it and is to bid. Ben and Cat follow her."""
    game = my_bid(ann, "me open open bot", options=ONE_DEAL, visibility="public", turn_seconds=0)
    ben.join(game)
    return cat.join(game)


def test_before_the_start_only_the_creator_removes_a_player_and_for_good(ann, ben):
    game = ann.create(seats="me open open open", visibility="public")
    ben.join(game)
    refused(kick(ben, game, 0), 403, "forbidden")
    assert pointers(kick(ann, game, 0)) == ["/seat"]
    assert ok(kick(ann, game, 1))["seats"][1]["kind"] == "open"
    assert [events(ann, game)[-1][name] for name in ("type", "reason")] == ["seat_left", "removed"]
    refused(ben.post(at(game, "/seats")), 403, "forbidden")
    assert [player.view(game)["removed"] for player in (ann, ben)] == [False, True]


def test_the_creator_hands_a_silent_seat_to_a_bot_and_its_player_may_return(api, ann, ben, cat, three):
    api.wait(500)
    assert between(ok(ann.move(three, BID)), "moved_at", "kickable_at") == 120
    api.wait(100)
    refused(kick(ann, three, 1), 409, "too_soon")
    api.wait(20)
    refused(kick(ann, three, 2), 409, "too_soon")
    refused(kick(cat, three, 1), 403, "forbidden")
    assert [ok(kick(ann, three, 1))["seats"][1]["away"] for _ in "12"] == ["kicked"] * 2
    api.play(three, ann, cat, until=lambda view: view["seats"][0]["cards_left"] == 2)
    assert ben.join(three)["seats"][1]["away"] is None
    api.play(three, ann, ben, cat)
    assert ok(ben.get(at(three, "/result")))["seats"][1]["outcome"] in ("won", "lost")


def test_any_player_kicks_a_creator_who_is_awaited_and_then_anyone_else(api, ben, cat, three):
    refused(kick(cat, three, 0), 409, "too_soon")
    api.wait(120)
    refused(kick(api.sign_up(), three, 0), 403, "forbidden")
    ok(kick(cat, three, 0))
    api.work(three)
    api.wait(120)
    assert [seat["away"] for seat in ok(kick(cat, three, 1))["seats"]] == ["kicked", "kicked", None, None]
    api.play(three, cat)
    assert [s["outcome"] for s in ok(ben.get(at(three, "/result")))["seats"]][:2] == ["forfeited"] * 2


def test_a_creator_who_only_watches_can_have_bots_finish_the_game(api, ann, ben):
    game = my_bid(ann, "open random random random", options=ONE_DEAL)
    ben.join(game)
    api.wait(120)
    ok(kick(ann, game, 0))
    api.work(game)
    assert ann.view(game)["status"] == "finished"


def test_no_player_kicks_where_there_is_a_clock_or_no_creator(api, ann, ben, redis_server):
    game = shared(ann, ben, turn_seconds=3600)
    ok(ann.move(game, BID))
    match = [ok(player.post("/v1/matches", {"variant": "hearts"})) for player in (ann, ben)][-1]
    api.wait(120)
    assert ann.view(game)["kickable_at"] is None
    with unchanged(redis_server):
        refused(kick(ann, game, 1), 403, "forbidden")
        refused(kick(ann, match, 1), 403, "forbidden")
        refused(ann.post(at(match, "/seats"), BOT), 403, "forbidden")


def test_guests_seat_bots_while_the_creator_is_out_of_their_seat(ann, ben, cat):
    game = ann.create(seats="me open open open")
    ben.join(game)
    assert ann.join(game, seat=2)["bots_at"] is None
    refused(ben.post(at(game, "/seats"), BOT), 403, "forbidden")
    ok(ann.delete(at(game, "/seats/2")), 204)
    refused(cat.post(at(game, "/seats"), BOT | {"invite": game["invite"]}), 403, "forbidden")
    assert ben.join(game, kind="bot")["bots_at"] == game["created_at"]
    ann.join(game)
    refused(ben.post(at(game, "/seats"), BOT), 403, "forbidden")


@pytest.mark.parametrize("seats", ["me open open bot", "open open bot bot"])
def test_guests_seat_bots_once_the_creator_is_deleted(ann, ben, seats):
    game = ann.create(seats=seats)
    ben.join(game)
    refused(ben.post(at(game, "/seats"), BOT), 403, "forbidden")
    ok(ann.delete("/v1/players/me"), 204)
    assert ben.view(game)["bots_at"] == game["created_at"]
    assert ben.join(game, kind="bot")["seats"][0 if "me" in seats else 1]["kind"] == "bot"


@pytest.fixture
def private(ann, ben):
    return ben.join(ann.create(seats="me open open bot"))


def seconds_left(api, guest, game):
    shown = guest.view(game)["bots_at"]
    return shown and round((milliseconds(shown) - api.store.clock.now()) / 1000, -1)


def test_guests_seat_bots_once_they_have_waited_two_minutes_for_an_absent_creator(api, ann, ben, cat):
    game = ann.create(seats="me open open open")
    api.wait(3600)
    ben.join(game)
    api.wait(100)
    assert seconds_left(api, ben, game) == 20
    refused(ben.post(at(game, "/seats"), BOT), 403, "forbidden")
    api.wait(20)
    refused(cat.post(at(game, "/seats"), BOT | {"invite": game["invite"]}), 403, "forbidden")
    assert [ben.join(game, kind="bot")["status"] for _ in "12"] == ["waiting", "playing"]


@pytest.mark.parametrize("seats", ["me open open bot", "open open bot bot"])
def test_a_creator_who_comes_back_has_the_say_until_two_minutes_after_going(api, ann, ben, seats):
    game = ben.join(ann.create(seats=seats))
    api.wait(120)
    with GameStream(api, ann, game):
        api.wait(3600)
        api.services.presence.beat()
        assert seconds_left(api, ben, game) is None
        refused(ben.post(at(game, "/seats"), BOT), 403, "forbidden")
        ok(ann.delete(at(game, "/presence")), 204)
    api.wait(60)
    assert seconds_left(api, ben, game) == 60


@pytest.mark.parametrize("part", ["", "/events"])
def test_a_creator_who_only_polls_keeps_the_say(api, ann, ben, private, part):
    api.wait(500)
    ok(ann.get(at(private, part)))
    api.wait(60)
    assert seconds_left(api, ben, private) == 60
    refused(ben.post(at(private, "/seats"), BOT), 403, "forbidden")


def test_a_creator_whose_web_process_died_gets_the_whole_wait(api, ann, ben, private):
    api.store.presence.beat("killed")
    api.store.presence.mark("killed", [Attendee(private["id"], ann.id)], present=True)
    api.wait(3600)
    assert seconds_left(api, ben, private) == 120


def test_a_table_that_its_creator_left_empty_is_not_played_by_bots_alone(api, ann):
    game = ann.create(seats="me bot open bot", start_in_seconds=20)
    ok(ann.delete(at(game, "/seats/0")), 204)
    refused(ann.post(at(game, "/seats"), BOT), 403, "forbidden")
    api.wait(20)
    api.work(game)
    assert [ann.view(game)[name] for name in ("reason", "deal")] == ["everyone_left", None]


def test_guests_seat_bots_at_a_public_table_that_has_waited_a_minute(api, ann, ben):
    game = ann.create(seats="me open open bot", visibility="public")
    assert between(ben.join(game), "created_at", "bots_at") == 60
    api.wait(45)
    refused(ben.post(at(game, "/seats"), BOT), 403, "forbidden")
    api.wait(15)
    assert ben.join(game, kind="bot")["status"] == "playing"


def test_a_table_that_its_creator_left_is_in_the_lobby_only_while_a_human_sits_at_it(api, ann, ben):
    watched = ann.create("hearts", "open open open open", visibility="public")
    game = ann.create(seats="me open open bot", visibility="public")
    for player in (ann, ben, ann):
        seat = player.join(game)["you"]
        assert set(listed(api, "/v1/lobby")) == {game["id"], watched["id"]}
        ok(player.delete(at(game, f"/seats/{seat}")), 204)
        assert listed(api, "/v1/lobby") == [watched["id"]]


def test_a_guest_who_sits_just_as_the_creator_leaves_keeps_the_table_in_the_lobby(api, ann, ben, monkeypatch):
    game, indexes = ann.create(seats="me open open bot", visibility="public"), api.store.indexes

    def overtaken(lists, entry):
        monkeypatch.undo()
        ben.join(game)
        indexes.remove(lists, entry)

    monkeypatch.setattr(indexes, "remove", overtaken)
    ok(ann.delete(at(game, "/seats/0")), 204)
    assert listed(api, "/v1/lobby") == [game["id"]]


def test_a_list_says_who_called_a_game_off_and_when_the_last_move_was(api, ann, ben):
    called_off, going = ann.create(seats="open open open bot"), shared(ann, ben)
    ben.join(called_off)
    ok(ann.delete(at(called_off)), 204)
    moved_at = ok(ann.move(going, BID))["updated_at"]
    api.wait(5)
    ok(ben.delete(at(going, "/seats/1")), 204)
    found = {game["id"]: game for game in ok(ben.get("/v1/games"))["items"]}
    ended, left = found[called_off["id"]], found[going["id"]]
    assert (ended["reason"], ended["creator_name"], ended["moved_at"]) == ("called_off", "Ann", None)
    assert (left["reason"], left["moved_at"], left["seats"][left["you"]]["away"]) == (None, moved_at, "left")
