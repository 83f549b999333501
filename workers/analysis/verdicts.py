"""The whole result of a replay, for the worker and the command line alike."""

from collections.abc import Callable, Iterator, Sequence

from domain.events import Recorded
from domain.evolve import step
from domain.logs import Log, audit
from domain.logs.moves import moves_in
from domain.moves import Move
from domain.state import Game
from domain.visibility import Json, Knowledge, knowledge
from domain.visibility.moves import shown_move

Decision = tuple[int, Knowledge, Move]

AUDIT_SHARE = 0.02
"""Of the progress, when there is also an analysis."""


def judge(log: Log, analyse: bool, progress: Callable[[float], None]) -> tuple[Json, list[Recorded]]:
    """The result, and the completed log. Only a valid log is analysed."""
    share = AUDIT_SHARE if analyse else 1.0
    verdict = audit(log, lambda done: progress(share * done))
    analysis = []
    if analyse and verdict.valid:
        analysis = analysis_of(
            list(decisions_in(verdict.events)), lambda done: progress(share + (1 - share) * done)
        )
    progress(1.0)
    return verdict.result() | {"analysis": analysis}, verdict.events


def analysis_of(decisions: Sequence[Decision], progress: Callable[[float], None]) -> list[Json]:
    # Loading the bots takes far longer than an audit.
    from workers.analysis.mistakes import analyse
    from workers.analysis.reasons import why

    known = {seq: seen for seq, seen, _move in decisions}
    return [
        {
            "seq": judgement.seq,
            "seat": judgement.seat,
            "move": shown_move(judgement.move),
            "best": shown_move(judgement.best),
            "loss": judgement.loss,
            "why": why(known[judgement.seq], judgement.best, instead_of=judgement.move),
        }
        for judgement in analyse(decisions, progress)
    ]


def decisions_in(events: Sequence[Recorded], game: Game | None = None) -> Iterator[Decision]:
    """Each move of a whole log, or of the deals that follow `game`, with what its seat knew just before."""
    moves = dict(moves_in(events))
    for recorded in events:
        if game and (command := moves.get(recorded.seq)):
            yield recorded.seq, knowledge(game, command.seat), command.move
        game = step(game, recorded)
