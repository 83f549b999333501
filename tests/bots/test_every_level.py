import random
import subprocess
import sys

import pytest

from domain.variants import VARIANTS
from domain.visibility import knowledge
from tests.support.tables import Table, random_options
from workers.bots import choose

TABLES = [(name, players) for name, variant in VARIANTS.items() for players in variant.players]


@pytest.mark.parametrize(("variant", "players"), TABLES)
@pytest.mark.parametrize("level", ["random", "normal"])
def test_a_bot_plays_every_option_legally(level, variant, players):
    rng = random.Random(f"{variant}{players}")
    for _ in range(40 if variant == "spades" else 4):
        options = random_options(variant, players, rng, deals=3)
        table = Table(variant, players, options, seed=str(rng.random()))
        while not table.game.ended:
            seat = table.game.to_move[0]
            table.move(seat, choose(level, knowledge(table.game, seat), rng, effort=0.01))
        assert table.game.winners


def test_the_quick_bots_load_neither_numba_nor_numpy():
    script = """
import random, sys
from domain.visibility import knowledge
from tests.support.tables import Table
from workers.bots import choose
game = Table().game
for level in ("random", "normal"):
    choose(level, knowledge(game, game.to_move[0]), random.Random(1))
print({"numba", "numpy"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("level", "effort", "cause"), [("best", 1, "no bot called"), ("strong", 0, "Effort")]
)
def test_an_unknown_level_or_effort_is_refused(level, effort, cause):
    game = Table().game
    with pytest.raises(ValueError, match=cause):
        choose(level, knowledge(game, game.to_move[0]), random.Random(1), effort)
