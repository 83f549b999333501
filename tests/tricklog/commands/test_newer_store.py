"""No command uses a store, or a backup, that a newer release has written."""

import gzip
import json
import subprocess

import pytest

from service.store import keys
from service.store.connection.preflight import ACL
from service.store.revision import REVISION
from tests.support.redis_server import SAFE, RedisServer
from tests.support.releases import RELEASES
from tests.support.serving import TRICKLOG, Running, Server, environment, eventually
from tests.tricklog.commands.test_refusing_to_start import refusal

KEY = keys.revision(keys.SHARED)


@pytest.fixture(scope="module")
def quiet_redis():
    """No other test's last heartbeat can reach it."""
    with RedisServer(*SAFE) as redis:
        yield redis


@pytest.mark.parametrize(
    "command",
    [
        ("serve", "--port", 0),
        ("worker",),
        ("worker", "--lane", "search"),
        ("backup", "backup.gz"),
        ("restore", RELEASES[0].backup),
        ("check",),
        ("export", "games.jsonl"),
    ],
    ids=lambda command: command[0],
)
def test_a_newer_store_is_refused_before_anything_is_written(tmp_path, quiet_redis, command):
    quiet_redis.client.set(KEY, REVISION + 1)
    before = quiet_redis.dump()
    database = f"sqlite:///{tmp_path}/history.sqlite"
    line = refusal(tmp_path, *command, REDIS_URL=quiet_redis.url, TRICKLOG_DATABASE_URL=database)
    assert f"at revision {REVISION + 1}, from a newer tricklog" in line and "Upgrade" in line
    assert quiet_redis.dump() == before
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_server_and_a_lone_lane_raise_the_revision_under_the_documented_acl(tmp_path):
    with RedisServer(*SAFE) as redis:
        redis.client.execute_command("ACL", "SETUSER", "app", "on", ">secret", *ACL.split())
        env = {"REDIS_URL": redis.url.replace("//", "//app:secret@", 1)}
        with Server(tmp_path, workers=0, env=env):
            assert int(redis.client.get(KEY)) == REVISION
        redis.client.flushall()
        with Running(tmp_path, "worker", "--lane", "replays", env=env):
            assert int(eventually(lambda: redis.client.get(KEY))) == REVISION


@pytest.mark.slow
def test_a_restore_raises_it_and_a_backup_carries_it(tmp_path, redis_server):
    env = {"REDIS_URL": redis_server.url}
    for command in (("restore", RELEASES[0].backup), ("backup", "backup.gz")):
        subprocess.run([*TRICKLOG, *command], cwd=tmp_path, env=environment(env), check=True)
    assert int(redis_server.client.get(KEY)) == REVISION
    first, _, rest = gzip.decompress((tmp_path / "backup.gz").read_bytes()).partition(b"\n")
    header = json.loads(first)
    assert header["revision"] == REVISION

    redis_server.client.flushall()
    (tmp_path / "newer").write_bytes(json.dumps(header | {"revision": REVISION + 1}).encode() + b"\n" + rest)
    line = refusal(tmp_path, "restore", "newer", **env)
    assert f"newer is at revision {REVISION + 1}, from a newer tricklog. Upgrade this one." in line
    assert redis_server.dump() == {}
