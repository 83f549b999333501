"""Which Redis or Valkey is given a data folder."""

import os

import pytest
import redis

from tricklog.local_redis.data_folder import DataFolder
from tricklog.local_redis.program import Release, find_program, writer_of
from tricklog.local_redis.server import private_redis
from tricklog.supervisor.errors import StartError

# As Valkey 9.1.0 and Redis 8.8.0 begin a snapshot.
VALKEY_9 = b"VALKEY080\xfa\nvalkey-ver\x059.1.0\xfa\nredis-bits\xc0@"
REDIS_8 = b"REDIS0014\xfa\tredis-ver\x058.8.0\xfa\nredis-bits\xc0@"


def written(tmp_path, *snapshots):
    folder = DataFolder(tmp_path / "data")
    files = folder.redis / "appendonlydir"
    files.mkdir(parents=True)
    for number, snapshot in enumerate(snapshots, 9):
        name = f"appendonly.aof.{number}.base.rdb"
        (files / name).write_bytes(snapshot)
        (files / "appendonly.aof.manifest").write_text(f"file {name} seq {number} type b\n")
    return folder


def put_on_path(tmp_path, monkeypatch, *installed):
    """Each in a folder of its own, as a script that only gives its version."""
    for each in installed:
        name, banner, version = each.split()
        (tmp_path / version).mkdir()
        (tmp_path / version / name).write_text(f"#!/bin/sh\necho {banner} server v={version} sha=0:0\n")
        (tmp_path / version / name).chmod(0o755)
    monkeypatch.setenv("PATH", os.pathsep.join(str(tmp_path / each.split()[2]) for each in installed))


@pytest.mark.parametrize(
    ("writer", "chosen"),
    [
        (None, "7.0.15"),
        (Release("Redis", (7, 0)), "7.0.15"),
        (Release("Redis", (8, 8)), "8.10.0"),
        (Release("Valkey", (8, 0)), "8.1.1"),
        (Release("Valkey", (9, 1)), "9.1.0"),
        (Release("Valkey", (12, 0)), "9.1.0"),
    ],
)
def test_the_first_that_reads_the_folder_is_chosen_or_else_the_newest(tmp_path, monkeypatch, writer, chosen):
    redises = (f"redis-server Redis {version}" for version in ("6.0.16", "7.0.15", "8.10.0"))
    put_on_path(tmp_path, monkeypatch, "valkey-server Valkey 9.1.0", *redises, "redis-server Valkey 8.1.1")
    assert find_program(writer).path.startswith(str(tmp_path / chosen))


def test_a_redis_older_than_7_is_none_and_the_one_to_install_is_named(tmp_path, monkeypatch):
    put_on_path(tmp_path, monkeypatch, "redis-server Redis 6.0.16")
    with (
        pytest.raises(StartError, match=r"Install Valkey 9\.1 or newer"),
        private_redis(written(tmp_path, VALKEY_9).path),
    ):
        pass


@pytest.mark.parametrize(
    ("snapshots", "writer"),
    [([VALKEY_9], "Valkey 9.1"), ([VALKEY_9, REDIS_8], "Redis 8.8"), ([b""], "None"), ([], "None")],
)
def test_the_writer_is_read_from_the_latest_snapshot(tmp_path, snapshots, writer):
    assert str(writer_of(written(tmp_path, *snapshots))) == writer


def test_a_real_redis_signs_its_folder_as_it_names_itself(tmp_path):
    folder = DataFolder(tmp_path)
    with private_redis(folder.path) as (_, env), redis.Redis.from_url(env["REDIS_URL"]) as client:
        client.set("a", 1)
    assert writer_of(folder) == find_program().release


@pytest.mark.parametrize(
    ("snapshot", "writer"),
    [
        (VALKEY_9.replace(b"080", b"999").replace(b"\x059.1", b"\x0699.1"), "Valkey 99.1"),
        (REDIS_8.replace(b"0014", b"0079").replace(b"\x058.8", b"\x0699.8"), "Redis 99.8"),
    ],
)
def test_a_format_that_is_too_new_is_not_called_damage(tmp_path, snapshot, writer):
    folder = written(tmp_path, snapshot)
    with pytest.raises(StartError) as refusal, private_redis(folder.path):
        pass
    assert f"was written by {writer}, and {find_program(writer_of(folder)).path} is" in str(refusal.value)
    assert "--fix" not in str(refusal.value)
    assert [file.read_bytes() for file in folder.redis.glob("*/*.rdb")] == [snapshot]
