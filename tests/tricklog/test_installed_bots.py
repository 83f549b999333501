"""Other packages' bots: one that is faulty stops the start, and any other plays in the arena by its name."""

import signal
import sys

import pytest
from click.testing import CliRunner

from domain.levels import INSTALLED_LEVELS
from tests.support.bot_packages import hanging, installed
from tests.support.serving import Running, eventually, processes
from tricklog.cli import main
from tricklog.installed_bots import load_installed_bots
from workers.arena import outside

pytestmark = pytest.mark.slow

SOUND = "def choose(view, events): pass\n"


def run(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("Mine", SOUND, "lower-case letters"),
        ("str_ong", SOUND, "in use, by the level strong"),
        ("open", SOUND, "in use"),
        ("mine", "import not_there", "ModuleNotFoundError"),
        ("mine", "raise SystemExit('One.\\nTwo.')", "SystemExit: One. Two."),
        ("mine", "import os; os._exit(3)", "ended its process"),
        ("mine", "choose = 3", "should be a function, not int"),
        ("mine", SOUND + "choose.variants = 'spades'", "should be a list"),
        ("mine", SOUND + "choose.variants = ['Oh Hell']", "as 'oh_hell'"),
    ],
)
def test_a_faulty_package_stops_the_start_in_one_line(tmp_path, name, source, words):
    (tmp_path / "theirs.py").write_text(source)
    with installed(tmp_path, **{name: "theirs:choose"}):
        result = run(f"serve --port 0 --workers 0 --data-dir {tmp_path}/data")
    (line,) = result.output.splitlines()
    assert result.exit_code == 1 and f"their-bots cannot add the bot {name}." in line and words in line


def test_a_bot_is_imported_elsewhere_and_a_commands_children_do_not_try_it_again(tmp_path):
    (module := tmp_path / "theirs.py").write_text(SOUND + "choose.variants = ('whist',)\nprint('Loaded.')")
    with installed(tmp_path, mine="theirs:choose"):
        assert "does not play spades, only whist" in run("arena spades normal mine").output
        assert "theirs" not in sys.modules
        module.unlink()
        INSTALLED_LEVELS.clear()
        load_installed_bots.__wrapped__()
        assert INSTALLED_LEVELS == {"mine": ["whist"]}


@pytest.mark.parametrize(
    ("name", "words"), [("raises", "raised KeyError."), ("hangs", "gave no move in 0.5 seconds.")]
)
def test_a_failure_in_the_arena_stops_the_match_and_names_the_bot(tmp_path, monkeypatch, name, words):
    if name == "hangs":
        monkeypatch.setattr(outside, "SILENCE_SECONDS", 0.5)
    with installed(tmp_path, mine=f"tests.support.their_bots:{name}"):
        result = run("arena black_maria mine normal --processes 1")
    assert (result.exit_code, result.output) == (1, f"Error: mine, in seat 0 of game 1-1, {words}\n")


def test_nothing_is_left_of_a_bot_that_hangs_once_its_arena_is_killed(tmp_path):
    class Arena(Running):
        def _ready(self):
            return hanging(tmp_path)

    with installed(tmp_path, mine="tests.support.their_bots:hangs"):
        arena = Arena(tmp_path, "arena", "black_maria", "mine", "normal", "--processes", 2).start()
    family = set(arena.pids())
    assert family & hanging(tmp_path)
    arena.stop(signal.SIGKILL)
    eventually(lambda: family.isdisjoint(processes()), seconds=8)
