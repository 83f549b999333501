"""History on a real `tricklog serve`: with no set-up, after an upgrade, and while the database fails."""

import gzip
import json
import os
import re
import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import redis

from service.store import keys
from tests.service.api.scenes import BID, at
from tests.service.history.endings import called_off, feed
from tests.support.api import OPERATOR_KEY, Client, ok, over_http, refused
from tests.support.postgres import PostgresServer
from tests.support.releases import BEFORE_DATABASE, recorded_part
from tests.support.serving import TRICKLOG, Server, environment, eventually

pytestmark = pytest.mark.slow


AT_ONCE = {"TRICKLOG_OPERATOR_KEY": OPERATOR_KEY, "TRICKLOG_ARCHIVE_AFTER_SECONDS": 0}


def callers(server):
    api = over_http(server.url)
    return api, Client(api.http, OPERATOR_KEY)


def tricklog(folder, *arguments, **env):
    return subprocess.run(
        [*TRICKLOG, *arguments], cwd=folder, env=environment(env), capture_output=True, text=True
    )


def games_in(redis_url):
    with redis.Redis.from_url(redis_url) as client:
        return {key.decode()[-24:] for kind in ("log", "packed") for key in client.keys(keys.pattern(kind))}


@pytest.mark.parametrize("release", BEFORE_DATABASE, ids=lambda release: release.name)
def test_a_released_data_folder_has_its_ended_games_recorded_through_a_kill(release, tmp_path):
    release.unpack_data_folder(tmp_path)
    views = [a for a in release.answers() if a["status"] == 200 and re.fullmatch(r"/v1/games/\w+", a["path"])]
    ended = {a["body"]["id"] for a in views if a["body"]["status"] in ("finished", "abandoned")}
    with Server(tmp_path, env=AT_ONCE) as server:
        os.kill(server.pids("lane turns")[0], signal.SIGKILL)
        api, operator = callers(server)
        eventually(lambda: not ended & games_in(server.redis_url), "the ended games to leave Redis")
        items = feed(operator)
        assert [item["number"] for item in items] == list(range(1, len(items) + 1))
        assert sorted(item["game_id"] for item in items if item["game_id"] in ended) == sorted(ended)
        for answer in release.answers():
            if answer["path"][10:34] in ended and answer["status"] == 200:
                now = ok(release.caller(api, answer["caller"]).get(answer["path"]))
                assert recorded_part(now, answer["body"]) == answer["body"], answer["path"]
        ann = release.caller(api, "Ann")
        ann_id = ok(ann.get("/v1/players/me"))["id"]

        def statistics_agree():
            seats = [seat for item in feed(operator) if not item["practice"] for seat in item["seats"]]
            counted = sum(seat["player_id"] == ann_id and seat["outcome"] != "none" for seat in seats)
            return sum(item["games"] for item in ok(ann.get("/v1/players/me/stats"))["items"]) == counted > 0

        # The folder's running games may still be ending.
        eventually(statistics_agree, "Ann's statistics to agree with the feed")
        assert f"History: {server.data_dir}/redis/history.sqlite" in server.output

        # A command that is given only the socket finds the database too.
        run = tricklog(tmp_path, "export", "all.jsonl.GZ", REDIS_URL=server.redis_url)
        assert (run.returncode, run.stderr) == (0, "")
        lines = map(json.loads, gzip.decompress((tmp_path / "all.jsonl.GZ").read_bytes()).splitlines())
        assert {line["game_id"] for line in lines} >= ended
    assert (server.data_dir / "redis" / "history.sqlite-wal").stat().st_size == 0
    assert "all sound" in tricklog(tmp_path, "check").stdout
    for path in (server.data_dir / "redis").glob("history.sqlite*"):
        path.unlink()
    run = tricklog(tmp_path, "serve", "--port", "0")
    assert (run.returncode, run.stderr.count("\n")) == (1, 1) and "history.sqlite is missing" in run.stderr


def test_play_goes_on_while_postgresql_is_frozen_or_down_and_all_catches_up(tmp_path):
    with (
        PostgresServer() as postgres,
        Server(tmp_path, env=AT_ONCE | {"TRICKLOG_DATABASE_URL": postgres.new_database()}) as server,
    ):
        api, operator = callers(server)
        ann = api.sign_up()
        ids = [called_off(ann)["id"]]
        eventually(lambda: not games_in(server.redis_url), "the game to be archived")
        for fail, recover in ((postgres.freeze, postgres.thaw), (postgres.kill, postgres.start)):
            fail()
            ids.append((ended := called_off(ann))["id"])
            with ThreadPoolExecutor(5) as pool:
                needs = [
                    pool.submit(c.get, p)
                    for c, p in ((operator, "/v1/results"), (ann, f"/v1/games/{ids[0]}"), (ann, "/v1/games"))
                ]
                result, ready = pool.submit(ann.get, at(ended, "/result")), pool.submit(server.readiness)
                game = ann.create(setup={"dealer": 3})
                ok(ann.move(game, BID, key="k"))
                eventually(lambda game=game: ann.view(game)["legal"], "the bots to bid")
                for answer in needs:
                    refused(answer.result(), 503, "unavailable")
            assert (ok(result.result())["number"], ready.result()["database"]) == (None, "down")
            assert ended["id"] in games_in(server.redis_url)
            recover()
            eventually(lambda: ids[-1] not in games_in(server.redis_url), "the game to be archived")
            assert [(item["number"], item["game_id"]) for item in feed(operator)] == list(enumerate(ids, 1))
        assert "Traceback" not in server.output


def test_a_request_that_waits_for_sqlite_holds_up_no_other(tmp_path):
    with Server(tmp_path, workers=0, env=AT_ONCE) as server, ThreadPoolExecutor() as pool:
        api, operator = callers(server)
        ann = api.sign_up()
        ended, game = called_off(ann), ann.create(setup={"dealer": 3})
        with closing(sqlite3.connect(server.data_dir / "redis" / "history.sqlite")) as rival:
            rival.execute("BEGIN IMMEDIATE")
            void, answered = pool.submit(operator.post, at(ended, "/void")), 0
            while not void.done():
                answered += bool(ann.view(game))
        refused(void.result(), 503, "unavailable")
        # A process that was blocked would answer only the few that came before the void.
        assert answered > 20
        assert ok(operator.post(at(ended, "/void")))["voided"]
