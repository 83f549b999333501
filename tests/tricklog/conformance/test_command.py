"""`tricklog test-game`, on games that are installed as a package's would be."""

import os
import subprocess
import sys

import pytest

from tests.support.paths import ROOT

pytestmark = pytest.mark.slow

GAME = """
from tests.tricklog.conformance.sound_games import *

class Mine(Plain):
    {}

GAME = variant(Mine, deals=20)
"""


@pytest.fixture
def tested(tmp_path):
    (info := tmp_path / "mine-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: mine\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[tricklog.variants]\ntrial = mine:GAME\n")
    env = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}", "PYTHONHASHSEED": "random"}

    def run(body):
        (tmp_path / "mine.py").write_text(GAME.format(body))
        command = [sys.executable, "-m", "tricklog", "test-game", "trial", "--games", "2", "--seed", "7"]
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    return run


def test_a_sound_game_passes(tested):
    status, said = tested("pass")
    assert (status, said.startswith("Trial passes every check, in 2 games, ")) == (0, True), said


def test_a_failure_names_the_check_the_seed_the_options_and_the_place(tested):
    assert tested("def score(self, *_): return [Line(0, 0, 'tricks', 0.5)], ()") == (
        1,
        "Error: The check \"scores\" failed: the points of Line(side=0, seat=0, reason='tricks', points=0.5) "
        "are not an int.\nThis was in game 1 of --seed 7, with 4 players and the default options, "
        "after event 19, in deal 1.\n",
    )


def test_an_exception_in_the_rules_shows_its_traceback_and_the_place(tested):
    status, said = tested("def score(self, *_): return 1 / 0")
    assert status == 1
    assert (
        'mine.py", line 5, in score' in said and "ZeroDivisionError" in said and "game 1 of --seed 7" in said
    )


def test_rules_that_rely_on_the_order_of_a_set_fail(tested):
    seats = "{f'{seat} {deal.number}' for seat in range(4)}"
    status, said = tested(f"def first_leader(self, deal): return int({seats}.pop()[0])")
    assert (status, '"determinism" failed: in another process' in said) == (1, True), said


def test_it_says_so_if_too_few_swaps_fit_the_moves(tested):
    whole_pack = "def plan(self, deal): return DealPlan(13, bidding=True)"
    digest = "int.from_bytes(''.join(hand).encode()) % 9973"
    bid_tells_all = f"def legal_bids(self, seat, hand, bids): return ({digest},)"
    status, said = tested(f"{whole_pack}\n    {bid_tells_all}")
    assert (status, "every check" in said, "Secrecy in the playing is NOT proven" in said) == (0, False, True)
