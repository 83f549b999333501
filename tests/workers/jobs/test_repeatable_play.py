"""With a `bot_seed`, a seat that knows the same things makes the same move."""

import os
import random
import subprocess
import sys

import pytest
from rq.timeouts import JobTimeoutException

from domain.creation import Setup
from domain.visibility import knowledge
from tests.support.api import a_legal_move, ok
from tests.support.paths import ROOT
from tests.support.tables import Table
from tests.workers.bots.positions import to_move, with_hidden_cards_shuffled
from workers import bots
from workers.jobs.handlers import LEAST_EFFORT
from workers.jobs.turns import Turns

pytestmark = pytest.mark.slow

SEEDS = {"seed": "cards", "bot_seed": "bots ♠"}


def played(api, player, variant, effort, setup):
    """The moves of a game in which the clock plays every other turn for the player."""
    game = player.create(variant, "me strong easy random", options={"deals": 1}, turn_seconds=60, setup=setup)
    rng, late = random.Random(1), False
    while (view := player.view(game))["status"] == "playing":
        if view["legal"] and (late := not late):
            ok(player.move(game, a_legal_move(view, rng)))
        elif view["legal"]:
            api.wait(60)
        Turns(api.services, bots.choose, effort).take(game["id"], "search")
    events = ok(player.get(f"/v1/games/{game['id']}/log"))["events"]
    return [(e["seat"], e["by"], e.get("bid"), e.get("card"), e.get("cards")) for e in events if "by" in e]


@pytest.mark.parametrize("variant", ["spades", "hearts"])
def test_a_game_is_played_the_same_under_any_backlog(api, ann, ben, variant):
    idle = played(api, ann, variant, 1.0, SEEDS)
    assert {by for _seat, by, *_ in idle} == {"player", "bot", "clock"}
    assert played(api, ben, variant, LEAST_EFFORT, SEEDS) == idle


def draws(bot_seed, known):
    return bots.seeded(bot_seed, known).random()


def test_the_draws_depend_on_the_seed_and_on_what_the_seat_knows_and_on_nothing_else():
    table = Table()
    known = to_move(table)
    elsewhere = with_hidden_cards_shuffled(table.game, known.seat, random.Random(1))
    assert draws("a", known) == draws("a", knowledge(elsewhere, known.seat))
    assert len({draws("a", known), draws("b", known), draws("a", to_move(Table(seed="other")))}) == 3


def seeded_moves():
    moves = []
    for variant in ("spades", "hearts"):
        table = Table(variant, options={"deals": 1})
        while not table.game.ended:
            known = to_move(table)
            level = ("strong", "random", "easy", "normal")[known.seat]
            moves.append(bots.choose(level, known, bots.seeded("bots", known)))
            table.move(known.seat, moves[-1])
    return repr(moves)


def test_a_new_process_with_another_hash_seed_and_no_kernel_loaded_plays_the_same():
    bots.warm_up()
    script = f"from {__name__} import seeded_moves; print(seeded_moves())"
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    there = subprocess.check_output(
        [sys.executable, "-c", script], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": hash_seed}, text=True
    )
    assert there.strip() == seeded_moves()


def test_a_job_that_runs_out_of_time_leaves_a_seeded_move_for_the_next(api, ann):
    def too_slow(*_):
        raise JobTimeoutException

    game = ann.create(setup=SEEDS | {"dealer": 0})
    with pytest.raises(JobTimeoutException):
        Turns(api.services, too_slow).take(game["id"], "turns")
    assert ann.view(game)["version"] == game["version"]


def test_only_a_challenges_board_is_played_for_the_lead():
    assert to_move(Table(challenge_id="challenge")).for_lead
    assert not to_move(Table(setup=Setup(bot_seed="bots"))).for_lead
