"""Backup, restore, check and export, with a database."""

import gzip
import json
import time

import pytest

from domain.logs import audit, read_log
from service.admin.backup import history as backup_history
from service.admin.backup.save import save
from tests.service.admin.world import SETTINGS, Clock, populate
from tests.service.api.scenes import (
    BID,
    ONE_DEAL,
    at,
    finished,
    listed,
    through,
)
from tests.service.history.endings import called_off, feed, sql, totals, win
from tests.support.api import OPERATOR_KEY, Api, Client, ok, refused
from tests.support.releases import BEFORE_DATABASE

pytestmark = pytest.mark.slow


@pytest.fixture
def api(api_with, database_url):
    return api_with(**SETTINGS, database_url=database_url)


@pytest.fixture
def run(tricklog, redis_server, database_url):
    return lambda *arguments, **more: tricklog(
        redis_server, *arguments, TRICKLOG_DATABASE_URL=database_url, **more
    )


@pytest.fixture
def restore_into(tricklog, other_redis, request):
    """Gives what the command said, and the API of the new store."""

    def restore(path, url):
        said = tricklog(other_redis, "restore", path, TRICKLOG_DATABASE_URL=url)
        request.addfinalizer((api := Api(other_redis.url, **SETTINGS, database_url=url)).close)
        return said, api

    return restore


def archived(api, ann, **more):
    game = finished(api, ann, **more)
    api.hand_over()
    api.wait(601)
    api.hand_over()
    return game


def test_a_backup_moves_both_stores_to_the_other_kind_of_database(
    api, run, restore_into, new_database, database_url, tmp_path
):
    world = populate(api, Clock(int(time.time() * 1000) - 49 * 3_600_000, api))
    ann, operator = world.player(api), Client(api.http, OPERATOR_KEY)
    games = {name: ann.create(options=ONE_DEAL, setup={"dealer": 3}) for name in ("running", "archived")}
    moves = {name: ok(ann.move(game, BID, key="k")) for name, game in games.items()}
    api.play(games["archived"], ann)
    api.hand_over()
    ok(operator.post(at(world.game("ended spades"), "/void")))
    api.services.analyses.keep(
        games["archived"]["id"], api.store.games.load(games["archived"]["id"]).commit, {"kept": True}
    )
    before, count = ok(operator.get("/v1/results", log="true")), len(world.games) + 2
    assert f"Saved {count} games" in run("backup", tmp_path / "backup.gz")

    url = new_database("postgresql" if database_url.startswith("sqlite") else "sqlite")
    said, other = restore_into(tmp_path / "backup.gz", url)
    assert f"Restored {count} games" in said
    assert world.answers(other) == world.answers(api)
    operator = Client(other.http, OPERATOR_KEY)
    assert feed(operator, log="true") == before["items"]
    refused(operator.get("/v1/results", epoch=before["epoch"]), 409, "history_changed")
    assert {name: ok(through(other, ann).move(game, BID, key="k")) for name, game in games.items()} == moves
    assert other.services.analyses.of(other.store.games.load(games["archived"]["id"])) == {"kept": True}
    assert sorted(sql(other, "SELECT * FROM player_totals")) == sorted(
        sql(api, "SELECT * FROM player_totals")
    )
    called_off(through(other, ann))
    other.hand_over()
    assert feed(operator)[-1]["number"] == len(before["items"]) + 1


def test_a_restore_gives_the_same_ratings_and_leaves_the_same_players_off_the_leaderboard(
    api, ann, run, restore_into, new_database, database_url, tmp_path
):
    operator, (banned, deleted, leader) = Client(api.http, OPERATOR_KEY), (api.sign_up() for _ in range(3))
    for player in (banned, deleted, leader, api.sign_up(bot=True)):
        win(api, player, 12)
    ok(operator.post(f"/v1/games/{win(api, ann, 11)[3]}/void"))
    ok(operator.patch(f"/v1/players/{banned.id}", {"banned_until": "2999-01-01T00:00:00Z"}))
    ok(deleted.delete("/v1/players/me"), 204)
    run("backup", tmp_path / "backup.gz")
    url = new_database("postgresql" if database_url.startswith("sqlite") else "sqlite")
    _, other = restore_into(tmp_path / "backup.gz", url)
    assert sql(other, "SELECT sum(players) FROM leaderboard_counts GROUP BY bot ORDER BY bot") == [(2,), (1,)]
    boards = "leaderboards/spades", "leaderboards/spades?bots=true", "leaderboards/spades?period=month"
    for path in (*boards, "players/me/stats", "players/me/ratings?variant=spades"):
        assert ok(through(other, ann).get(f"/v1/{path}")) == ok(ann.get(f"/v1/{path}"))
    assert feed(Client(other.http, OPERATOR_KEY)) == feed(operator)


def test_a_game_that_ends_and_is_archived_during_a_backup_is_restored_as_ended(
    api, ann, restore_into, new_database, tmp_path
):
    game = ann.create()

    def end_it(stage, done, total):
        if (stage, done) == ("Games", 1):
            ok(ann.delete(at(game)), 204)
            api.hand_over()
            api.wait(601)
            api.hand_over()

    assert save(api.services, tmp_path / "backup.gz", pytest.fail, end_it).games == 1
    said, other = restore_into(tmp_path / "backup.gz", new_database("sqlite"))
    assert "Restored 1 game " in said and through(other, ann).view(game)["status"] == "abandoned"


def test_a_restore_that_is_cut_short_goes_on_and_one_with_no_database_is_refused(
    api, ann, run, tricklog, other_redis, restore_into, new_database, tmp_path, monkeypatch
):
    ids, url = [archived(api, ann)["id"] for _ in range(2)], new_database("sqlite")
    run("backup", tmp_path / "backup.gz")
    assert "needs a database" in tricklog(other_redis, "restore", tmp_path / "backup.gz", status=1)
    assert other_redis.client.keys() == []
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(backup_history, "_BATCH", 1)
        patch.setattr(backup_history.archive, "listing_rows", lambda *_: 1 / 0)
        restore_into(tmp_path / "backup.gz", url)
    _, other = restore_into(tmp_path / "backup.gz", url)
    assert (listed(through(other, ann)), totals(other, ann)["games"]) == (ids[::-1], 2)


def contracts(made, bags):
    return {"contracts_bid": made, "contracts_made": made, "nils_bid": 0, "nils_made": 0, "bags": bags}


def penalties(points, queens):
    return {"penalty_points": points, "queens_taken": queens, "moons": 0}


# Games, wins, forfeits, deals and counts, added up from the logs that the release itself served.
RELEASED_STATISTICS = {
    "6b6d6e2": {
        "Ann": {
            "spades": (2, 1, 0, 3, contracts(3, bags=7)),
            "black_maria": (1, 0, 0, 1, penalties(43, queens=1)),
            "dirty_lady": (1, 0, 0, 1, penalties(35, queens=1)),
            "hearts": (3, 0, 1, 2, penalties(47, queens=2)),
        },
        "Ben": {"spades": (1, 0, 1, 2, contracts(2, bags=4))},  # He left, so he does not share the win.
        "Zoë": {},  # Her one ended game was for practice.
    }
}


@pytest.mark.parametrize("release", BEFORE_DATABASE, ids=lambda release: release.name)
def test_a_released_backup_restores_and_its_ended_games_are_then_recorded(
    release, restore_into, database_url, tricklog, other_redis, tmp_path
):
    _, api = restore_into(release.backup, database_url)
    assert "not in the feed yet" in tricklog(
        other_redis, "export", tmp_path / "early", TRICKLOG_DATABASE_URL=database_url
    )
    api.hand_over()
    ended = {id_ for id_ in release.games.values() if api.store.games.load(id_).game.ended}
    assert ended and {item["game_id"] for item in feed(Client(api.http, OPERATOR_KEY))} == ended
    api.wait(601)
    api.hand_over()
    assert not any(api.store.games.load(id_, archived=False) for id_ in ended)
    for name, expected in RELEASED_STATISTICS[release.name].items():
        items = ok(release.caller(api, name).get("/v1/players/me/stats"))["items"]
        figures = {
            item["variant"]: (*(item[n] for n in ("games", "won", "forfeited", "deals")), item["counts"])
            for item in items
        }
        assert figures == expected, name


@pytest.mark.parametrize(
    ("harm", "report"),
    [
        ("UPDATE player_totals SET games = 7", "replaced player_totals, which differed"),
        ("DELETE FROM result_seats WHERE seat = 1", "replaced result_seats, which differed"),
        ("UPDATE projections SET position = 9 WHERE name = 'result_seats'", "replaced result_seats"),
        ("DELETE FROM player_games", "Rebuilt listings: 1"),
    ],
)
def test_check_rebuilds_what_is_derived_and_says_so(api, ann, run, harm, report):
    archived(api, ann)
    tables = ("player_totals", "result_seats", "projections", "player_games")
    right = [set(sql(api, f"SELECT * FROM {table}")) for table in tables]
    sound = (
        "Checked 1 game and 1 player: all sound.\nWorked out the projections from 1 result: no difference.\n"
    )
    assert run("check") == sound
    sql(api, harm)
    assert report in run("check")
    assert [set(sql(api, f"SELECT * FROM {table}")) for table in tables] == right
    assert run("check") == sound


@pytest.mark.parametrize(
    ("harm", "report"),
    [
        ("UPDATE games SET log = substr(log, 1, 100)", "cannot be read"),
        ("DELETE FROM results", "no gap"),
        ("UPDATE results SET result = '{}'", "A result is damaged"),
    ],
)
def test_check_names_what_it_cannot_rebuild(api, ann, run, harm, report):
    archived(api, ann)
    sql(api, harm)
    assert report in run("check", status=1)


def test_an_export_has_each_log_with_its_result_and_goes_on_from_a_number(api, ann, run, tmp_path):
    games, operator = [archived(api, ann) for _ in range(3)], Client(api.http, OPERATOR_KEY)
    sql(api, f"DELETE FROM games WHERE game_id = '{games[0]['id']}'")
    said = run("export", tmp_path / "all.jsonl")
    assert "Exported 2 results" in said and "Left out 1 result " in said and "--after 3" in said
    lines = (tmp_path / "all.jsonl").read_bytes().splitlines()
    logs = [ok(ann.get(at(game, "/log"))) for game in games[1:]]
    assert list(map(json.loads, lines)) == [
        log | {"result": r} for log, r in zip(logs, feed(operator)[1:], strict=True)
    ]
    assert audit(read_log(lines[0])).valid
    run("export", tmp_path / "last.gz", "--after", 2)
    assert gzip.decompress((tmp_path / "last.gz").read_bytes()).splitlines() == lines[1:]
    assert "ends at 3" in run("export", tmp_path / "next.gz", "--after", 4, status=1)
    assert "epoch" in run("export", tmp_path / "next.gz", "--epoch", "an-old-one", status=1)
    assert gzip.decompress((tmp_path / "last.gz").read_bytes()).splitlines() == lines[1:]
    assert "Warning" not in run("export", tmp_path / "next.gz", *said.split(" use ")[1].rstrip(".\n").split())
    assert "Cannot write" in run("export", tmp_path / "no" / "folder", status=1)


def test_an_export_with_no_database_says_so_and_writes_nothing(tricklog, redis_server, tmp_path):
    assert "needs a database" in tricklog(redis_server, "export", tmp_path / "all.jsonl", status=1)
    assert list(tmp_path.iterdir()) == []
