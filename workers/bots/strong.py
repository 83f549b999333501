"""The `strong` bot: it searches every move."""

import random
from math import inf, sqrt

from domain.moves import Move, Play
from domain.visibility import Knowledge
from workers.bots.families import family_of
from workers.bots.habits import chances
from workers.bots.natural import departures, natural
from workers.bots.nil_safety import handicaps
from workers.bots.search import best_move
from workers.bots.searchable import Searchable, position_of

_POINT_TO_WIN = 2.5
"""About what a point counts in an even game, once the search adds the chance of winning to it."""


def choose(knowledge: Knowledge, rng: random.Random, effort: float) -> Move:
    position = position_of(knowledge, rng, to_win=not knowledge.for_lead)
    point = 1.0 if knowledge.for_lead else _POINT_TO_WIN
    leanings = position.candidates()
    gains = departures(position, leanings) | handicaps(knowledge)
    charges = {move: point * points for move, points in gains.items()}
    for foolish, gain in _foolish(position).items():
        if foolish in leanings:
            # A shorter search is noisier, so it has to see more before the gain is clear.
            leanings[foolish] = -inf
            charges[foolish] = charges.get(foolish, 0.0) + point * gain / sqrt(effort)
    return natural(position, best_move(position, leanings, int(position.playouts * effort), charges))


def _foolish(position: Searchable) -> dict[Move, float]:
    """The plays that show a bad habit whichever of their equal cards is used, and what each must gain."""
    habits, gains = family_of(position.knowledge.rules).habits, dict[Move, float]()
    for name, cards in chances(habits, position.knowledge).items():
        for run in position.equivalents():
            if set(run) <= set(cards):
                gains[Play(run[-1])] = max(gains.get(Play(run[-1]), 0.0), habits[name].clear_gain)
    return gains
