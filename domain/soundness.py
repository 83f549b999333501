"""Whether what a game's rules have just brought about makes sense. An installed game may return anything."""

from collections.abc import Iterable, Iterator

from domain import events as ev
from domain.cards import SUITS
from domain.moves import Legal
from domain.state import Game
from domain.turns import legal, note
from domain.variants.typecheck import mistyped

LARGEST = 10**9
"""Of a score or a count, either way from 0. The database adds them up, and clients hold them in 32 bits."""


class Unsound(Exception):
    """Its message names no card."""


def require_sound(game: Game, events: Iterable[ev.Event]) -> None:
    """`game` is as these events leave it. Raises `Unsound`."""
    for fault in _faults(game, events):
        raise Unsound(fault)


def _faults(game: Game, events: Iterable[ev.Event]) -> Iterator[str]:
    seats, sides = range(len(game.seats)), range(len(game.scores))
    for event in events:
        yield from mistyped(event, type(event), event.type)
        match event:
            case ev.DealScored():
                yield from _among(sides, [line.side for line in event.lines], "The side of a line")
                yield from _among(seats, [line.seat for line in event.lines], "The seat of a line")
                if any(abs(n) > LARGEST for n in (*event.scores, *event.bags, *event.points)):
                    yield f"A score is beyond {LARGEST:,}."
            case ev.TrumpChosen():
                yield from _among(seats, [event.seat, event.taken_by, *event.sitting_out], "A chosen seat")
                if event.trump not in (None, *SUITS):
                    yield f"The trump is not one of {', '.join(SUITS)}."
                if event.taken_by is not None and not _lies_on_the_table(game):
                    yield "The turned card is taken, but none was left on the table."
            case ev.GameFinished():
                yield from _among(sides, event.winners, "A winner")
    yield from _among(seats, game.to_move, "A seat to move")
    for seat in game.to_move:
        yield from _choice_faults(game, seat)


def _lies_on_the_table(game: Game) -> bool:
    assert game.deal
    plan = game.rules.plan(game.deal.number)
    return plan.turned_at is not None and plan.holder_of_turned(0, len(game.seats)) is None


def _choice_faults(game: Game, seat: int) -> Iterator[str]:
    choice = legal(game, seat)
    assert choice and game.deal
    yield from mistyped(choice, Legal, "legal")
    yield from mistyped(note(game, seat), str, f"{choice.type}_rule")
    for call in choice.calls:
        yield from mistyped(game.rules.call_title(call), str, "call_title")
    if not set(choice.cards) <= set(game.deal.hands[seat]):
        yield "A seat is offered a card that it does not hold."
    if choice.type != "blind" and len(choice.cards or choice.bids or choice.calls) < (choice.count or 1):
        yield f"A seat has no legal {choice.type}."


def _among(numbers: range, found: Iterable[int | None], what: str) -> Iterator[str]:
    if any(number not in (None, *numbers) for number in found):
        yield f"{what} is not from 0 to {numbers[-1]}."
