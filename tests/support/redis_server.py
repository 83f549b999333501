"""A real Redis of a test's own, on a Unix socket."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import redis

from tests.support.serving import eventually

PROGRAM = shutil.which("redis-server") or shutil.which("valkey-server") or "redis-server"
SAFE = ("--appendonly", "yes", "--appendfsync", "always")


class RedisServer:
    """It may be killed and started again on the same data."""

    def __init__(self, *arguments):
        self.folder = Path(tempfile.mkdtemp(prefix="tricklog-", dir="/tmp"))  # A socket's path must be short.
        self.url = f"unix://{self.folder}/redis.sock"
        self.client = redis.Redis.from_url(self.url)
        self._arguments = [
            "--port",
            "0",
            "--unixsocket",
            self.folder / "redis.sock",
            "--save",
            "",
            *arguments,
        ]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.client.close()
        shutil.rmtree(self.folder, ignore_errors=True)  # A fork of it may still be writing.

    def start(self):
        self.process = subprocess.Popen(
            [PROGRAM, *self._arguments], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        eventually(self._answers, "Redis to start")
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def dump(self):
        """Every key and its value, to show that nothing has changed."""
        client = self.client
        # A large hash is dumped in an order that merely reading it can change.
        return {
            key: client.hgetall(key) if client.type(key) == b"hash" else client.dump(key)
            for key in client.scan_iter(count=1000)
        }

    def _answers(self):
        try:
            return self.client.ping()
        except redis.RedisError:
            return False
