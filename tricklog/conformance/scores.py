"""A deal's lines, its counts and a game's winners are such as can be stored and shown."""

from collections.abc import Iterable

from domain.events import DealScored
from domain.state import Game
from domain.variants import VARIANTS
from tricklog.conformance.failure import Failure


def check_score(before: Game, scored: DealScored) -> None:
    """`before` is the game with the deal played out, but not yet scored."""
    rules, reasons = before.rules, VARIANTS[before.created.variant].reasons
    for line in scored.lines:
        if not _are_whole([line.points]):
            raise Failure("scores", f"the points of {line} are not an int.")
        if line.reason not in reasons:
            raise Failure("scores", f"the reason of {line} is not among the variant's reasons.")
        if line.side not in range(rules.sides):
            raise Failure("scores", f"{line} is for no side of this game.")
        if line.seat is not None and (line.seat, line.side) not in enumerate(rules.side_of):
            raise Failure("scores", f"the seat of {line} is not of that side.")
    if not _are_whole((*scored.scores, *scored.bags)):
        raise Failure("scores", f"the scores {scored.scores} and bags {scored.bags} are not all ints.")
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


def check_winners(game: Game) -> None:
    sides = set(game.winners) & set(range(game.rules.sides))
    if len(sides) < len(game.winners):
        raise Failure("ending", f"the winners {game.winners} are not sides of this game, each named once.")


def _are_whole(numbers: Iterable[object]) -> bool:
    return all(type(number) is int for number in numbers)
