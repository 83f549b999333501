import os
import signal
import stat
from contextlib import closing

import pytest

from domain.timing.schedule import DAY_MS
from service.admin.backup.reader import open_backup
from service.admin.backup.records import GameRecord
from service.admin.backup.save import save
from service.features import FEATURES
from service.store import keys
from service.store.admin.bulk import Bulk
from service.store.errors import Unavailable
from service.store.games import repository
from tests.service.api.scenes import move_on
from tests.support.api import Api, ok
from tests.support.redis_server import RedisServer


def saved_games(path):
    with open_backup(path, FEATURES) as backup:
        return {record.id for record in backup.records("") if isinstance(record, GameRecord)}


def once_at(wanted, action):
    """Progress that does something as a stage begins."""
    actions = [action]
    return lambda stage, *_: stage == wanted and actions and actions.pop()()


def test_only_its_owner_can_read_a_backup_whatever_was_there_before(world, redis_server, tricklog, tmp_path):
    path = tmp_path / "backup.gz"
    path.write_text("older")
    path.chmod(0o666)
    earlier = os.umask(0)
    try:
        output = tricklog(redis_server, "backup", path, "--replace")
    finally:
        os.umask(earlier)
    assert output == f"Saved {len(world.games)} games and 2 players to {path}.\n"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [path]


def test_a_backup_changes_nothing_in_the_store_but_to_name_it(world, redis_server, tricklog, tmp_path):
    before = redis_server.dump()
    tricklog(redis_server, "backup", tmp_path / "backup.gz")
    assert redis_server.dump() == before | {
        keys.store_id().encode(): redis_server.client.dump(keys.store_id())
    }


def test_a_game_that_moves_on_between_pages_is_saved_up_to_the_end_of_a_move(
    api, world, other_redis, tricklog, tmp_path, monkeypatch
):
    ann, game, carry = world.player(api), world.game("running spades"), api.store.client.carry
    version, busy = ann.view(game)["version"], []

    def move_after_each_page(key, commands, along):
        replies = carry(key, commands, along)
        if commands[0][:2] == ("XRANGE", keys.log(game["id"])) and not busy:
            busy.append(True)
            if ann.view(game)["legal"]:
                move_on(ann, game)
            api.work(game)
            busy.clear()
        return replies

    monkeypatch.setattr(repository, "_PAGE", 7)
    monkeypatch.setattr(api.store.client, "carry", move_after_each_page)
    save(api.services, tmp_path / "backup.gz", pytest.fail)
    tricklog(other_redis, "restore", tmp_path / "backup.gz")
    assert other_redis.client.xlen(keys.log(game["id"])) > version
    assert "all sound" in tricklog(other_redis, "check")


@pytest.mark.parametrize("stage", ["Looking", "Games"])
def test_a_game_that_is_packed_meanwhile_is_saved(api, world, redis_server, tmp_path, stage):
    def pack():
        api.wait(DAY_MS / 1000)
        api.work(world.game("just ended"))

    save(api.services, tmp_path / "backup.gz", pytest.fail, once_at(stage, pack))
    assert redis_server.client.exists(keys.packed_log(world.games["just ended"]))
    assert saved_games(tmp_path / "backup.gz") == set(world.games.values())


def test_a_move_that_came_too_late_for_the_backup_is_not_answered_as_done_after_a_restore(
    api, world, other_api, other_redis, tricklog, tmp_path
):
    ann, game = world.player(api), world.game("running hearts")
    move = {"type": "play", "card": ann.view(game)["legal"]["cards"][0]}
    late = once_at("Players", lambda: ok(ann.move(game, move, key="late")))
    save(api.services, tmp_path / "backup.gz", pytest.fail, late)
    tricklog(other_redis, "restore", tmp_path / "backup.gz")

    again = world.player(other_api).move(game, move, key="late")
    assert move["card"] not in ok(again)["hand"]
    assert "Idempotent-Replayed" not in again.headers


def test_a_backup_that_fails_leaves_the_earlier_one_and_nothing_else(api, backup):
    def fail():
        raise Unavailable("The store is not answering.")

    before = backup.read_bytes()
    with pytest.raises(Unavailable):
        save(api.services, backup, pytest.fail, once_at("Players", fail))
    assert (list(backup.parent.iterdir()), backup.read_bytes()) == ([backup], before)


def test_a_backup_that_is_told_to_stop_leaves_no_half_written_file(
    world, redis_server, tricklog, tmp_path, monkeypatch
):
    monkeypatch.setattr(Bulk, "player", lambda *_: signal.raise_signal(signal.SIGTERM))
    assert "Aborted" in tricklog(redis_server, "backup", tmp_path / "backup.gz", status=1)
    assert list(tmp_path.iterdir()) == []


def test_a_store_that_restarts_during_the_search_for_games_fails_the_backup(other_api, other_redis, tmp_path):
    def restart():
        other_redis.kill()
        other_redis.start()

    with pytest.raises(Unavailable, match="restarted"):
        save(other_api.services, tmp_path / "backup.gz", pytest.fail, once_at("Looking", restart))


def test_with_a_damaged_game_the_rest_is_saved_beside_the_last_good_backup(
    world, redis_server, tricklog, backup
):
    before, damaged = backup.read_bytes(), world.games["running hearts"]
    redis_server.client.xdel(keys.log(damaged), "3-0")
    assert f"Game {damaged}: event 3 is missing." in tricklog(redis_server, "backup", backup, status=1)
    assert backup.read_bytes() == before
    assert saved_games(backup.with_name("backup.gz.incomplete")) == set(world.games.values()) - {damaged}


def test_an_empty_store_does_not_replace_a_backup(other_redis, tricklog, backup):
    before = backup.read_bytes()
    assert "has lost its data" in tricklog(other_redis, "backup", backup, status=1)
    assert backup.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing/backup.gz", "No such file"), (".", "not an ordinary file"), ("-", "standard")],
)
def test_a_place_that_cannot_take_a_backup_is_refused_in_one_line(
    redis_server, tricklog, tmp_path, monkeypatch, name, cause
):
    monkeypatch.chdir(tmp_path)
    (line,) = tricklog(redis_server, "backup", name, status=1).splitlines()
    assert cause in line


@pytest.mark.parametrize("command", [("backup", "backup.gz"), ("check",)])
def test_a_mistyped_data_folder_is_not_taken_for_an_empty_store(tricklog, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    assert "There is no data in" in tricklog(None, *command, "--data-dir", "typo", status=1)
    assert list(tmp_path.iterdir()) == []


def test_a_backup_can_be_taken_by_a_user_who_may_only_read(tricklog, tmp_path):
    with RedisServer() as server, closing(Api(server.url)) as api:
        api.sign_up().create()
        server.client.execute_command("ACL", "SETUSER", "default", "-@write", "resetchannels")
        assert "Saved 1 game and 1 player" in tricklog(server, "backup", tmp_path / "backup.gz")
