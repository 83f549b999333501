"""Either store can go back in time. A recorded result stands, and a reader of the feed is told."""

import sqlite3
from contextlib import ExitStack, closing

import pytest

from service.features.webhooks.messages import WebhookMessages
from service.history.database import DatabaseDown
from service.store import keys
from service.store.errors import Unavailable
from tests.service.api.scenes import BID, ONE_DEAL, at, finished, listed, my_bid
from tests.service.features.challenges.entrants import begin, call_off, challenge_by, of
from tests.service.history.endings import called_off, feed, on_one_database, sql, totals
from tests.service.store.changes import once_available
from tests.support.api import OPERATOR_KEY, Api, Client, ok, refused
from tests.support.cluster import Cluster
from tests.support.going_back import going_back, sqlite_going_back
from tests.support.postgres import PostgresServer
from tests.support.redis_server import SAFE
from tests.support.serving import eventually

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("noticed_by", ["a start", "a worker", "a reader of the feed"])
def test_a_game_that_an_older_redis_has_as_running_is_over(
    api_with, api, ann, operator, redis_server, noticed_by
):
    game, running = my_bid(ann, visibility="public"), my_bid(ann)
    with going_back(redis_server):
        ok(ann.delete(at(game)), 204)
        api.hand_over()
        ended, before = ann.view(game), ok(operator.get("/v1/results", log="true"))
    {"a start": api_with, "a worker": api.services.recording.look}.get(noticed_by, lambda: feed(operator))()
    assert ann.view(game) == ended
    refused(ann.move(game, BID), 409, "game_over")
    assert (listed(ann, status="playing"), listed(ann, status="abandoned")) == ([running["id"]], [game["id"]])
    assert listed(ann, "/v1/lobby", status="playing") == []
    assert ok(operator.get("/v1/results", log="true")) == before
    ok(ann.move(running, BID))


@pytest.mark.parametrize("redis_knows_of_it", [False, True])
def test_a_second_end_changes_neither_the_result_nor_its_log(
    api, ann, operator, redis_server, redis_knows_of_it
):
    game = ann.create(options=ONE_DEAL)
    with going_back(redis_server):
        ok(ann.delete(at(game)), 204)
        api.hand_over()
        first, position = feed(operator, log="true"), redis_server.client.hgetall(keys.feed_position(0))
    if redis_knows_of_it:
        redis_server.client.hset(keys.feed_position(0), mapping=position)
    version = api.play(game, ann)["version"]
    assert ok(ann.get(at(game, "/result")))["status"] == "abandoned"
    assert api.services.of(WebhookMessages)._result(game["id"], version) is None
    assert api.hand_over() == []
    assert feed(operator, log="true") == first
    assert (ann.view(game)["status"], totals(api, ann)) == ("abandoned", {"games": 1, "forfeited": 1})


def test_a_board_is_not_played_again(api, ann, redis_server):
    challenge = challenge_by(ann)
    first = begin(ann, challenge)
    with going_back(redis_server):
        call_off(ann, challenge)
        api.hand_over()
    api.services.recording.look()
    assert ann.view(first)["status"] == "abandoned"
    assert begin(ann, challenge)["id"] != first["id"]


def test_a_rematch_that_only_the_database_has_is_not_made_again(api, ann, operator, redis_server):
    game = finished(api, ann)
    with going_back(redis_server):
        rematch = api.play(ok(ann.post(at(game, "/rematch"))), ann)
        api.hand_over()
    assert ok(ann.post(at(game, "/rematch")))["id"] != rematch["id"]
    assert ann.view(rematch) == rematch


def test_an_undo_that_only_the_database_has_is_not_made_again(api, ann, redis_server):
    game = my_bid(ann, aids=True)
    ok(ann.move(game, BID))
    with going_back(redis_server):
        undone = ok(ann.post(at(game, "/undo")), 201)
        ok(ann.delete(at(undone)), 204)
        api.hand_over()
    assert ann.post(at(game, "/undo")).json()["status"] == "abandoned"


def test_a_rematch_of_a_game_that_is_still_in_redis_needs_no_database(api, ann, monkeypatch):
    def fail(_):
        raise DatabaseDown("down")

    game = finished(api, ann)
    monkeypatch.setattr(api.services.history.archive, "packed_log", fail)
    assert ok(ann.post(at(game, "/rematch")))["status"] == "playing"


@on_one_database
@pytest.mark.parametrize("noticed_by", ["the recorder", "a reader"])
def test_a_database_that_went_back_gets_a_new_epoch_and_its_results_and_voids_again(
    api_with, api, ann, operator, noticed_by
):
    games = [called_off(ann)]
    api.hand_over()
    with sqlite_going_back(api.services.history.database.file):
        games += [called_off(ann) for _ in range(3)]
        api.wait(3600)  # However late they are recorded, they stay in Redis for a while.
        api.hand_over()
        api.services.recording.start()
        api.hand_over()
        for game in games[:2]:
            ok(operator.post(at(game, "/void")))
        epoch = ok(operator.get("/v1/results"))["epoch"]
    games += [called_off(ann) for _ in range(6)]
    if noticed_by == "the recorder":
        api.services.recording.hand_over([game["id"] for game in games[4:]])
    refused(operator.get("/v1/results", after=6, epoch=epoch), 409, "history_changed")
    new_epoch = ok(operator.get("/v1/results"))["epoch"]
    api_with().hand_over()
    api.hand_over()
    found = sorted((item["game_id"], item["voided"]) for item in feed(operator, epoch=new_epoch))
    assert found == sorted(
        [(game["id"], False) for game in games] + [(game["id"], True) for game in games[:2]]
    )
    assert totals(api, ann)["games"] == 8


@on_one_database
def test_no_number_is_used_again_if_the_database_goes_back_while_a_batch_is_made_ready(api, ann, monkeypatch):
    with ExitStack() as later:
        later.enter_context(sqlite_going_back(api.services.history.database.file))
        called_off(ann)
        api.hand_over()
        called_off(ann)
        monkeypatch.setattr(api.store.handover, "lasting", lambda games: later.close() or games)
        with pytest.raises(Unavailable, match="gone back"):
            api.hand_over()
    assert api.services.history.head().number == 0


@on_one_database
def test_processes_that_notice_together_change_the_epoch_once(api_with, api, ann, monkeypatch):
    other = api_with()
    with sqlite_going_back(api.services.history.database.file):
        called_off(ann)
        api.hand_over()
    with monkeypatch.context() as patch:
        patch.setattr(api.store.feed_positions, "advance", lambda *_: None)
        first = api.services.feed.head()
    assert other.services.feed.head() == api.services.feed.head() == first


@on_one_database
def test_a_standby_that_lags_is_promoted_behind_a_url_with_both_hosts(api_with):
    with PostgresServer() as primary:
        name = primary.new_database().partition("?")[0].rpartition("/")[2]
        api_with(database_url=f"postgresql://tricklog@/{name}?host={primary.folder}")
        with primary.standby() as standby:
            hosts = ",".join(
                str(server.folder).replace("/", "%2F") + ":5432" for server in (standby, primary)
            )
            api = api_with(database_url=f"postgresql://tricklog@{hosts}/{name}")
            ann, operator = api.sign_up(), Client(api.http, OPERATOR_KEY)
            ids = [called_off(ann)["id"] for _ in range(3)]
            api.hand_over()
            page = ok(operator.get("/v1/results"))
            primary.kill()
            standby.promote()
            eventually(lambda: operator.get("/v1/results").is_success)
            refused(operator.get("/v1/results", after=3), 409, "history_changed")
            ids += [called_off(ann)["id"] for _ in range(3)]
            api.hand_over()
            refused(operator.get("/v1/results", after=3, epoch=page["epoch"]), 409, "history_changed")
            assert sorted(item["game_id"] for item in feed(operator)) == sorted(ids)


def test_a_game_that_a_process_with_no_database_ends_is_not_lost(api_with, database_url):
    earlier = api_with(database_url=None, keep_days=1)
    ann = earlier.sign_up()
    game = ann.create(options=ONE_DEAL)
    api = api_with()
    api.hand_over()
    earlier.play(game, ann)
    for process in (earlier, api):
        process.wait(2 * 86_400)
    earlier.work(game)  # It would delete the game, if it took the store to have no database.
    api.hand_over()
    assert sql(api, "SELECT game_id FROM results") == [(game["id"],)]


@on_one_database
@pytest.mark.parametrize("mended_by", ["recording", "asking again"])
def test_a_board_that_is_begun_while_the_database_is_locked_counts_its_player(
    api_with, monkeypatch, mended_by
):
    monkeypatch.setattr("service.history.sqlite.LOCK_SECONDS", 0.1)
    api = api_with()
    challenge, ben = challenge_by(api.sign_up()), api.sign_up("Ben")
    with closing(sqlite3.connect(api.services.history.database.file)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        game = begin(ben, challenge)
    if mended_by == "recording":
        ok(ben.delete(at(game)), 204)
        api.hand_over()
    else:
        assert begin(ben, challenge)["id"] == game["id"]
    assert ok(ben.get(of(challenge)))["players"] == 1
    assert challenge["id"] in listed(ben, "/v1/challenges")


@on_one_database
def test_on_a_cluster_each_primary_is_compared_and_one_that_is_down_holds_up_no_other(database_url):
    with (
        Cluster(*SAFE, node_timeout_ms=300_000) as cluster,
        closing(Api(cluster.url, queue_url=cluster.queue_url, database_url=database_url)) as api,
    ):
        ann, node = api.sign_up(), cluster.nodes[1]
        game = eventually(lambda: cluster.holder(keys.log((game := my_bid(ann))["id"])) is node and game)
        with going_back(node):
            ok(ann.delete(at(game)), 204)
            api.hand_over()
        cluster.nodes[2].client.delete(*cluster.nodes[2].client.keys("*:feed"))
        node.kill()
        assert once_available(api.services.feed.head).number == 1
        node.start()
        assert not once_available(lambda: api.store.games.load(game["id"])).game.ended
        once_available(api.services.recording.look)
        assert ann.view(game)["status"] == "abandoned"
