"""A move as one short line, such as `2 bot play AS`. A fork keeps its past so until it starts."""

from domain.commands import MakeMove
from domain.moves import Bid, Blind, Call, Discard, Move, Pass, Play
from domain.parsing import one_of
from domain.terms import MOVERS


def write_move(command: MakeMove) -> str:
    match command.move:
        case Play(word) | Call(word):
            what = word
        case Pass(cards) | Discard(cards):
            what = " ".join(cards)
        case Bid(number) | Blind(number):
            what = str(int(number))
    return f"{command.seat} {command.by} {command.move.type} {what}"


def parse_move(line: str) -> MakeMove:
    """
    >>> write_move(parse_move("1 player pass 2D QS AS"))
    '1 player pass 2D QS AS'
    """
    seat, by, kind, *what = line.split()
    move: Move
    match kind:
        case "play":
            move = Play(what[0])
        case "pass":
            move = Pass(tuple(what))
        case "discard":
            move = Discard(tuple(what))
        case "call":
            move = Call(" ".join(what))
        case "bid":
            move = Bid(int(what[0]))
        case _:
            move = Blind(what[0] == "1")
    return MakeMove(int(seat), move, one_of(by, MOVERS))
