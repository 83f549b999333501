"""Redis is lost, and the database is kept."""

import json
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from service.history import ownership
from service.settings import SettingsError
from service.store.errors import Unavailable
from tests.service.api.scenes import BID, at, finished, listed, my_bid, through
from tests.service.history.endings import called_off, feed, on_one_database, sql
from tests.support.api import OPERATOR_KEY, Api, Client, ok, refused
from tests.support.going_back import sqlite_going_back
from tests.support.releases import WITH_DATABASE
from tricklog.commands.open_database import prepare_database

pytestmark = pytest.mark.slow


@pytest.fixture
def api(api_with, database_url):
    return api_with(operator_key=OPERATOR_KEY, database_url=database_url)


@pytest.fixture
def run(tricklog, database_url):
    return lambda redis, *arguments, **more: tricklog(
        redis, *arguments, TRICKLOG_DATABASE_URL=database_url, **more
    )


@pytest.mark.parametrize("with_redis", [True, False], ids=["an empty Redis", "no Redis"])
def test_export_reads_the_database_alone(api, ann, run, other_redis, tmp_path, with_redis):
    game = finished(api, ann)
    api.hand_over()
    said = run(
        other_redis if with_redis else None, "export", tmp_path / "all", "--data-dir", tmp_path / "data"
    )
    assert "Exported 1 result" in said and "no names" in said
    assert json.loads((tmp_path / "all").read_bytes())["result"]["game_id"] == game["id"]
    assert (list(tmp_path.iterdir()), other_redis.client.keys()) == ([tmp_path / "all"], [])
    assert prepare_database(api.settings)


@pytest.mark.parametrize("results_before", [0, 1])
def test_a_backup_is_joined_to_the_newer_database_which_keeps_every_result(
    api, ann, operator, run, redis_server, other_redis, database_url, tmp_path, results_before
):
    games = [called_off(ann) for _ in range(results_before)]
    api.hand_over()
    games += [ends_later := my_bid(ann), running := my_bid(ann)]
    run(redis_server, "backup", tmp_path / "backup.gz")
    ok(ann.delete(at(ends_later)), 204)
    games.append(finished(api, ann))
    called_off(api.sign_up("Ben"))
    api.hand_over()
    ok(operator.post(at(ends_later, "/void")))
    before = feed(operator)

    assert "`tricklog restore` joins a backup" in run(other_redis, "check", status=1)
    assert "Kept 4 later results" in run(other_redis, "restore", tmp_path / "backup.gz")
    with closing(Api(other_redis.url, operator_key=OPERATOR_KEY, database_url=database_url)) as new:
        ann = through(new, ann)
        assert feed(Client(new.http, OPERATOR_KEY)) == before
        assert sorted(listed(ann)) == sorted(game["id"] for game in games)
        assert ann.view(ends_later)["status"] == "abandoned"
        ok(ann.move(running, BID))
        assert "all sound" in run(other_redis, "check")
        run(other_redis, "backup", tmp_path / "backup.gz")

    # Should the old Redis come back, nothing of its own can be recorded over the new one's games.
    with pytest.raises(SettingsError, match=r"joined the database .* to another Redis"):
        prepare_database(api.settings)
    with pytest.raises(Unavailable, match="another Redis"):
        api.hand_over()
    assert ok(api.get("/readyz"))["database"] == "down"
    assert "2 players" in run(redis_server, "backup", tmp_path / "rescue.gz")


def test_a_database_that_a_running_server_uses_is_not_taken_from_it(
    api, ann, operator, run, redis_server, other_redis, tmp_path, monkeypatch
):
    run(redis_server, "backup", tmp_path / "backup.gz")
    monkeypatch.setattr(ownership, "time", SimpleNamespace(sleep=lambda _: api.services.recording.look()))
    assert "in use by a server" in run(other_redis, "restore", tmp_path / "backup.gz", status=1)
    called_off(ann)
    api.hand_over()
    assert (len(feed(operator)), other_redis.client.keys()) == (1, [])


@on_one_database
def test_a_database_that_goes_back_to_before_it_was_joined_stays_the_new_redis(
    api, ann, run, redis_server, other_redis, tmp_path
):
    run(redis_server, "backup", tmp_path / "backup.gz")
    with sqlite_going_back(api.services.history.database.file):
        run(other_redis, "restore", tmp_path / "backup.gz")
    assert prepare_database(replace(api.settings, redis_url=other_redis.url))
    with pytest.raises(SettingsError, match="another Redis"):
        prepare_database(api.settings)


def test_export_makes_no_database_where_there_is_none(tricklog, other_redis, database_url, tmp_path):
    said = tricklog(other_redis, "export", tmp_path / "all", status=1, TRICKLOG_DATABASE_URL=database_url)
    assert "Check TRICKLOG_DATABASE_URL" in said and not list(tmp_path.iterdir())


def test_a_backup_that_names_no_store_is_joined_by_what_the_two_have_in_common(
    run, redis_server, other_redis
):
    for redis in (redis_server, other_redis):
        run(redis, "restore", WITH_DATABASE[0].backup)
    assert "all sound" in run(other_redis, "check")


@pytest.mark.parametrize(
    ("results", "words"), [(0, "another store than this backup"), (1, "differ at result 1")]
)
def test_another_stores_database_is_left_alone(api, ann, operator, run, other_redis, results, words):
    for _ in range(results):
        called_off(ann)
    api.hand_over()
    before = ok(operator.get("/v1/results"))
    assert words in run(other_redis, "restore", WITH_DATABASE[0].backup, status=1)
    assert (ok(operator.get("/v1/results")), other_redis.client.keys()) == (before, [])


def test_a_rematch_that_ended_just_before_a_backup_is_not_written_over_after_a_restore(
    api, ann, run, tricklog, redis_server, other_redis, new_database, tmp_path
):
    game = finished(api, ann)
    rematch = api.play(ok(ann.post(at(game, "/rematch"))), ann)
    api.hand_over()
    run(redis_server, "backup", tmp_path / "backup.gz")
    tricklog(
        other_redis, "restore", tmp_path / "backup.gz", TRICKLOG_DATABASE_URL=(url := new_database("sqlite"))
    )
    with closing(Api(other_redis.url, database_url=url)) as new:
        assert ok(through(new, ann).post(at(game, "/rematch")))["id"] != rematch["id"]
        assert through(new, ann).view(rematch) == rematch


def test_a_running_server_adds_nothing_to_a_redis_that_has_been_emptied(
    api, ann, run, redis_server, tmp_path, monkeypatch
):
    monkeypatch.setattr("service.store.connection.memory.FRESH_SECONDS", 0)
    api.store.memory._shortages.clear()
    game = my_bid(ann)
    run(redis_server, "backup", tmp_path / "backup.gz")
    redis_server.client.flushall()
    for answer in (api.post("/v1/players", {"name": "Ben"}), api.get("/readyz")):
        assert "lost its data" in refused(answer, 503, "unavailable")["detail"]
    run(redis_server, "restore", tmp_path / "backup.gz")
    ok(ann.move(game, BID))
    assert ok(api.get("/readyz"))["database"] == "ok"


@on_one_database
def test_if_the_database_is_lost_instead_a_backup_saves_what_redis_has(
    api, ann, run, tricklog, redis_server, other_redis, new_database, tmp_path
):
    game = my_bid(ann)
    api.services.history.database.file.unlink()
    said = run(redis_server, "backup", tmp_path / "backup.gz", status=1)
    assert "is missing" in said and "The database could not be read" in said
    (saved,) = tmp_path.iterdir()
    assert saved.name == "backup.gz.incomplete"
    tricklog(other_redis, "restore", saved, TRICKLOG_DATABASE_URL=(url := new_database("sqlite")))
    with closing(Api(other_redis.url, database_url=url)) as new:
        ok(through(new, ann).move(game, BID))


@on_one_database
def test_a_result_that_is_not_json_is_named_and_the_rest_is_saved(api, ann, run, redis_server, tmp_path):
    game = called_off(ann)
    api.hand_over()
    sql(api, "UPDATE results SET result = '{'")
    assert f"Game {game['id']}: its row in results" in run(redis_server, "backup", tmp_path / "b", status=1)
