"""The bots. Each is given only what its seat knows, and its own source of randomness."""

import random
from dataclasses import fields
from typing import assert_never

from domain.moves import Move, Play
from domain.terms import LEVELS, Level
from domain.visibility import Knowledge
from workers.bots import at_random
from workers.bots.families import family_of


def choose(level: Level, knowledge: Knowledge, rng: random.Random, effort: float = 1.0) -> Move:
    """A legal move. The same knowledge, state of `rng` and `effort` give the same move.

    `effort`, above 0 and up to 1, is the share of its usual search that `strong` makes.
    """
    if level not in LEVELS:
        raise ValueError(f"There is no bot called {level!r}. The levels are {', '.join(LEVELS)}.")
    if not 0 < effort <= 1:
        raise ValueError(f"Effort must be above 0 and at most 1, not {effort}.")
    legal, family = knowledge.legal, family_of(knowledge.rules)
    if legal.type == "play" and len(legal.cards) == 1:
        return Play(legal.cards[0])
    match level:
        case "random":
            return at_random.choose(knowledge, rng)
        case "easy":
            return family.easy(knowledge, rng)
        case "strong":
            # Imported late, so that a process with only quick bots never pays for numba.
            from workers.bots import strong

            return strong.choose(knowledge, rng, effort)
        case "normal":
            return family.normal(knowledge)
        case _:
            assert_never(level)


def seeded(bot_seed: str, knowledge: Knowledge) -> random.Random:
    """A generator for one decision, which is the same in any game and process where the seat knows this."""
    # The last deal is left out, since a game that is set up from a score has none.
    known = [getattr(knowledge, f.name) for f in fields(knowledge) if f.name not in ("rules", "previous")]
    return random.Random(ascii((bot_seed, known)))


def warm_up() -> None:
    """Compile or load the search kernel, so that no player waits for it."""
    from workers.bots import position
    from workers.bots.euchre import position as euchre

    position.load_kernel()
    euchre.load_kernel()
