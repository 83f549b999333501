"""What is shown of a result. It holds no card, seed, invite or name."""

from collections.abc import Mapping

from domain.competition.ratings import RatingChange, bot_rating_in
from domain.competition.results import Result, SeatResult
from domain.visibility.events import Json, shown_origin, shown_time


def shown_result(
    game_id: str,
    result: Result,
    number: int | None = None,
    voided: bool = False,
    changes: Mapping[str, RatingChange] | None = None,
) -> Json:
    """Once it is in the feed it has a `number`, and if it is rated, `changes` by player."""
    return {
        "game_id": game_id,
        "number": number,
        "variant": result.variant,
        "options": result.options,
        "status": result.status,
        "reason": result.reason,
        "practice": result.practice,
        "quick_match": result.quick_match,
        "rated": result.rated,
        "challenge_id": result.challenge_id,
        **shown_origin(result.origin),
        "metadata": result.metadata,
        "voided": voided,
        "created_at": shown_time(result.created_at),
        "started_at": shown_time(result.started_at),
        "ended_at": shown_time(result.ended_at),
        "deals": result.deals,
        "scores": list(result.scores),
        "winners": list(result.winners),
        "seats": [
            {
                "seat": seat.seat,
                "side": seat.side,
                "player_id": seat.player_id,
                "level": seat.level,
                "outcome": seat.outcome,
                "forfeit_reason": seat.forfeit_reason,
                "lead": seat.lead,
                "counts": seat.counts,
                **_ratings(result, seat, changes or {}),
            }
            for seat in result.seats
        ],
    }


def _ratings(result: Result, seat: SeatResult, changes: Mapping[str, RatingChange]) -> Json:
    change = changes.get(seat.player_id or "")
    if changes and seat.level and seat.player_id is None and seat.outcome != "none":
        change = RatingChange(fixed := bot_rating_in(result, seat.level), fixed)
    return {"rating_before": change and change.before, "rating_after": change and change.after}
