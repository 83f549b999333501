"""A deal's lines explain its score, and its counts are those that the game declares."""

from domain.events import DealScored
from domain.state import Game
from domain.variants import VARIANTS
from tricklog.conformance.failure import Failure


def check_score(before: Game, scored: DealScored) -> None:
    """`before` is the game with the deal played out, but not yet scored."""
    rules, reasons = before.rules, VARIANTS[before.created.variant].reasons
    for line in scored.lines:
        if line.reason not in reasons:
            raise Failure("scores", f"the reason of {line} is not among the variant's reasons.")
        if line.seat is not None and (line.seat, line.side) not in enumerate(rules.side_of):
            raise Failure("scores", f"the seat of {line} is not of that side.")
    for side, score in enumerate(before.scores):
        points = sum(line.points for line in scored.lines if line.side == side)
        if (scored.points[side], scored.scores[side]) != (points, score + points):
            went = f"it scores {scored.points[side]} and goes from {score} to {scored.scores[side]}"
            raise Failure("scores", f"the lines of side {side} add up to {points}, but {went}.")


def check_counts(before: Game, scored: DealScored) -> None:
    assert before.deal
    rules, tricks = before.rules, before.deal.tricks
    taken = [[c for t in tricks if t.winner == seat for c in t.cards] for seat in range(rules.players)]
    counts = rules.counts(taken, scored)
    if [len(own) for own in counts] != [len(rules.counted)] * rules.players:
        wanted = f"for each of {rules.players} seats, one number for each of {rules.counted}"
        raise Failure("counts", f"counts gave {counts}, but must give, {wanted}.")
    if not all(isinstance(count, int) for own in counts for count in own):
        raise Failure("counts", f"counts gave {counts}, which are not all ints.")
