"""What is shown of a move outside its event: in a hint, or in an analysis."""

from domain.moves import Discard, Move, Pass
from domain.practice.aids import Hint
from domain.state import Game
from domain.visibility.events import Json


def shown_move(move: Move) -> Json:
    """As a client would send it."""
    return {"type": move.type} | (
        {"cards": list(move.cards)} if isinstance(move, Pass | Discard) else vars(move)
    )


def shown_hint(game: Game, hint: Hint) -> Json:
    """It is made from one seat's knowledge, and is only for that seat."""
    return {
        "version": game.version,
        "move": shown_move(hint.move),
        "why": hint.why,
        "alternatives": [{"move": shown_move(move), "loss": loss} for move, loss in hint.alternatives],
    }
