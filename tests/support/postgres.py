"""A real PostgreSQL of a test's own, on a Unix socket.

with PostgresServer() as postgres:
    url = postgres.new_database()
"""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from tests.support.serving import eventually, processes

USER = "tricklog"
SETTINGS = {
    "listen_addresses": "",
    "port": 5432,  # It only names the socket, but PGPORT must not.
    # What is committed still survives `kill`, since the operating system has it.
    "fsync": "off",
    "autovacuum": "off",
    "shared_buffers": "16MB",
    "dynamic_shared_memory_type": "mmap",  # In the data folder, so that a kill leaves nothing elsewhere.
}


def _programs():
    """The folder of PostgreSQL's server programs, which Debian and Ubuntu keep off PATH."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    installed = [initdb.parent for initdb in Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    assert installed, "PostgreSQL is not installed. `./run test` installs it."
    return max(installed, key=lambda folder: float(folder.parent.name))


class PostgresServer:
    """It may be frozen, or killed and started again on the same data."""

    def __init__(self, **settings):
        self.folder = Path(tempfile.mkdtemp(prefix="tricklog-", dir="/tmp"))  # A socket's path must be short.
        self._settings = SETTINGS | {"unix_socket_directories": self.folder} | settings
        self._log = self.folder / "postgres.log"
        self._account = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def __enter__(self):
        initdb = self._run("initdb", "-U", USER, "--auth=trust", "-E", "UTF8", "--locale=C", "--no-sync")
        assert initdb.wait() == 0, self._log.read_text()
        return self.start()

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            # A killed server leaves a shared memory segment, which only its next start removes.
            if self.process.poll() is not None:
                self.start()
            self.thaw()
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
        shutil.rmtree(self.folder)

    def new_database(self, options=""):
        """The URL of a new, empty database."""
        name = f"test_{secrets.token_hex(8)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def start(self):
        self.process = self._run("postgres", *(f"--{name}={value}" for name, value in self._settings.items()))
        eventually(self._answers, "PostgreSQL to start")
        return self

    @contextmanager
    def standby(self):
        """A running standby that has all up to now, and lags by whatever comes after."""
        standby = PostgresServer()
        try:
            source = ("-h", self.folder, "-p", str(self._settings["port"]), "-U", USER)
            copying = standby._run(
                "pg_basebackup", *source, "--checkpoint=fast", "--no-sync", "--no-manifest"
            )
            assert copying.wait() == 0, standby._log.read_text()
            (standby.folder / "data" / "standby.signal").touch()
            yield standby.start()
        finally:
            standby.__exit__()

    def promote(self):
        assert self._run("pg_ctl", "promote", "--wait").wait() == 0, self._log.read_text()

    def go_on_from(self, standby):
        """Promote it, and serve its data at the address of this server, which has been killed."""
        standby.promote()
        standby.process.send_signal(signal.SIGINT)
        standby.process.wait()
        shutil.rmtree(self.folder / "data")
        (standby.folder / "data").rename(self.folder / "data")
        self.start()

    def kill(self):
        killed = self._signal(signal.SIGKILL)
        self.process.wait()
        eventually(lambda: not processes().keys() & killed, "PostgreSQL's processes to end")

    def freeze(self):
        """Connections stay open, and nothing answers on them."""
        self._signal(signal.SIGSTOP)

    def thaw(self):
        self._signal(signal.SIGCONT)

    def _signal(self, number):
        """Each child leads a process group of its own, so they are signalled one by one. Gives their ids."""
        self.process.send_signal(signal.SIGSTOP)  # So that it starts no more meanwhile.
        children = [pid for pid, (parent, _) in processes().items() if parent == self.process.pid]
        for pid in children:
            with suppress(ProcessLookupError):
                os.kill(pid, number)
        self.process.send_signal(number)
        return children

    def _run(self, program, *arguments):
        command = [_programs() / program, "-D", self.folder / "data", *arguments]
        with self._log.open("ab") as log:
            return subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log, **self._account)

    def _url(self, database):
        return f"postgresql://{USER}@/{database}?host={self.folder}&port={self._settings['port']}"

    def _answers(self):
        assert self.process.poll() is None, self._log.read_text()
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True
