"""The bots. Each is given only what its seat knows, and its own source of randomness."""

import random

from domain.moves import Move
from domain.visibility import Knowledge
from workers.bots import at_random, normal

LEVELS = ("random", "normal", "strong")


def choose(level: str, knowledge: Knowledge, rng: random.Random, effort: float = 1.0) -> Move:
    """A legal move. The same knowledge, state of `rng` and `effort` give the same move.

    `effort`, above 0 and up to 1, is the share of its usual search that `strong` makes.
    """
    if level not in LEVELS:
        raise ValueError(f"There is no bot called {level!r}. The levels are {', '.join(LEVELS)}.")
    if not 0 < effort <= 1:
        raise ValueError(f"Effort must be above 0 and at most 1, not {effort}.")
    if level == "random":
        return at_random.choose(knowledge, rng)
    if level == "normal":
        return normal.choose(knowledge)
    # Imported late, so that a process with only quick bots never pays for numba.
    from workers.bots import strong

    return strong.choose(knowledge, rng, effort)


def warm_up() -> None:
    """Compile or load the search kernel, so that no player waits for it."""
    from workers.bots.position import load_kernel

    load_kernel()
