"""A game that has left Redis answers as it did before."""

import time

import pytest
from sqlalchemy import event

from domain.timing.schedule import DAY_MS
from domain.variants import VARIANTS
from service.store.errors import Conflict
from tests.service.admin.world import SETTINGS, Clock, populate, said
from tests.service.api.scenes import (
    BID,
    ONE_DEAL,
    all_stored,
    at,
    finished,
    frames,
    listed,
    pages,
    replayed,
    shared,
    through,
)
from tests.service.history.endings import called_off, feed, sql
from tests.support.api import OPERATOR_KEY, Client, ok, refused

pytestmark = pytest.mark.slow


def archive(api):
    api.hand_over()
    api.hand_over()
    api.wait(601)
    api.hand_over()


def test_every_route_answers_as_before_and_no_key_of_the_game_is_left(api_with, redis_server):
    api = api_with(**SETTINGS)
    clock = Clock(int(time.time() * 1000) - 49 * 3_600_000, api)
    world = populate(api, clock)
    ann = world.player(api)
    ended = [
        id_ for id_ in world.games.values() if ann.view({"id": id_})["status"] in ("finished", "abandoned")
    ]
    rests = ("/stream", "/frames?limit=200", "/events?type=deal_scored", "/events?after=1&view=true", "?at=2")

    def answers():
        return world.answers(api), [
            said(ann.get(f"/v1/games/{id_}{rest}")) for id_ in ended for rest in rests
        ]

    before = answers()
    api.hand_over()
    assert redis_server.client.keys(f"*{world.games['just ended']}")
    clock.now += 600_000
    api.hand_over()
    assert answers() == before
    redis_server.client.delete(*redis_server.client.keys("*outbox"))  # Webhooks that nobody has sent.
    stored = all_stored(redis_server).replace(world.games["ended hearts"].encode(), b"the fork's")
    stored = stored.replace(world.games["eventful"].encode(), b"the rematch's")
    assert len(ended) == len(VARIANTS) + 3
    assert [id_ for id_ in ended if id_.encode() in stored or redis_server.client.keys(f"*{id_}")] == []


def test_an_archived_game_is_replayed_forked_and_rematched(api, ann):
    game = finished(api, ann)
    before = frames(ann, replayed(api, ann, {"game_id": game["id"]}))
    archive(api)
    assert frames(ann, replayed(api, ann, {"game_id": game["id"]})) == before
    assert ok(ann.post(at(game, "/forks"), {"at": 20}), 201)["practice"]
    rematch = ok(ann.post(at(game, "/rematch")))
    ok(ann.delete(at(rematch)), 204)
    archive(api)
    again = ok(ann.post(at(game, "/rematch")))
    assert again["id"] != rematch["id"]
    assert (again["status"], ann.view(rematch)["status"]) == ("playing", "abandoned")


def test_retries_are_answered_from_the_archive_for_a_day(api, ann, ben, redis_server):
    body = {
        "variant": "spades",
        "options": ONE_DEAL,
        "seats": [{"kind": k} for k in ("me", "open", "bot", "bot")],
        "setup": {"dealer": 3},
    }
    game = ok(ann.post("/v1/games", body, key="new"), 201)
    requests = [
        lambda: ann.post("/v1/games", body, key="new"),
        lambda: ben.post(at(game, "/seats"), {"invite": game["invite"]}, key="sit"),
        lambda: ann.move(game, BID, key="bid"),
    ]
    first = [request().json() for request in requests]
    api.play(game, ann, ben)
    for _ in ("in Redis", "in the archive"):
        again = [request() for request in requests]
        assert [(r.json(), r.headers["Idempotent-Replayed"]) for r in again] == [(f, "true") for f in first]
        refused(ann.move(game, BID | {"bid": 4}, key="bid"), 422, "idempotency_key_reused")
        refused(ann.move(game, BID, key="another"), 409, "game_over")
        assert len(redis_server.client.keys("*:retry:*")) == 1
        archive(api)
    api.wait(25 * 3600)
    api.hand_over()
    refused(requests[-1](), 409, "game_over")


def test_a_list_is_paged_across_redis_and_the_archive(api, ann):
    running, made = ann.create("hearts"), []
    for number in range(7):
        api.wait(1)
        made.append(called_off(ann, "hearts" if number % 2 else "spades")["id"])
        if number == 2:
            archive(api)
        elif number == 4:
            api.hand_over()

    def paged(**query):
        return [game["id"] for page in pages(ann, "/v1/games", limit=2, **query) for game in page]

    assert paged(status="abandoned") == made[::-1]
    assert paged(variant="hearts", status=["abandoned", "playing"]) == [*made[5::-2], running["id"]]
    assert paged(status="finished") == []


def test_a_quick_match_that_has_been_archived_is_never_made_again(api_with):
    api = api_with(archive_after_seconds=0)
    ann = api.sign_up()
    first = ok(ann.post("/v1/matches", {"variant": "spades"}))
    created = api.store.games.load(first["id"]).game.created
    ok(ann.delete(at(first, "/seats/0")), 204)
    api.hand_over()
    assert ok(ann.post("/v1/matches", {"variant": "spades"}))["id"] != first["id"]
    with pytest.raises(Conflict):  # As a slow rival would, who had found no such game.
        api.services.games.begin(first["id"], created)


def test_a_deleted_players_name_is_in_neither_store(api, ann, operator, redis_server):
    zed = api.sign_up("Zebedee")
    game = api.play(shared(ann, zed, options=ONE_DEAL), ann, zed)
    archive(api)
    ok(zed.delete("/v1/players/me"), 204)
    rows = [sql(api, f"SELECT * FROM {table}") for table in ("results", "result_seats", "player_totals")]
    said_of_it = [feed(operator, log="true"), ann.view(game), ok(ann.get(at(game, "/frames"))), rows]
    assert "Zebedee" not in repr(said_of_it) and b"Zebedee" not in all_stored(redis_server)
    assert sql(api, "SELECT player_id FROM player_games") == [(ann.id,)]


def test_keep_days_deletes_the_game_and_leaves_its_result(api_with):
    api = api_with(keep_days=2)
    ann, operator = api.sign_up(), Client(api.http, OPERATOR_KEY)
    game = called_off(ann)
    api.services.analyses.keep(game["id"], "00c0ffee", {})
    for status in (200, 404):
        api.wait(DAY_MS / 1000)
        api.hand_over()
        assert ann.get(at(game)).status_code == status
    assert [(item["game_id"], item["log"]) for item in feed(operator, log="true")] == [(game["id"], None)]
    assert (listed(ann), sql(api, "SELECT * FROM analyses")) == ([], [])
    assert ok(operator.post(at(game, "/void")))["voided"]


def test_play_sends_no_sql(api, ann, ben):
    statements = []
    event.listen(
        api.services.history.database._engine,
        "before_cursor_execute",
        lambda *call: statements.append(call[2]),
    )
    game = shared(ann, ben, options=ONE_DEAL)
    ok(ann.move(game, BID, key="k"))
    refused(ann.move(game, BID, key="out of turn"), 409, "not_your_turn")
    assert listed(ann, status="playing") == listed(ben, my_turn="true") == [game["id"]]
    api.play(game, ann, ben)
    ok(ann.post("/v1/matches", {"variant": "spades"}, key="match"))
    assert statements == []
    listed(ann)
    assert statements


def test_a_process_that_has_no_database_yet_knows_the_keys_of_one_that_has(api_with, ann):
    game, other = ann.create(setup={"dealer": 3}), through(api_with(database_url=None), ann)
    first = ok(ann.move(game, BID, key="k"))
    assert ok(other.move(game, BID, key="k")) == first


def test_a_shorter_stay_in_redis_reaches_the_games_that_have_already_ended(api_with, api, ann):
    game = called_off(ann)
    api.hand_over()
    assert api.store.games.load(game["id"], archived=False)
    api_with(archive_after_seconds=0).hand_over()
    assert api.store.games.load(game["id"], archived=False) is None
