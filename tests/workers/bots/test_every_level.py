import random
import subprocess
import sys

import pytest

from domain.terms import LEVELS
from domain.visibility import knowledge
from tests.support.tables import Table
from tests.workers.bots.positions import TABLES, decisions, random_table, to_move, with_hidden_cards_shuffled
from workers.bots import choose

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("variant", "players"), TABLES)
@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_plays_every_option_legally(level, variant, players):
    rng = random.Random(f"{variant}{players}")
    for _ in range(30 if variant == "spades" else 3):
        table = random_table(variant, players, rng, deals=1 if level == "strong" else 3)
        assert list(decisions(table, level, rng))
        assert table.game.winners


@pytest.mark.parametrize("variant", ["spades", "black_maria", "hearts", "oh_hell", "whist"])
def test_swapping_the_hidden_cards_does_not_change_what_strong_chooses(variant):
    rng, table = random.Random(1), Table(variant, options={"deals": 1})
    for seq, known, _move in decisions(table, "normal", rng):
        swapped = with_hidden_cards_shuffled(table.game, known.seat, rng)
        real = choose("strong", known, random.Random(seq), effort=0.05)
        assert choose("strong", knowledge(swapped, known.seat), random.Random(seq), effort=0.05) == real


def test_less_effort_means_fewer_playouts(monkeypatch):
    from workers.bots.position import Position

    results, playouts = Position.results, []

    def counted(position, worlds, moves):
        playouts[-1] += len(worlds) * len(moves)
        return results(position, worlds, moves)

    monkeypatch.setattr(Position, "results", counted)
    for effort in (1, 0.1):
        playouts.append(0)
        for seed in "abcde":
            choose("strong", to_move(Table("black_maria", seed=seed)), random.Random(1), effort)
    assert 0 < playouts[1] < playouts[0] / 4


def test_the_quick_bots_load_neither_numba_nor_numpy():
    script = """
import random, sys
from domain.visibility import knowledge
from tests.support.tables import Table
from workers.bots import choose
game = Table().game
for level in ("random", "easy", "normal"):
    choose(level, knowledge(game, game.to_move[0]), random.Random(1))
print({"numba", "numpy"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("level", "effort", "cause"), [("best", 1, "no bot called"), ("strong", 0, "Effort")]
)
def test_an_unknown_level_or_effort_is_refused(level, effort, cause):
    with pytest.raises(ValueError, match=cause):
        choose(level, to_move(Table()), random.Random(1), effort)
