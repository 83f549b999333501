"""One player's results: in the feed for support, and in their own export."""

import json

import pytest

from tests.service.api.scenes import NO_SUCH_ID, at, cards_in, pointers
from tests.service.history.endings import called_off, feed, sql
from tests.support.api import READER_KEY, Client, ok, refused

EXPORT = "/v1/players/me/export"


def ids(results):
    return [result["game_id"] for result in results]


def test_the_feed_can_be_narrowed_to_one_player(api_with, api, ann, ben, operator):
    games = [called_off(player)["id"] for player in (ann, ben, ann, ben, ann)]
    api.hand_over()
    ok(operator.post(f"/v1/games/{games[0]}/void"))
    own = [result for result in feed(operator) if result["game_id"] in games[::2]]
    reader = Client(api_with(reader_key=READER_KEY).http, READER_KEY)
    assert feed(reader, player_id=ann.id) == feed(operator, player_id=ann.id) == own and len(own) == 4
    first = ok(reader.get("/v1/results", player_id=ann.id, limit=3, log="true"))
    assert first["next"] == own[2]["number"] and all(result["log"] for result in first["items"])
    assert feed(reader, player_id=ann.id, after=first["next"]) == own[3:]
    assert feed(reader, player_id=NO_SUCH_ID) == []
    assert pointers(reader.get("/v1/results", player_id="user\0-1")) == ["/player_id"]


def test_a_part_of_a_players_results_is_never_given_for_the_whole(api, ann, operator):
    called_off(ann)
    api.hand_over()
    sql(api, "DELETE FROM result_seats")
    sql(api, "UPDATE projections SET position = 0 WHERE name = 'result_seats'")
    refused(operator.get("/v1/results", player_id=ann.id), 503, "unavailable")
    refused(ann.get(EXPORT), 503, "unavailable")
    api.services.history.catch_up()
    assert len(ok(ann.get(EXPORT))["results"]) == 1


def test_an_export_has_the_player_their_tokens_and_each_result_once(api, ann, ben, operator, monkeypatch):
    monkeypatch.setattr("service.app.ended.results.PAGE", 2)
    assert ok(ann.get(EXPORT))["results"] == []
    games = [called_off(ann) for _ in range(5)]
    called_off(ben)
    api.hand_over()
    ok(operator.post(at(games[0], "/void")))
    games.append(called_off(ann))  # It has not been recorded.
    ann.create()
    player = ok(operator.patch(f"/v1/players/{ann.id}", {"metadata": {"tier": "gold"}}))
    ok(ann.post("/v1/players/me/tokens", {"scope": "read"}), 201)

    export = ok(ann.get(EXPORT))
    assert (export["player"], export["tokens"]) == (player, ok(ann.get("/v1/players/me/tokens"))["items"])
    assert sorted(export["results"], key=str) == sorted(
        (ok(ann.get(at(g, "/result"))) for g in games), key=str
    )
    assert ann.token not in json.dumps(export) and not cards_in(json.dumps(export))

    banned = ok(operator.patch(f"/v1/players/{ann.id}", {"banned_until": "2999-01-01T00:00:00Z"}))
    for_them = ok(operator.get(EXPORT, headers={"Tricklog-Player": ann.id}))
    assert for_them["player"] == banned and set(ids(for_them["results"])) > set(ids(export["results"]))


def test_a_game_that_is_voided_during_an_export_is_in_it_once(api, ann, operator, monkeypatch):
    monkeypatch.setattr("service.app.ended.feed.PAGE", 2)
    games = [called_off(ann) for _ in range(5)]
    api.hand_over()
    pages = api.services.results.of_player(ann.id)
    first = next(pages)
    for game in games:
        ok(operator.post(at(game, "/void")))
    assert sorted(ids(sum(pages, first))) == sorted(game["id"] for game in games)


@pytest.mark.parametrize("database_url", [None])
def test_with_no_database_an_export_has_the_games_in_redis(ann, monkeypatch):
    monkeypatch.setattr("service.app.ended.results.PAGE", 2)
    games = [called_off(ann)["id"] for _ in range(5)]
    called_off(ann, seats="bot bot open open")
    assert sorted(ids(ok(ann.get(EXPORT))["results"])) == sorted(games)


@pytest.mark.parametrize("database_url", [None])
def test_exports_are_limited(api_with):
    ann = api_with(rate_limits=True, limits={"exports": 1}).sign_up()
    ok(ann.get(EXPORT))
    refused(ann.get(EXPORT), 429, "rate_limited")
