"""Making a hint: what `strong` would do with a learner's knowledge, and why."""

from domain.practice.aids import Hint
from domain.state import Game
from domain.visibility import knowledge
from workers import bots


def suggest(game: Game, seat: int) -> Hint:
    """The same in the same position, so that asking twice does not give two answers."""
    # Imported late, so that a lane with only quick bots never pays for numpy.
    from workers.analysis.alternatives import alternatives
    from workers.analysis.reasons import why

    known = knowledge(game, seat)
    move = bots.choose("strong", known, bots.seeded("hint", known))
    return Hint(move, why(known, move), alternatives(known, move))
