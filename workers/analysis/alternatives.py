"""The moves that come next after a hint's, and what each would lose."""

import random

from domain.moves import Move
from domain.visibility import Knowledge
from workers.analysis.mistakes import has_choice, standard
from workers.bots.natural import natural
from workers.bots.searchable import position_of

_MOST = 3
_SHARE, _STEPS = 0.1, 5
"""Of the playouts of a search, so that a hint takes little longer than its move does."""


def alternatives(known: Knowledge, move: Move) -> list[tuple[Move, float]]:
    """The least loss first, and the same every time. Equal cards count as one move."""
    if not has_choice(known):
        return []
    # The hint's own search counts the chance of winning the game, so its figures are not points.
    position = position_of(known, random.Random(0), to_win=False)
    moves = list(dict.fromkeys(standard(position, each) for each in (move, *position.candidates())))
    if len(moves) == 1:
        return []
    worlds = position.worlds(max(2, int(_SHARE * position.playouts / len(moves))), _STEPS)
    own, *leads = position.results(worlds, moves).mean(axis=0).tolist()
    ranked = sorted(zip(moves[1:], leads, strict=True), key=lambda each: -each[1])[:_MOST]
    return [(natural(position, other), round(max(0.0, own - lead), 1)) for other, lead in ranked]
