"""Days in a time zone, and the periods in which a rated game counts."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Literal, assert_never, get_args

from domain.competition.results import Result

Period = Literal["day", "week", "month"]
PERIODS: tuple[Period, ...] = get_args(Period)


@dataclass(frozen=True)
class Season:
    """One day, week or month, in one room or in all games."""

    period: Period
    first_day: date
    last_day: date
    room: str | None = None


def day_at(milliseconds: int, zone: tzinfo) -> date:
    return datetime.fromtimestamp(milliseconds // 1000, zone).date()


def start_of(day: date, zone: tzinfo) -> int:
    """Its first millisecond, also where the clocks skip midnight or have it twice."""
    return int(datetime.combine(day, time(), zone).timestamp()) * 1000


def end_of(day: date, zone: tzinfo) -> int:
    """The first millisecond that is past it."""
    return start_of(day + timedelta(1), zone)


def season_on(day: date, period: Period, room: str | None = None) -> Season:
    match period:
        case "day":
            first, days = day, 1
        case "week":
            first, days = day - timedelta(day.weekday()), 7
        case "month":
            first, days = day.replace(day=1), monthrange(day.year, day.month)[1]
        case _:
            assert_never(period)
    return Season(period, first, first + timedelta(days - 1), room)


def seasons_of(result: Result, zone: tzinfo) -> list[Season]:
    """A game belongs to the day on which it ended."""
    day, origin = day_at(result.ended_at, zone), result.origin
    rooms = [None, origin.id] if origin and origin.field == "room" else [None]
    return [season_on(day, period, room) for period in PERIODS for room in rooms]
