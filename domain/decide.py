"""Turn a command into the events that it causes, or refuse it."""

from typing import NamedTuple, assert_never

from domain import commands
from domain.consequences import consequence
from domain.events import Event, GameCreated, GameStarted
from domain.evolve import begin, evolve
from domain.pacing import Pace, unpaced
from domain.practice.move_notation import parse_move
from domain.refusals import Refusal
from domain.seating import endings, seats
from domain.seating.draw import with_draw
from domain.state import Game
from domain.turns import make_move


class Step(NamedTuple):
    """What one command did."""

    before: Game | None
    after: Game
    events: list[Event]


def decide(
    game: Game, command: commands.Command, at: int = 0, pace: Pace = unpaced
) -> tuple[Game, list[Event]]:
    """The game after one command, and all its events, to be stored together. Raises a `Refusal`."""
    events = _direct_events(game, command, at)
    if game.status == "waiting":
        events = with_draw(game, events)
    for event in events:
        game = evolve(game, event, at)
    return _settle(game, events, at, pace)


def open_game(created: GameCreated, at: int = 0, pace: Pace = unpaced) -> tuple[Game, list[Event]]:
    """A new game and its first events. It starts at once if no seat is open."""
    return _settle(begin(created, at), [created], at, pace)


def _direct_events(game: Game, command: commands.Command, at: int) -> list[Event]:
    if isinstance(command, commands.MakeMove):
        return make_move(game, command)
    if game.ended:
        raise Refusal("game_over", "The game is over.")
    match command:
        case commands.TakeSeat():
            return seats.take_seat(game, command)
        case commands.SeatBot():
            return seats.seat_bot(game, command, at)
        case commands.LeaveSeat():
            return seats.leave_seat(game, command)
        case commands.CallOff():
            return endings.call_off(game, command)
        case commands.Kick():
            return seats.kick(game, command, at)
        case commands.EndGame():
            return endings.end_game(game, command)
        case commands.StartWithBots():
            return seats.fill_with_bots(game)
        case commands.AbandonIdle():
            return [endings.abandoned(game, "idle")]
        case commands.TakeBack():
            return [endings.abandoned(game, "taken_back")]
        case _:
            assert_never(command)


def _settle(game: Game, events: list[Event], at: int, pace: Pace) -> tuple[Game, list[Event]]:
    repeats: tuple[str, ...] = ()
    while (event := consequence(game)) is not None:
        if isinstance(event, GameStarted):
            repeats = game.created.repeats
        events.append(event)
        game = evolve(game, event, at)
    for line in pace(repeats):
        # Only the move itself is repeated: the new players have not been late or away.
        event = make_move(game, parse_move(line))[-1]
        events.append(event)
        game, _ = _settle(evolve(game, event, at), events, at, pace)
    return game, events
