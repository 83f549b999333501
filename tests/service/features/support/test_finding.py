"""Finding players and running games, and what the keys may note of a player."""

import random

import pytest

from domain.visibility import Profile
from service.admin.check.inspection import check
from service.store import keys
from service.store.players.records import Token
from tests.service.api.scenes import NO_SUCH_ID, all_stored, at, finished, listed, pages, pointers, replayed
from tests.support.api import ok, refused

FOR_EVER = "2999-01-01T00:00:00.000Z"


def names(caller, **query):
    return [player["name"] for page in pages(caller, "/v1/players", **query) for player in page]


def change(operator, player, **body):
    return ok(operator.patch(f"/v1/players/{player.id}", body))


def signed_up(api, *names):
    """A second apart."""
    return [(api.wait(1), api.sign_up(name))[1] for name in names]


@pytest.mark.usefixtures("either_server")
def test_a_name_is_found_by_its_beginning_as_people_type_it(api, reader):
    signed_up(api, "Annabel", "Ben", "ann", "Joanna", "STRAẞE", "Zoë", "\u200bHidden", "100% [x]*")
    assert names(reader, name="ANN") == names(reader, name=" ann ", limit=1) == ["ann", "Annabel"]
    for typed, name in (
        ("strass", "STRAẞE"),
        ("ZOE\u0308", "Zoë"),
        ("hid", "\u200bHidden"),
        ("100% [", "100% [x]*"),
    ):
        assert names(reader, name=typed) == [name]
    assert names(reader, name="\uff42en") == ["Ben"]
    assert [names(reader, name=typed) for typed in ("*", "%", "annabelle")] == [[]] * 3


def test_one_damaged_player_hides_no_other(api, reader, redis_server):
    _, ben, _ = signed_up(api, "Ann", "Ben", "Cat")
    redis_server.client.hset(keys.player(ben.id), "metadata", "{torn")
    assert names(reader) == ["Cat", "Ann"]


@pytest.mark.parametrize("limit", [1, 7, 200])
def test_every_search_pages_newest_first_whether_few_match_or_many(api, operator, limit):
    rng, made = random.Random(limit), []
    for _ in range(90 if limit == 1 else 900):
        id_, name = f"{rng.getrandbits(96):024x}", rng.choices(["Player", "Ann", "Zed"], [30, 8, 1])[0]
        at = rng.randrange(1, 30 if name == "Ann" else 300)  # So each Ann comes after most of the others.
        made.append((at, id_, f"{name} {rng.randrange(99)}"))
        api.store.players.create(id_, Profile(made[-1][2]), Token(id_, "digest", made[-1][0]))
    for typed in ("", "p", "ann", "zed", "player 1"):
        found = [p["id"] for page in pages(operator, "/v1/players", name=typed, limit=limit) for p in page]
        assert found == [id_ for _, id_, name in sorted(made, reverse=True) if name.lower().startswith(typed)]


def test_a_rename_a_ban_and_a_deletion_change_what_is_found(api, operator, redis_server):
    ann, ben, cat = signed_up(api, "Annabel", "Benedict", "Catherine")
    ok(ann.patch("/v1/players/me", {"name": "Bertha"}))
    assert (names(operator, name="an"), names(operator, name="be")) == ([], ["Benedict", "Bertha"])

    for player, until in ((ann, FOR_EVER), (ben, "2100-01-01"), (cat, FOR_EVER), (cat, "2000-01-01")):
        change(operator, player, banned_until=until)
    change(operator, ben, name="Boris", note="Rude")
    assert names(operator, banned="true", limit=1) == ["Boris", "Bertha"]
    assert names(operator, banned="true", name="bo") == ["Boris"]
    api.wait(200 * 365 * 86_400)
    assert names(operator, banned="true") == ["Bertha"]

    ok(ben.delete("/v1/players/me"), 204)
    assert names(operator) == ["Catherine", "Bertha"]
    assert not [
        word
        for word in (b"annabel", b"benedict", b"boris", b"rude")
        if word in all_stored(redis_server).lower()
    ]


def test_an_external_id_that_is_empty_finds_nobody_in_place_of_everybody(operator, ann):
    for query in ({"external_id": ""}, {"external_id": " "}, {"external_id": "a", "name": "Ann"}):
        assert pointers(operator.get("/v1/players", **query)) == ["/external_id"]


def test_only_the_keys_read_a_note_even_in_an_export(ann, ben, operator, reader):
    note = "<b>Rude</b>\nTwice."
    assert change(operator, ann, note=f" {note} ".replace("\n", "\r\n"))["note"] == note
    assert change(operator, ann, name="Annie") == ok(reader.get(f"/v1/players/{ann.id}"))
    assert ok(reader.get("/v1/players", name="annie"))["items"][0]["note"] == note
    as_ann = {"Tricklog-Player": ann.id}
    for path in (f"/v1/players/{ann.id}", "/v1/players/me", "/v1/players/me/export"):
        assert "Rude" not in ann.get(path).text + ben.get(path).text
    assert "Rude" not in operator.get(f"/v1/players/{ann.id}", as_ann).text
    assert ok(operator.get("/v1/players/me/export", as_ann))["player"]["note"] == note
    assert ok(ben.get(f"/v1/players/{ann.id}"))["created_at"] is None
    assert ok(ann.get("/v1/players/me/export"))["player"]["created_at"]

    assert pointers(operator.patch(f"/v1/players/{ann.id}", {"note": "x" * 2001})) == ["/note"]
    assert change(operator, ann, note="")["note"] is None


def test_a_banned_player_alone_is_told_why_and_only_of_this_ban(api, ben, operator):
    ann = operator.sign_up(external_id="ann")
    assert pointers(operator.patch(f"/v1/players/{ann.id}", {"ban_reason": "Early"})) == ["/ban_reason"]
    change(operator, ann, banned_until="2100-01-01", ban_reason="Stalling")
    assert change(operator, ann, banned_until="2101-01-01")["ban_reason"] == "Stalling"
    for answer in (ann.get("/v1/games"), operator.post("/v1/players", {"name": "A", "external_id": "ann"})):
        problem = refused(answer, 403, "banned")
        assert (problem["ban_reason"], problem["banned_until"]) == ("Stalling", "2101-01-01T00:00:00.000Z")
        assert problem["detail"].endswith("The reason: Stalling")
    assert "Stalling" not in ben.get(f"/v1/players/{ann.id}").text

    api.wait(200 * 365 * 86_400)
    assert change(operator, ann, banned_until=FOR_EVER)["ban_reason"] is None
    assert change(operator, ann, ban_reason="Abuse")["ban_reason"] == "Abuse"
    change(operator, ann, banned_until="2000-01-01")
    assert change(operator, ann, banned_until=FOR_EVER)["ban_reason"] is None


@pytest.mark.usefixtures("either_server")
def test_the_keys_list_every_running_game_or_one_players(api, ann, ben, reader):
    ended = finished(api, ann)
    games = [
        (api.wait(1), player.create(variant, seats))[1]["id"]
        for player, variant, seats in (
            (ann, "spades", None),
            (ben, "hearts", "me open bot bot"),
            (ben, "whist", None),
        )
    ][::-1]
    assert [game["id"] for page in pages(reader, "/v1/games", limit=2) for game in page] == games
    assert listed(reader, status="waiting") == listed(reader, variant="hearts") == [games[1]]
    assert listed(reader, player_id=ann.id) == listed(ann, player_id=ann.id) == [games[2], ended["id"]]
    assert ok(reader.get("/v1/status"))["running_games"] == 3
    ok(ben.delete(at({"id": games[1]})), 204)
    assert ok(reader.get("/v1/status"))["running_games"] == len(listed(reader)) == 2

    refused(ben.get("/v1/games", player_id=ann.id), 403, "forbidden")
    refused(reader.get("/v1/games", player_id=NO_SUCH_ID), 404, "not_found")
    assert pointers(reader.get("/v1/games", status="finished")) == ["/player_id"]


def test_a_check_mends_the_directory_and_the_running_games(api, ann, ben, operator, redis_server):
    game, client = ann.create(), redis_server.client
    change(operator, cat := api.sign_up("Cat"), banned_until=FOR_EVER)
    assert len(names(operator)) == 3 and listed(operator)
    client.delete(keys.player(ben.id), keys.running_games(keys.partition_of(game["id"])))
    client.delete(*keys.directory(keys.partition_of(cat.id)))
    assert check(api.services, pytest.fail).rebuilt["listings"] >= 2
    assert names(operator, banned="true") == names(operator, name="c") == ["Cat"]
    assert listed(operator) == [game["id"]]
    assert b"ben" not in all_stored(redis_server)
    assert not check(api.services, pytest.fail).rebuilt


def test_the_reader_replays_a_private_game_and_deletes_only_its_own_replays(api, ann, operator, reader):
    body = {"game_id": finished(api, ann)["id"], "analyse": True}
    own = replayed(api, reader, body)
    assert (own["valid"], own["shuffle_verified"], bool(own["analysis"])) == (True, True, True)
    theirs, again = (ok(key.post("/v1/replays", body, key="k"), 202)["id"] for key in (operator, reader))
    assert theirs != again
    ok(reader.get(f"/v1/replays/{theirs}"))
    refused(ann.get(f"/v1/replays/{again}"), 404, "not_found")
    refused(reader.delete(f"/v1/replays/{theirs}"), 403, "forbidden")
    ok(reader.delete(f"/v1/replays/{again}"), 204)
