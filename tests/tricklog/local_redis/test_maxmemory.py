"""The private Redis is given as much memory as the machine or container can spare."""

import os
import signal
from contextlib import contextmanager

import pytest
import redis

from tests.support.serving import Server, eventually
from tests.tricklog.playing import Player
from tricklog.local_redis import maxmemory
from tricklog.local_redis.data_folder import DataFolder
from tricklog.local_redis.maxmemory import MB, maxmemory_for, suited_to
from tricklog.local_redis.memory_limit import memory_limit
from tricklog.local_redis.server import private_redis

V1, V2 = "cgroup cgroup rw,cpu,memory", "cgroup2 cgroup2 rw"


@pytest.mark.parametrize(
    ("groups", "root", "kind", "files", "limit"),
    [
        pytest.param("0::/", "/", V2, {"memory.max": 300}, 300, id="a container, v2"),
        pytest.param(
            "0::/a/b:c", "/", V2, {"a/b:c/memory.max": "max", "a/memory.max": 200}, 200, id="a slice"
        ),
        pytest.param("0::/a", "/", V2, {"a/memory.max": 300, "a/memory.high": 100}, 100, id="throttled"),
        pytest.param("0::/a", "/", V2, {"a/memory.max": "max", "b/memory.max": 5}, None, id="none, v2"),
        pytest.param(
            "4:cpu,memory:/d/1", "/d/1", V1, {"memory.limit_in_bytes": 300}, 300, id="a container, v1"
        ),
        pytest.param("4:memory:/a\n0::/b", "/", V1, {"a/memory.limit_in_bytes": 300}, 300, id="a unit, v1"),
        pytest.param("4:memory:/", "/", V1, {"memory.limit_in_bytes": 2**63 - 4096}, None, id="none, v1"),
    ],
)
def test_the_least_limit_above_this_process_counts(tmp_path, groups, root, kind, files, limit):
    machine = memory_limit(tmp_path)
    (tmp_path / "cgroup").write_text(f"{groups}\n")
    mounts = f"1 0 8:1 / / rw - ext4  rw\n2 1 0:30 {root} {tmp_path}/sys rw shared:4 - {kind}\n"
    (tmp_path / "mountinfo").write_text(mounts)
    for name, value in files.items():
        (tmp_path / "sys" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "sys" / name).write_text(f"{value}\n")
    assert memory_limit(tmp_path) == (limit or machine)


@pytest.mark.parametrize(("memory", "suited"), [(512, 64), (1024, 192), (4096, 1728)])
def test_room_is_left_for_a_fork_and_the_other_processes(memory, suited):
    assert suited_to(memory * MB) == suited * MB


def test_restarting_a_store_that_filled_up_does_not_let_it_grow_further():
    assert maxmemory_for(900, suited=1000, last=1000) == 1000
    assert maxmemory_for(2000, suited=1000, last=None) == 2500
    assert maxmemory_for(2250, suited=1000, last=2500) == 2500
    assert maxmemory_for(500, suited=1000, last=2500) == 1000
    assert 0.9 < 1000 / maxmemory_for(1000, suited=1000, last=1000) < 0.95


@contextmanager
def running(folder):
    with private_redis(folder.path) as (_, env), redis.Redis.from_url(env["REDIS_URL"]) as client:
        yield client


def limit_of(client):
    try:
        return client.info("memory")["maxmemory"]
    except redis.RedisError:
        return None


def test_it_is_set_at_the_start_and_again_after_a_crash(tmp_path):
    with running(DataFolder(tmp_path)) as client:
        assert limit_of(client) == suited_to(memory_limit())
        client.config_set("maxmemory", 99 * MB)
        with running(DataFolder(tmp_path)) as joined:
            assert limit_of(joined) == 99 * MB
        os.kill(client.info()["process_id"], signal.SIGKILL)
        eventually(lambda: limit_of(client) == suited_to(memory_limit()))


@pytest.mark.slow
def test_a_folder_that_is_too_large_for_the_machine_still_loads_and_plays(tmp_path, monkeypatch, caplog):
    folder = DataFolder(tmp_path / "tricklog-data")
    with running(folder) as client:
        client.setrange("ballast", 30 * MB, "x")
    monkeypatch.setattr(maxmemory, "memory_limit", lambda: 80 * MB)
    with running(folder) as client, Server(tmp_path) as server:
        assert 30 * MB < limit_of(client) < 60 * MB
        ann = Player(server.url)
        assert ann.move()["version"] < ann.move()["version"]
        assert client.strlen("ballast") == 30 * MB + 1
    assert "only 10 MB is safe here" in caplog.text
