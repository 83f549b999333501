"""Whose turn it has become, which is told outside the game."""

from collections.abc import Sequence

from domain import events as ev
from domain.state import Game
from domain.timing.schedule import played_by_bot


def expected(game: Game) -> list[str]:
    """The players whose move the game is waiting for: no bot is about to make it for them."""
    seats = [game.seats[number] for number in game.to_move]
    return [seat.player_id for seat in seats if seat.player_id and not played_by_bot(game, seat)]


def begins_a_turn(events: Sequence[ev.Event]) -> bool:
    """Looking at a blind hand, another seat's pass or discard, and comings and goings do not."""
    return any(
        isinstance(event, ev.CardPlayed | ev.BidMade | ev.CallMade | ev.PassesExchanged) for event in events
    )


def newly_expected(before: Game | None, after: Game, events: Sequence[ev.Event]) -> list[str]:
    players = expected(after)
    if not players or before is None or begins_a_turn(events) or _phase(before) != _phase(after):
        return players
    return [player_id for player_id in players if player_id not in expected(before)]


def _phase(game: Game) -> str | None:
    return game.deal.phase if game.deal else None
