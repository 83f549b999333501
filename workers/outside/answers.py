"""From a bot's answer to a move that the rules allow."""

import json

from domain.commands import MakeMove
from domain.logs.moves import in_words
from domain.moves import Move
from domain.refusals import IllegalMove, Refusal
from domain.state import Game
from domain.turns import make_move
from service.api.schemas.loading import load
from service.api.schemas.requests import MoveSchema
from workers.outside.program import NoMove

_MOVE = MoveSchema()


def legal_move(answer: object, game: Game, seat: int) -> Move:
    """It is read as the API would read it. Raises `NoMove`."""
    try:
        move: Move = load(_MOVE, answer)["move"]
    except Refusal as refusal:
        detail = f"answered {json.dumps(answer)[:80]!r}, which is not a move. {refusal.detail}"
        raise NoMove("illegal_move", "answered with what is not a move.", detail) from None
    try:
        make_move(game, MakeMove(seat, move))
    except Refusal as refusal:
        detail = f"made an illegal move: {in_words(move, game.rules)}. {refusal.detail}"
        code = refusal.rule if isinstance(refusal, IllegalMove) else refusal.code
        raise NoMove("illegal_move", f"made an illegal move ({code}).", detail) from None
    return move
