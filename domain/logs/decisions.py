"""A log as rows to learn from: what each seat saw, what it did, and how the deal went for it."""

from collections.abc import Iterator, Sequence

from domain.competition.results import lead
from domain.events import DealScored, MoveEvent, Recorded
from domain.evolve import step
from domain.logs.document import Log
from domain.logs.moves import moves_in
from domain.visibility import Json, Profile
from domain.visibility.bots import seat_view
from domain.visibility.moves import shown_move


def decisions(log: Log, events: Sequence[Recorded]) -> Iterator[Json]:
    """One for each move, forced or not, among the `events` that an audit of `log` gave."""
    moves, game = dict(moves_in(events)), None
    points = {r.event.deal: r.event.points for r in events if isinstance(r.event, DealScored)}
    profiles = {player_id: Profile(name) for player_id, name in log.names.items()}
    for recorded in events:
        if game and game.deal and (command := moves.get(recorded.seq)):
            seat, scored = command.seat, points.get(game.deal.number)
            yield {
                "game_id": log.game_id,
                "seq": recorded.seq,
                "seat": seat,
                "player_id": game.seats[seat].player_id,
                "level": game.seats[seat].level,
                "by": command.by if isinstance(recorded.event, MoveEvent) else None,
                "move": shown_move(command.move),
                "lead": scored and lead(game.rules, scored, game.rules.side_of[seat]),
                "view": seat_view(seat, game, log.game_id, profiles),
            }
        game = step(game, recorded)
