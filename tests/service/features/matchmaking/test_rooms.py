"""Rooms: their terms, who may enter, who is waiting, and what outlasts a change or a restore."""

import json
from collections import Counter
from contextlib import closing
from functools import partial

import pytest

from service.admin.backup.reader import open_backup
from service.admin.backup.restore import restore
from service.admin.backup.save import save
from service.admin.check.inspection import check
from service.features import FEATURES
from service.features.matchmaking import room_repository
from service.features.matchmaking.pools import room_pool
from service.store import keys
from tests.service.api.scenes import ONE_DEAL, at, at_once, listed, pointers, replayed, through, unchanged
from tests.support.api import Api, Client, ok, refused
from tests.support.bot_packages import installed
from tests.support.redis_server import RedisServer

pytestmark = pytest.mark.slow


STAKE = {"stake": "100"}


@pytest.fixture
def put(operator):
    return lambda name="gold", **terms: operator.put(f"/v1/rooms/{name}", {"variant": "spades"} | terms)


def ask(player, room="gold", key=None, **wishes):
    return player.post("/v1/matches", {"room": room, **wishes}, key=key)


def enter(player, **wishes):
    return ok(ask(player, **wishes))


def acting(operator, player):
    return Client(operator.http, operator.token, player.id, {"Tricklog-Player": player.id})


def waiting(api):
    return {room["name"]: room["waiting"] for room in ok(api.get("/v1/rooms"))["items"]}


def test_a_room_has_defaults_and_is_replaced_whole(api, ann, operator, put):
    ok(put(title="Gold", turn_seconds=5, metadata=STAKE))
    room = ok(put())
    assert room == {
        "name": "gold",
        "title": "gold",
        "variant": "spades",
        "options": ann.create()["options"],
        "players": 4,
        "turn_seconds": 60,
        "start_in_seconds": 20,
        "level": "normal",
        "rated": False,
        "metadata": {},
        "entry": "open",
        "waiting": 0,
    }
    assert ok(api.get("/v1/rooms"))["items"] == [room]
    ok(operator.delete("/v1/rooms/gold"), 204)
    refused(operator.delete("/v1/rooms/gold"), 404, "not_found")
    assert waiting(api) == {}


@pytest.mark.parametrize("rated", [False, True])
def test_a_game_is_played_on_the_rooms_terms_and_has_no_rematch(api, put, rated):
    terms = {"variant": "oh_hell", "turn_seconds": 0, "metadata": STAKE, "rated": rated}
    ok(put(**terms, players=3, options=ONE_DEAL, level="easy", start_in_seconds=5))
    ann, ben = (api.sign_up(scope="play") for _ in range(2))
    game = enter(ann)
    assert enter(ben, room=" Gold ")["id"] == game["id"]
    api.wait(5)
    view = api.play(game, ann, ben)
    assert (terms | {"room": "gold", "status": "finished", "deal": 1}).items() <= view.items()
    assert Counter(seat["level"] for seat in view["seats"]) == {None: 2, "easy": 1}
    api.hand_over()
    result = ok(ann.get(at(game, "/result")))
    assert (result["room"], result["seats"][view["you"]]["rating_after"] is not None) == ("gold", rated)
    assert replayed(api, api.sign_up(), {"game_id": game["id"]})["valid"]


def test_one_enters_again_in_place_of_a_rematch(ann, operator, put):
    ok(put())
    ok(operator.post(at(game := enter(ann), "/end")))
    assert "Enter the room again" in refused(ann.post(at(game, "/rematch")), 403, "forbidden")["detail"]
    assert enter(ann)["id"] != game["id"]


def test_bad_input_names_its_field_and_changes_nothing(ann, ben, put, redis_server, tmp_path):
    ok(put(rated=True))
    ok(put("hearts", variant="hearts"))
    rooms = [
        *(("/name", {"name": name}) for name in ("Gold", "a_b", "x" * 41, "gold%0A")),
        ("/variant", {"variant": None}),
        ("/title", {"title": " "}),
        ("/players", {"players": 3}),
        ("/options/moon", {"options": {"moon": "add"}}),
        ("/turn_seconds", {"turn_seconds": 1}),
        ("/start_in_seconds", {"start_in_seconds": -1}),
        ("/entry", {"entry": "host"}),
        ("/metadata/stake", {"metadata": {"stake": 100}}),
        ("/level", {"level": "diarist"}),
        ("/level", {"level": "first", "rated": True}),
        ("/level", {"level": "random", "rated": True}),
    ]
    wishes = [
        ("/room", {"room": "gold coins"}),
        ("/variant", {"room": None}),
        ("/variant", {"variant": "spades"}),
        ("/options", {"options": ONE_DEAL}),
        ("/pool", {"pool": "club"}),
        ("/rated", {"rated": False}),
        ("/partner_id", {"partner_id": ben.id}),
        ("/avoid", {"avoid": [ben.id]}),
        ("/partner_id", {"room": "hearts", "partner_id": ben.id}),
    ]
    with installed(tmp_path):
        with unchanged(redis_server):
            assert [pointers(put(**terms)) for _, terms in rooms] == [[where] for where, _ in rooms]
            assert [pointers(ask(ann, **wish)) for _, wish in wishes] == [[where] for where, _ in wishes]
            assert '"lead"' in refused(ask(ann, "lead"), 404, "not_found")["detail"]
        assert ok(put(level="first"))["level"] == "first"


def test_there_is_a_most_but_a_room_can_still_be_changed(api, put, monkeypatch):
    monkeypatch.setattr(room_repository, "MAX_ROOMS", 2)
    for name in ("b", "a", "b"):
        ok(put(name))
    refused(put("c"), 409, "too_many_rooms")
    assert list(waiting(api)) == ["a", "b"]


@pytest.mark.redis_alone
def test_only_a_rated_room_needs_a_database(ann, put):
    refused(put(rated=True), 409, "no_database")
    ok(put())
    assert enter(ann)["room"] == "gold"


@pytest.mark.parametrize("then", ["stays", "opens", "goes"])
def test_nothing_gets_round_the_operators_entry(api, ann, ben, cat, operator, put, then):
    ok(put(entry="operator"))
    refused(ask(ann), 403, "forbidden")
    game = enter(acting(operator, ann), partner_id=ben.id)
    if then != "stays":
        assert (put() if then == "opens" else operator.delete("/v1/rooms/gold")).is_success
    for player in (ben, cat, acting(operator, cat)):
        refused(player.post(at(game, "/seats")), 403, "forbidden")
    refused(ann.post(at(game, "/seats"), {"seat": 1}), 409, "seat_unavailable")
    refused(ann.post(at(game, "/seats"), {"kind": "bot"}), 403, "forbidden")
    assert listed(api, "/v1/lobby") == []
    if then == "stays":
        refused(ask(ben), 403, "forbidden")
        assert (enter(acting(operator, ben))["id"], ben.view(game)["you"]) == (game["id"], 2)
    elif then == "opens":
        assert enter(ben)["id"] != game["id"]


def test_in_an_open_room_only_a_kept_seat_is_taken_by_the_games_id(api, ann, ben, cat, operator, put):
    ok(put())
    game = enter(ann, partner_id=ben.id)
    ok(operator.delete("/v1/rooms/gold"), 204)
    refused(cat.post(at(game, "/seats")), 409, "seat_unavailable")
    refused(ben.post(at(game, "/seats"), {"seat": 1}), 409, "seat_unavailable")
    assert ben.join(game)["you"] == 2


def test_one_who_left_a_started_game_may_come_back_to_it(api, ann, ben, operator, put):
    ok(put(entry="operator"))
    game = [enter(acting(operator, player)) for player in (ann, ben)][-1]
    api.wait(20)
    api.work(game)
    ok(ann.delete(at(game, "/seats/0")), 204)
    assert ann.join(game)["seats"][0]["away"] is None


@pytest.mark.parametrize(
    "change",
    [
        {"metadata": STAKE},
        {"options": ONE_DEAL},
        {"variant": "whist"},
        {"turn_seconds": 5},
        {"start_in_seconds": 0},
        {"level": "easy"},
        {"rated": True},
    ],
    ids=json.dumps,
)
def test_a_table_keeps_its_terms_and_its_players_but_takes_nobody_new(api, ann, ben, cat, put, change):
    ok(put())
    old = enter(ann)
    assert ok(put(**change))["waiting"] == 1
    new = enter(ben)
    assert new["id"] != old["id"] and enter(ann) == old
    ok(put(title="Renamed", **change))
    assert (enter(cat)["id"], waiting(api)) == (new["id"], {"gold": 3})


def test_a_retry_is_answered_after_the_room_has_gone(ann, operator, put):
    ok(put())
    first = enter(ann, key="once")
    ok(operator.delete("/v1/rooms/gold"), 204)
    assert enter(ann, key="once") == first


def test_with_no_bots_a_table_waits_and_a_kept_seat_lapses(api, ann, ben, cat, put):
    ok(put(start_in_seconds=0))
    game, dan, eve = enter(ann, partner_id=ben.id), api.sign_up(), api.sign_up()
    api.wait(2 * 3600)
    api.work(game)
    assert [enter(player)["id"] for player in (cat, dan)] == [game["id"]] * 2
    assert (listed(ben), ann.view(game)["deadline"]) == ([game["id"]], None)
    assert (enter(eve)["id"], ann.view(game)["status"]) == (game["id"], "playing")
    assert listed(ben) == []


def test_a_kept_seat_is_safe_for_a_minute(api, ann, ben, put):
    ok(put(start_in_seconds=0))
    game = enter(ann, partner_id=ben.id)
    assert [enter(api.sign_up())["id"] == game["id"] for _ in range(3)] == [True, True, False]


def test_for_rating_programs_and_people_play_apart_and_nobody_is_named(api, ann, ben, put):
    ok(put(rated=True))
    robots = [api.sign_up("Robot", bot=True) for _ in range(2)]
    tables = [enter(player) for player in (ann, robots[0], ben, robots[1])]
    assert tables[0]["id"] == tables[2]["id"] != tables[1]["id"] == tables[3]["id"]
    assert ann.id not in json.dumps(tables[2]) + api.get("/v1/rooms").text
    assert waiting(api) == {"gold": 4}


def test_waiting_follows_the_seats_and_costs_the_same_for_more_rooms(api, ann, ben, cat, put, trips):
    ok(put())
    game = [enter(ann, partner_id=cat.id), enter(ann), enter(ben)][-1]
    assert waiting(api) == {"gold": 2}
    ok(ben.delete(at(game, "/seats/1")), 204)
    trips.clear()
    assert waiting(api) == {"gold": 1}
    for_one = len(trips)
    for name in "abc":
        ok(put(name, start_in_seconds=0))
        enter(ben, room=name)
    api.wait(60)
    api.work(game)
    assert waiting(api) == {"a": 1, "b": 1, "c": 1, "gold": 0}
    trips.clear()
    waiting(api)
    assert (len(trips), sum(trip.count("HGET") for trip in trips)) == (for_one, 3)


def test_a_crowd_on_several_processes_fills_whole_tables_while_the_list_is_read(api, api_with, put):
    ok(put(start_in_seconds=0))
    processes, players = [api_with() for _ in range(3)], [api.sign_up() for _ in range(13)]
    calls = [partial(enter, through(processes[n % 3], each)) for n, each in enumerate(players)]
    views = at_once(*calls, lambda: [waiting(api) for _ in range(20)])[:-1]
    assert sorted(Counter(view["id"] for view in views).values()) == [1, 4, 4, 4]
    assert waiting(api) == {"gold": 1}


def test_a_restore_brings_back_the_rooms_and_those_who_wait(api, ann, ben, put, new_database, tmp_path):
    ok(put(title="Gold ♠", start_in_seconds=0, metadata=STAKE, options=ONE_DEAL))
    game = enter(ann)
    save(api.services, tmp_path / "backup", pytest.fail)
    with (
        RedisServer() as redis,
        closing(Api(redis.url, database_url=new_database("sqlite"))) as copy,
        open_backup(tmp_path / "backup", FEATURES) as backup,
    ):
        restore(copy.services, backup, pytest.fail)
        assert ok(copy.get("/v1/rooms")) == ok(api.get("/v1/rooms"))
        assert enter(through(copy, ben))["id"] == game["id"]


def test_a_check_lists_a_table_again_and_names_a_damaged_room(api, ann, put, redis_server):
    ok(put())
    enter(ann)
    assert not +check(api.services, pytest.fail).rebuilt
    redis_server.client.delete(keys.of("matches", room_pool("gold")))
    redis_server.client.hset(keys.shared("rooms"), "torn", b'{"name": "to')
    complaints = []
    assert +check(api.services, complaints.append).rebuilt == {"listings": 1}
    assert (complaints, waiting(api)) == (["Room torn: what is stored cannot be read"], {"gold": 1})
