"""What a rating is, and the order in which a result puts its sides."""

from dataclasses import dataclass

from domain.competition.results import Result, SeatResult
from domain.timing.schedule import DAY_MS
from domain.variants.variant import BotRatings

FIRST_RATING = 1500
PROVISIONAL_GAMES = 10
"""A rating is provisional until this many rated games."""
ACTIVE_MS = 30 * DAY_MS
"""A player stays on a leaderboard for this long after their last rated game."""

_UNRECORDED = {
    "spades": BotRatings(easy=1220, strong=1800),
    "black_maria": BotRatings(easy=1270, strong=1710),
    "dirty_lady": BotRatings(easy=1290, strong=1750),
    "hearts": BotRatings(easy=1270, strong=1760),
    "oh_hell": BotRatings(easy=1200, strong=1740),
    "whist": BotRatings(easy=1380, strong=1630),
}
"""For the stored results that have no `bot_ratings`. Ratings follow from these, so they never change."""


@dataclass(frozen=True)
class RatingChange:
    before: int
    after: int


@dataclass(frozen=True)
class Statistics:
    """One player's in one variant."""

    variant: str
    rating: int | None
    rated_games: int
    totals: dict[str, int]
    counts: dict[str, int]
    """The variant's own. One that is 0 may be left out."""


@dataclass(frozen=True)
class Leaderboard:
    """Which one is meant. People and programs are never ranked together."""

    variant: str
    bots: bool = False


@dataclass(frozen=True)
class Ranked:
    """A row of a leaderboard."""

    rank: int
    player_id: str
    rating: int
    rated_games: int
    won: int | None = None
    games: int | None = None
    """Only a period's rows have these two."""


def rated_seats(result: Result) -> list[SeatResult]:
    """The players whose ratings a result changes. In an abandoned game, those are only its forfeiters."""
    return [seat for seat in result.seats if result.rated and seat.player_id and seat.outcome != "none"]


def bot_rating_in(result: Result, level: str | None) -> int:
    """In a rated game that has ended, whatever has become of its variant since."""
    ratings = result.bot_ratings or _UNRECORDED[result.variant]._asdict()
    return ratings.get(level or "normal", FIRST_RATING)


def places(result: Result) -> list[int]:
    """For each side, how many finished ahead of it. The losers of a game that was decided are level."""
    leads = {seat.side: 0 if result.reason == "decision" else seat.lead for seat in result.seats}
    standings = [
        (side in result.winners, 0 if side in result.winners else leads[side]) for side in sorted(leads)
    ]
    return [sum(other > own for other in standings) for own in standings]


def share_of_loss(result: Result, seat: SeatResult) -> float:
    """A player who lost beside a forfeiter did not choose the bot that took over."""
    let_down = any(other.side == seat.side and other.outcome == "forfeited" for other in result.seats)
    return 0.5 if let_down and seat.outcome == "lost" else 1.0
