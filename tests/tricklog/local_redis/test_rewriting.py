"""What was deleted or replaced leaves the data folder within a day, and at a clean stop."""

import os
import signal
import threading
import time
from contextlib import contextmanager, suppress

import pytest
import redis

from tests.support.api import OPERATOR_KEY, Client, ok, over_http
from tests.support.serving import Server, eventually
from tricklog.local_redis import rewriting
from tricklog.local_redis.data_folder import DataFolder
from tricklog.local_redis.locks import is_locked
from tricklog.local_redis.server import private_redis

HOUR = 3600


def found(folder, *words):
    """Those that some file holds. Each test also looks for a word that is kept, to show that it could."""
    while True:
        with suppress(FileNotFoundError):  # A rewrite has just ended.
            held = b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())
            return [word for word in words if word.encode() in held]


def age(folder, hours):
    (base,) = folder.rglob("*.base.rdb")
    os.utime(base, (time.time() - hours * HOUR,) * 2)


@contextmanager
def running(folder):
    with private_redis(folder) as (_, env), redis.Redis.from_url(env["REDIS_URL"]) as client:
        yield client


def replace_a_name(client):
    """A snapshot compresses no value that is this short."""
    client.set("name", "Former")
    client.set("name", "Latter")


@pytest.mark.slow
def test_a_clean_stop_leaves_nothing_of_a_deleted_player_or_of_an_old_name(tmp_path):
    gone = ("Deleted-name", "deleted-metadata", "Former-name", "former-metadata")
    kept = ("Latter-name", "latter-metadata")
    with Server(tmp_path, workers=0, env={"TRICKLOG_OPERATOR_KEY": OPERATOR_KEY}) as server:
        redis.Redis.from_url(server.redis_url).config_set("rdbcompression", "no")
        operator = Client(over_http(server.url).http, OPERATOR_KEY)
        ann, ben = operator.sign_up(gone[0]), operator.sign_up(gone[2])
        for player, metadata in ((ann, gone[1]), (ben, gone[3]), (ben, kept[1])):
            ok(operator.patch(f"/v1/players/{player.id}", {"metadata": {"a": metadata}}))
        ben.join(ann.create(seats="me open bot bot"))
        ok(ben.patch("/v1/players/me", {"name": kept[0]}))
        ok(ann.delete("/v1/players/me"), 204)
        assert found(server.data_dir, *gone) == list(gone)
    assert found(server.data_dir, *gone, *kept) == list(kept)


def test_the_last_command_to_leave_rewrites_and_one_that_wrote_nothing_does_not(tmp_path):
    first = running(tmp_path)
    replace_a_name(first.__enter__())
    with running(tmp_path):
        first.__exit__(None, None, None)
        assert found(tmp_path, "Former", "Latter") == ["Former", "Latter"]
    assert found(tmp_path, "Former", "Latter") == ["Latter"]

    files = set(tmp_path.rglob("appendonly.*"))
    with running(tmp_path) as client:
        assert client.get("name") == b"Latter"
    assert set(tmp_path.rglob("appendonly.*")) == files


def test_a_rewrite_that_began_before_the_change_is_not_taken_for_the_last(tmp_path):
    with running(tmp_path) as client:
        client.config_set("rdb-key-save-delay", 200_000)
        client.set("name", "Former")
        client.bgrewriteaof()
        client.set("name", "Latter")
    assert found(tmp_path, "Former", "Latter") == ["Latter"]


@pytest.mark.parametrize("hours", [23.1, -48], ids=["a day is nearly over", "the clock was set back"])
def test_a_running_redis_is_rewritten_daily(tmp_path, monkeypatch, hours):
    monkeypatch.setattr(rewriting, "LOOK_SECONDS", 0)
    with running(tmp_path) as client:
        replace_a_name(client)
        age(tmp_path, hours)
        eventually(lambda: found(tmp_path, "Former", "Latter") == ["Latter"])


def test_the_day_is_counted_across_kills_and_what_a_killed_rewrite_left_is_removed(tmp_path):
    with running(tmp_path) as client:
        replace_a_name(client)
        client.config_set("rdb-key-save-delay", 60_000_000)
        client.bgrewriteaof()
        (left,) = eventually(lambda: list(tmp_path.glob("redis/temp-*")))
        age(tmp_path, 23.1)
        os.killpg(client.info()["process_id"], signal.SIGKILL)
        eventually(lambda: not left.exists())
        # The command that starts next looks at once.
        with running(tmp_path):
            eventually(lambda: found(tmp_path, "Former", "Latter") == ["Latter"])


@pytest.mark.parametrize("ended_by", ["its time limit", "a signal"])
def test_a_stop_gives_up_on_a_long_rewrite_and_loses_nothing(tmp_path, monkeypatch, caplog, ended_by):
    def interrupt():
        eventually(lambda: list(tmp_path.glob("redis/temp-*")))
        os.kill(os.getpid(), signal.SIGINT)

    monkeypatch.setattr(rewriting, "STOP_SECONDS", 3600 if ended_by == "a signal" else 0.2)
    with running(tmp_path) as client:
        replace_a_name(client)
        client.config_set("rdb-key-save-delay", 600_000_000)
        if ended_by == "a signal":
            threading.Thread(target=interrupt).start()
    assert "still holds what was deleted" in caplog.text
    assert not is_locked(DataFolder(tmp_path).redis_lock)
    monkeypatch.undo()
    with running(tmp_path) as client:
        assert client.get("name") == b"Latter"
    assert found(tmp_path, "Former", "Latter") == ["Latter"]
