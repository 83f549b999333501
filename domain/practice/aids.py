"""A learner's aids: who may have a hint, and where an undo goes back to."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain import events as ev
from domain.frozen import replace
from domain.logs.moves import moves_in
from domain.moves import Blind, Move
from domain.practice.forks import repeats_of
from domain.refusals import Refusal
from domain.state import Game


@dataclass(frozen=True)
class Hint:
    move: Move
    why: str
    alternatives: Sequence[tuple[Move, float]]
    """Each with the points of lead that it loses."""


def require_aids(game: Game) -> None:
    if not game.created.aids:
        raise Refusal("forbidden", "Hints and undo are only for a game that was made with aids: true.")


def require_turn(game: Game, seat: int) -> None:
    if game.ended:
        raise Refusal("game_over", "The game is over.")
    if seat not in game.to_move:
        raise Refusal("not_your_turn", "A hint is for your own turn, and it is not your turn.")


def undone(log: Sequence[ev.Recorded], game_id: str, seat: int) -> ev.GameCreated:
    """The first event of a game that stands just before this seat's last move, with the same deals to come.

    Moves that the clock or a bot made for the seat are passed over.
    """
    created = log[0].event
    assert isinstance(created, ev.GameCreated)
    own = [(seq, command) for seq, command in moves_in(log) if command.seat == seat]
    # The log does not say who chose to look at a hand. Whoever made the bid after it did.
    chosen = [
        seq
        for seq, command in own
        if command.by == "player" or (command.move == Blind(False) and seq == own[-1][0])
    ]
    if not chosen:
        raise Refusal("nothing_to_undo", "You have made no move in this game yet.")
    past = log[: chosen[-1] - 1]
    return replace(created, forked_from=ev.ForkPoint(game_id, len(past)), repeats=repeats_of(past))
