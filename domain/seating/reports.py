"""Players' reports of one another."""

from dataclasses import dataclass
from typing import Literal, get_args

from domain.refusals import Fault, Invalid, Refusal
from domain.state import Game
from domain.visibility.company import hides_company

ReportReason = Literal["cheating", "stalling", "name", "other"]
ReportStatus = Literal["open", "closed"]
REPORT_REASONS: tuple[ReportReason, ...] = get_args(ReportReason)
REPORT_STATUSES: tuple[ReportStatus, ...] = get_args(ReportStatus)


@dataclass(frozen=True)
class Report:
    id: str
    game_id: str
    seat: int
    player_id: str | None
    """None for a bot's seat."""
    reporter_id: str
    reason: ReportReason
    created_at: int
    reported_name: str | None = None
    """As it was then, if that is the complaint, since the player may change it."""
    status: ReportStatus = "open"
    closed_at: int | None = None


def reported_player(game: Game, reporter_id: str, seat: int) -> str | None:
    """Who is in the seat, or None for a bot. Raises a `Refusal` unless the reporter may report it."""
    own = game.seat_of(reporter_id)
    if own is None:
        raise Refusal("not_seated", "Only somebody with a seat in this game may report one.")
    if hides_company(game):
        raise Refusal("game_not_started", "Nobody is shown who is at a rated match until it starts.")
    if not 0 <= seat < len(game.seats):
        raise Invalid(Fault("/seat", f"Expected a seat from 0 to {len(game.seats) - 1}, not {seat}."))
    if seat == own or game.seats[seat].kind == "open":
        raise Invalid(Fault("/seat", "That is your own seat." if seat == own else "Nobody is in that seat."))
    return game.seats[seat].player_id
