"""Judge the decisions of a game, each by what its seat could know."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.moves import Discard, Move, Pass, Play
from domain.visibility import Knowledge
from workers.bots.card_memory import lowest_equals
from workers.bots.natural import departures, natural
from workers.bots.search import best_move
from workers.bots.searchable import Searchable, position_of

_SEARCH_PLAYOUTS = 4000
_BATCHES, _STEPS = 20, 10
_SURE = 4.0
"""A loss is reported only if it is this many standard errors: a game has hundreds of chances to be fooled."""
_LEAST_LOSS = 0.1


@dataclass(frozen=True)
class Judgement:
    """`loss` is in points of the side's lead over the others. If it is 0, `best` is the move itself."""

    seq: int
    seat: int
    move: Move
    best: Move
    loss: float


def analyse(
    decisions: Sequence[tuple[int, Knowledge, Move]], progress: Callable[[float], None]
) -> list[Judgement]:
    """One judgement for each decision with a choice, in order, and the same every time.

    A decision is an event's `seq`, what the seat knew, and its move. `progress` is told the share done.
    """
    choices = [each for each in decisions if has_choice(each[1])]
    judgements = []
    for done, (seq, knowledge, move) in enumerate(choices):
        progress(done / len(choices))
        judgements.append(Judgement(seq, knowledge.seat, move, *_judge(knowledge, move)))
    progress(1.0)
    return judgements


def has_choice(knowledge: Knowledge) -> bool:
    legal = knowledge.legal
    return legal.type == "blind" or len(legal.bids + legal.calls) > 1 or len(legal.cards) > (legal.count or 0)


def _judge(knowledge: Knowledge, move: Move) -> tuple[Move, float]:
    # One seed for all: a judgement depends on the position alone, not on how its log is numbered.
    position = position_of(knowledge, random.Random(0), to_win=False)
    playouts = min(_SEARCH_PLAYOUTS, 2 * position.playouts)
    leanings = position.candidates()
    best = best_move(position, leanings, playouts, departures(position, leanings))
    made, best = standard(position, move), standard(position, best)
    if made == best:
        return move, 0.0
    # Fresh worlds, because the ones that chose the best move flatter it. Neighbouring worlds are alike,
    # so the error comes from the means of batches.
    batch = max(1, playouts // (4 * _BATCHES))
    results = position.results(position.worlds(_BATCHES * batch, _STEPS), [best, made])
    losses = (results[:, 0] - results[:, 1]).reshape(_BATCHES, batch).mean(axis=1)
    loss, error = float(losses.mean()), float(losses.std(ddof=1)) / _BATCHES**0.5
    return (
        (natural(position, best), round(loss, 1)) if loss >= max(_SURE * error, _LEAST_LOSS) else (move, 0.0)
    )


def standard(position: Searchable, move: Move) -> Move:
    """The same move, made with the highest of any equal cards, or the lowest in a discard."""
    if isinstance(move, Play):
        return Play(next(run[-1] for run in position.equivalents() if move.card in run))
    if isinstance(move, Discard):
        return Discard(lowest_equals(position.equivalents(), move.cards))
    if isinstance(move, Pass):
        runs = position.equivalents()
        return Pass(tuple(card for run in runs for card in run[len(set(run) - set(move.cards)) :]))
    return move
