"""Determinized Monte Carlo search: every move is tried in the same worlds, and clear losers drop out."""

import numpy as np

from domain.moves import Move
from workers.bots.searchable import Searchable

_ROUNDS = (0.12, 0.18, 0.3, 0.4)
"""Each round's share of the playouts."""
_FEWEST_WORLDS = 8
"""In a round, unless playouts are so dear that a whole decision gets only a few hundred."""
_STEPS = 5
_CLEARLY = 3.0
"""A move this many standard errors behind is dropped."""
_LEANING = 0.4
"""In standard errors, what each unit of the policy's leaning is worth. It settles what is only noise."""


def best_move(
    position: Searchable,
    leanings: dict[Move, float],
    playouts: int,
    handicaps: dict[Move, float] | None = None,
) -> Move:
    """A move with a handicap is chosen only if it looks better than the others by that much."""
    moves, leaning = list(leanings), np.maximum(list(leanings.values()), -6)
    results, best = np.zeros((0, len(moves))), moves[0]
    for share in _ROUNDS:
        if len(moves) == 1:
            break
        fewest = max(2, min(_FEWEST_WORLDS, position.playouts // 100))
        worlds = position.worlds(max(fewest, int(playouts * share / len(moves))), _STEPS)
        charges = [(handicaps or {}).get(move, 0.0) for move in moves]
        results = np.concatenate([results, position.results(worlds, moves) - charges])
        # What the moves share in a world is the luck of the deal, and no part of the comparison.
        noise = (results - results.mean(axis=1, keepdims=True)).std() / len(results) ** 0.5
        standing = results.mean(axis=0) + (_LEANING * noise + 1e-6) * leaning
        leader = int(standing.argmax())
        errors = (results - results[:, [leader]]).std(axis=0) / len(results) ** 0.5
        close = standing[leader] - standing <= _CLEARLY * np.maximum(errors, noise)
        best = moves[leader]
        moves = [move for move, kept in zip(moves, close, strict=True) if kept]
        results, leaning = results[:, close], leaning[close]
    return best
