"""The real `tricklog` command in a process of its own, for end-to-end tests.

with Server(tmp_path, env={"TRICKLOG_RATE_LIMITS": "off"}) as server:
    httpx.post(f"{server.url}/v1/players", json={"name": "Ann"})
"""

import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import time
import weakref
from functools import cached_property
from pathlib import Path

import httpx

TRICKLOG = (sys.executable, "-P", "-m", "tricklog")


def eventually(condition, what="the condition", seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}"
        time.sleep(0.05)
    return value


def environment(settings=None):
    """This process's environment, with only the tricklog settings that the test chose."""
    ours = ("TRICKLOG_", "REDIS_URL", "PROMETHEUS_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    # A test's own Redis seldom syncs, which would only slow it down.
    inherited["TRICKLOG_ACCEPT_DATA_LOSS"] = "on"
    return inherited | {name: str(value) for name, value in (settings or {}).items()}


def processes():
    """Every live process, as {id: (parent's id, command line)}."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="]).decode(errors="replace")
    rows = (line.split(None, 3) for line in listing.splitlines())
    return {int(pid): (int(parent), " ".join(args)) for pid, parent, state, *args in rows if state[0] != "Z"}


class Running:
    """A long-running subcommand, run in `folder`. Its data is in `folder`/tricklog-data by default."""

    def __init__(self, folder, *arguments, env=None, program=TRICKLOG):
        self.folder = Path(folder)
        self.data_dir = self.folder / "tricklog-data"
        self._command = [*map(str, program), *map(str, arguments)]
        self._env = environment(env)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def output(self):
        """All that it and its children have printed since the last start."""
        return self._log.read_text(errors="replace")

    @property
    def all_output(self):
        return "".join(log.read_text(errors="replace") for log in self.folder.glob("*.log"))

    def start(self):
        """Returns once it is ready. It may be started again after it has stopped."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("ab", dir=self.folder, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            self.process = subprocess.Popen(
                self._command, cwd=self.folder, env=self._env, stdout=log, stderr=log, start_new_session=True
            )
        try:
            eventually(lambda: self.process.poll() is not None or self._ready(), "tricklog to start")
            assert self.process.poll() is None, "tricklog stopped"
        except BaseException as error:
            self.stop()
            error.add_note(self.output)
            raise
        return self

    def stop(self, number=signal.SIGTERM):
        """Its exit status."""
        self.process.send_signal(number)
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()

    def pids(self, naming=""):
        """Its descendants, parents first, whose command line holds `naming`.

        That may be "redis-server", "webserver.app" or "lane turns", for example.
        """
        table, family = processes(), [self.process.pid]
        for member in family:
            family.extend(pid for pid, (parent, _) in table.items() if parent == member)
        return [pid for pid in family[1:] if naming in table[pid][1]]

    def _ready(self):
        return "\nData: " in self.output


class Server(Running):
    """`tricklog serve` on a free port, at `url`, with a private Redis unless `env` has a REDIS_URL."""

    def __init__(self, folder, *arguments, workers=1, port=0, **how):
        super().__init__(folder, "serve", "--port", port, "--workers", workers, *arguments, **how)
        self._workers = workers

    @property
    def url(self):
        return re.search(r"tricklog is at (\S+)", self.output)[1]

    @cached_property
    def redis_url(self):
        """The private Redis of the default data folder, by a link: a test's folder is too long a path."""
        link = Path("/tmp", f"tricklog-test-{secrets.token_hex(8)}")
        link.symlink_to(self.data_dir / "redis" / "redis.sock")
        weakref.finalize(self, link.unlink)
        return f"unix://{link}"

    def start_again(self):
        """At the address that it had."""
        self._command[self._command.index("--port") + 1] = self.url.rpartition(":")[2]
        return self.start()

    def readiness(self):
        return httpx.get(f"{self.url}/readyz", timeout=30, trust_env=False).json()

    def _ready(self):
        return super()._ready() and self.readiness().get("workers", 0) >= self._workers
