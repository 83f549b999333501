"""What a seat may do on its turn, and the event that records it."""

from domain import events as ev
from domain.commands import MakeMove
from domain.moves import Blind, Legal
from domain.phases import PHASES
from domain.refusals import IllegalMove, Refusal
from domain.state import Game
from domain.terms import MoveType

_ASKED: dict[MoveType, str] = {
    "bid": "It is time to bid.",
    "blind": "First choose whether to bid blind nil or look at your hand.",
    "call": "It is time to call.",
    "discard": "It is time to discard.",
    "pass": "It is time to pass cards.",
    "play": "It is time to play a card.",
}


def legal(game: Game, seat: int) -> Legal | None:
    """Exactly the moves that `decide` accepts from this seat; None if it is not to move."""
    deal = game.deal
    if deal is None or seat not in game.to_move:
        return None
    return PHASES[deal.phase].legal(game.deal_rules, deal, seat)


def note(game: Game, seat: int) -> str:
    """What the rules tell a seat that is to move."""
    assert game.deal
    return PHASES[game.deal.phase].note(game.deal_rules, game.deal, seat)


def make_move(game: Game, command: MakeMove) -> list[ev.Event]:
    """The move's own event, after any change that it makes to the player's being away."""
    seat, move, by, deal = command.seat, command.move, command.by, game.deal
    if game.ended:
        raise Refusal("game_over", "The game is over.")
    if by == "player" and game.removed and game.seats[seat].away == "removed":
        raise Refusal("forbidden", "You were removed from this game, and a bot plays your seat.")
    if deal is None:
        raise Refusal("game_not_started", "The game has not started: it is waiting for players.")
    to_move, seen = game.to_move, command.seen_version
    if seen not in (None, game.version) and not (
        seat in to_move and game.asked_version <= (seen or 0) < game.version
    ):
        raise Refusal("stale_move", f"The game is at version {game.version}, not {seen}. Look at it again.")
    if seat not in to_move:
        waiting = " and ".join(f"seat {other}" for other in to_move) or "the next deal"
        waiting += " to discard" * (deal.phase == "discarding")
        why = "You are sitting out this deal" if seat in deal.sitting_out else "It is not your turn"
        raise Refusal("not_your_turn", f"{why}: the game is waiting for {waiting}.")
    phase = PHASES[deal.phase]
    if move.type != (asked := phase.asks(deal, seat)):
        unoffered = "You have no blind choice to make. " if isinstance(move, Blind) else ""
        raise IllegalMove("wrong_phase", unoffered + _ASKED[asked])
    event = phase.event(game.deal_rules, deal, seat, move, by)

    player = game.seats[seat]
    if by == "player" and player.away:
        return [ev.SeatReturned(seat), event]
    if by == "clock" and player.late and not player.away and not isinstance(event, ev.HandSeen):
        return [ev.SeatAway(seat, "timeout"), event]
    return [event]
