"""The ways in which a game ends before it has been played out."""

from domain import events as ev
from domain.commands import CallOff, EndGame
from domain.frozen import replace
from domain.refusals import Fault, Invalid, Refusal, pointer
from domain.seating.hosting import is_host
from domain.state import Game
from domain.terms import AbandonReason


def abandoned(game: Game, reason: AbandonReason) -> ev.GameAbandoned:
    return ev.GameAbandoned(reason, replace(game, reason=reason).publishable_seed)


def call_off(game: Game, command: CallOff) -> list[ev.Event]:
    if game.created.creator_id is None:
        raise Refusal("forbidden", "This game has no host, so only the operator may call it off.")
    if not is_host(game, command.player_id):
        raise Refusal("forbidden", "Only the host may call it off.")
    if game.status != "waiting" and others_stay(game, command.player_id):
        raise Refusal("forbidden", "The game has started and others are playing. You may leave your seat.")
    return [abandoned(game, "called_off")]


def end_game(game: Game, command: EndGame) -> list[ev.Event]:
    return [decision(game, command.winners) if command.winners else abandoned(game, "operator")]


def decision(game: Game, winners: tuple[int, ...]) -> ev.GameFinished:
    """The scores stay as they were after the last deal that was played out."""
    sides = len(game.scores)
    for place, side in enumerate(winners):
        if not 0 <= side < sides:
            raise Invalid(
                Fault(pointer("winners", place), f"Expected a side from 0 to {sides - 1}, not {side}.")
            )
        if side in winners[:place]:
            raise Invalid(Fault(pointer("winners", place), f"Side {side} is named more than once."))
    if game.status == "waiting":
        raise Refusal("game_not_started", "The game has not started, so it can have no winners.")
    return ev.GameFinished(tuple(sorted(winners)), game.scores, game.publishable_seed, "decision")


def others_stay(game: Game, player_id: str | None) -> bool:
    return any(seat.kind == "human" and seat.player_id != player_id and not seat.gone for seat in game.seats)
