"""A data folder on a small disk of its own: a tmpfs that only the test's processes can see."""

import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest
import redis

from tests.support.serving import TRICKLOG, Server, environment, eventually
from tests.tricklog.playing import Player
from tricklog.local_redis.locks import is_locked

EXPIRY_SECONDS = 4


class Disk:
    """It is mounted at `path` for `tricklog`, and the test reaches it at `outside`."""

    def __init__(self, path, holder):
        self.path, self.outside = path, Path(f"/proc/{holder}/root{path}")
        self.tricklog = ("nsenter", f"--target={holder}", "--user", "--mount", "--preserve-credentials")
        self.tricklog += TRICKLOG

    def fill(self):
        with suppress(OSError), (self.outside / "ballast").open("ab", buffering=0) as ballast:
            for _ in range(100):
                ballast.write(bytes(2**20))

    def run(self, *arguments):
        command = [*self.tricklog, *map(str, arguments), "--data-dir", self.path]
        return subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=120)


@pytest.fixture
def disk(tmp_path):
    if not shutil.which("unshare"):
        pytest.skip("Only Linux lets a test mount a disk.")
    (path := tmp_path / "disk").mkdir()
    mount = 'mount -t tmpfs -o size=16m tmpfs "$0" && echo mounted && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("This system does not allow user namespaces.")
        yield Disk(path, holder.pid)


@pytest.mark.slow
def test_the_log_says_that_it_is_full_and_play_goes_on_once_there_is_room(tmp_path, disk):
    with Server(tmp_path, "--data-dir", disk.path, program=disk.tricklog) as server:
        ann = Player(server.url)
        ann.move()
        ann.await_turn()
        before = ann.events()
        disk.fill()
        # The workers' heartbeats soon use up what is left of the file's last block.
        eventually(lambda: f"The disk of {disk.path} is full (No space left on device)" in server.output)
        (disk.outside / "ballast").unlink()
        assert ann.events() == before
        assert ann.move()["version"] < ann.move()["version"]


@pytest.mark.slow
@pytest.mark.parametrize("rewritten", [True, False], ids=["rewritten at the stop", "with no room for that"])
def test_a_server_does_not_start_on_it_but_a_backup_can_be_taken(tmp_path, disk, rewritten):
    with Server(tmp_path, "--data-dir", disk.path, workers=0, program=disk.tricklog) as server:
        Player(server.url)
        server.data_dir = disk.outside
        with redis.Redis.from_url(server.redis_url) as client:
            # Redis writes when a key expires, even if nobody else does.
            for number in range(200):
                client.set(f"brief:{number}", "", px=EXPIRY_SECONDS * 1000)
        expired_at = time.monotonic() + EXPIRY_SECONDS
        if not rewritten:
            (disk.outside / "nearly").write_bytes(bytes(shutil.disk_usage(disk.outside).free - 2**19))
        assert server.stop() == 0
    assert ("still holds what was deleted, because its disk has no room" in server.output) != rewritten
    disk.fill()
    time.sleep(max(expired_at - time.monotonic(), 0))

    refused = disk.run("serve", "--port", 0)
    (line,) = refused.stderr.splitlines()
    assert refused.returncode == 1 and f"The disk of {disk.path} is full" in line

    saved = disk.run("backup", tmp_path / "saved")
    assert saved.returncode == 0 and "1 game" in saved.stdout, saved.stderr
    assert not is_locked(disk.outside / "redis/redis.lock")
    (disk.outside / "ballast").unlink()
    (disk.outside / "nearly").unlink(missing_ok=True)
    assert "1 game and 1 player: all sound" in disk.run("check").stdout


def test_a_new_folder_is_not_begun_on_it(disk):
    disk.fill()
    for command in (["serve", "--port", 0], ["worker"]):
        (line,) = disk.run(*command).stderr.splitlines()
        assert f"The disk of {disk.path} is full" in line
