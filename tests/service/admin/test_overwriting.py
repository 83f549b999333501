"""`backup` and `export` destroy no file unless they are told to, and never the store."""

import gzip
from pathlib import Path

import pytest

from tests.service.api.scenes import BID, at, my_bid
from tests.service.features.challenges.entrants import challenge_by
from tests.service.history.endings import called_off, sql
from tests.support.api import OPERATOR_KEY, ok
from tests.support.going_back import going_back
from tests.support.releases import RELEASES


@pytest.fixture
def url(new_database):
    return new_database("sqlite")


@pytest.fixture
def api(api_with, url):
    return api_with(operator_key=OPERATOR_KEY, database_url=url)


@pytest.fixture
def run(api, tricklog, redis_server, url):
    return lambda *arguments, **more: tricklog(redis_server, *arguments, TRICKLOG_DATABASE_URL=url, **more)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "nightly.gz"


def assert_is_kept(run, file, words, command="backup"):
    before = file.read_bytes()
    said = run(command, file, status=1)
    assert words in said and "--replace" in said
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], before)
    run(command, file, "--replace")
    assert file.read_bytes() != before


@pytest.mark.parametrize(
    ("command", "words"), [("backup", "not a tricklog backup"), ("export", "already exists")]
)
def test_a_file_that_holds_anything_needs_replace(run, file, command, words):
    file.touch()
    run(command, file)
    file.write_text("My notes.")
    assert_is_kept(run, file, words, command)


@pytest.mark.parametrize("command", ["backup", "export"])
def test_the_stores_own_files_are_never_written_over(api, run, redis_server, tmp_path, command):
    database = api.services.history.database.file
    (link := tmp_path / "link").symlink_to(database)
    (folder := tmp_path / "data" / "redis" / "appendonlydir").mkdir(parents=True)
    (folder.parent / "redis.lock").touch()
    own = (database, link, Path(f"{database}-wal"), redis_server.folder / "dump.rdb", folder / "manifest")
    for path in own:
        assert "never written over" in run(command, path, "--replace", status=1)
    assert "all sound" in run("check")


def test_a_nightly_backup_goes_on_through_play_deletions_and_a_restore(
    api, ann, ben, run, file, tricklog, other_redis, new_database
):
    games = [my_bid(ann), my_bid(ann)]
    challenge_by(ann)
    run("backup", file)
    ok(ann.move(games[0], BID))
    ok(ann.delete(at(games[1])), 204)
    ok(ben.delete("/v1/players/me"), 204)
    api.hand_over()
    api.wait(601)
    api.hand_over()
    assert "2 games and 1 player" in run("backup", file)
    url = new_database("sqlite")
    for command in ("restore", "backup"):
        tricklog(other_redis, command, file, TRICKLOG_DATABASE_URL=url)
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.redis_alone
def test_with_no_database_a_game_that_expired_is_not_taken_for_lost(api_with, tricklog, redis_server, file):
    api = api_with(keep_days=1)
    game = called_off(api.sign_up())
    tricklog(redis_server, "backup", file)
    api.wait(2 * 86_400)
    api.work(game)
    assert "0 games" in tricklog(redis_server, "backup", file)


@pytest.mark.parametrize("lost", ["a move", "a game", "a player"])
def test_a_backup_is_kept_once_redis_has_gone_back(api, ann, run, file, redis_server, lost):
    game = my_bid(ann)
    run("backup", file)
    with going_back(redis_server):
        {"a move": lambda: ann.move(game, BID), "a game": ann.create, "a player": api.sign_up}[lost]()
        run("backup", file)
    ok(ann.move(game, BID))  # The store has grown again since.
    api.sign_up()
    if lost != "a player":
        ok(api.sign_up().delete("/v1/players/me"), 204)
    assert_is_kept(run, file, "which the store has lost since")


@pytest.mark.parametrize("table", ["results", "challenges"])
def test_a_backup_is_kept_once_the_database_has_lost_something(api, ann, run, file, table):
    called_off(ann)
    challenge_by(ann)
    api.hand_over()
    run("backup", file)
    sql(api, f"DELETE FROM {table}")
    assert_is_kept(run, file, f"holds the {table[:-1]}")


def test_a_backup_is_kept_from_a_store_that_began_again(
    api, ann, run, file, tricklog, other_redis, new_database
):
    run("backup", file)
    url = new_database("sqlite")
    assert_is_kept(
        lambda *arguments, **more: tricklog(other_redis, *arguments, TRICKLOG_DATABASE_URL=url, **more),
        file,
        "another store, or this one has lost its data",
    )


def test_a_backup_that_names_no_store_is_moved_aside(ann, run, file):
    old = RELEASES[-1].backup.read_bytes()
    for night in (1, 2):
        file.write_bytes(old)
        assert "Moved the earlier backup" in run("backup", file)
        assert [path.read_bytes() for path in file.parent.glob("nightly-2025*.gz")] == [old] * night
    assert "Moved" not in run("backup", file)
    assert ann.id.encode() in gzip.decompress(file.read_bytes())


def test_a_redis_that_takes_no_write_can_replace_its_backup(ann, run, file, redis_server):
    run("backup", file)
    redis_server.client.config_set("min-replicas-to-write", 1)
    try:
        assert "Moved" not in run("backup", file)
    finally:
        redis_server.client.config_set("min-replicas-to-write", 0)
