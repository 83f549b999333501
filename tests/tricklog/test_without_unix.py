"""The commands in a Python that lacks what Windows lacks."""

import json
import os
import subprocess

import pytest

from tests.support.paths import FIXTURES
from tests.support.serving import TRICKLOG, environment
from tricklog.cli import COMMANDS

pytestmark = pytest.mark.slow

# As `sitecustomize`, this also reaches the processes that the arena starts.
LIKE_WINDOWS = """
import os, signal, socket, sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
lacking = {os: "fork getuid killpg nice sched_getaffinity", signal: "SIGHUP SIGKILL", socket: "AF_UNIX"}
for module, names in lacking.items():
    for name in names.split():
        vars(module).pop(name, None)
"""


@pytest.fixture
def tricklog(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    # There the kernel is not cached, and to optimise it takes most of the time.
    env = environment({"PYTHONPATH": path, "PYTHONIOENCODING": "cp1252", "NUMBA_OPT": 0})

    def run(*arguments, status=0):
        done = subprocess.run([*TRICKLOG, *arguments], cwd=tmp_path, env=env, capture_output=True)
        assert done.returncode == status, done.stderr.decode("cp1252")
        return (done.stderr if status else done.stdout).decode("cp1252")

    return run


def test_help_lists_every_command_and_says_which_cannot_run(tricklog):
    listed = dict(line.split(None, 1) for line in tricklog("--help").partition("Commands:\n")[2].splitlines())
    assert tuple(listed) == COMMANDS
    assert {name for name, summary in listed.items() if "Linux" not in summary} == {
        "replay",
        "arena",
        "test-game",
    }


@pytest.mark.parametrize("command", ["serve --port 0", "worker", "backup file", "restore -", "check"])
def test_a_command_that_needs_a_store_says_what_it_needs(tricklog, command):
    (line,) = tricklog(*command.split(), status=1).splitlines()
    assert f"tricklog {command.split()[0]} needs Linux or macOS" in line and "WSL" in line


def test_a_log_is_replayed(tricklog):
    assert "The log is valid" in tricklog("replay", FIXTURES / "logs/spades.json")


def test_a_game_is_tested(tricklog):
    assert "Euchre passes" in tricklog("test-game", "euchre", "--games", "2")


def test_bots_play_in_several_processes(tricklog):
    report = tricklog("arena", "hearts", "normal", "random", "--deals", "2", "--processes", "2", "--json")
    assert json.loads(report)["deals"] == 2


@pytest.mark.long
def test_the_strong_bot_plays(tricklog):
    report = tricklog("arena", "hearts", "strong", "random", "--deals", "1", "--effort", "0.02", "--json")
    assert json.loads(report)["deals"] == 1
