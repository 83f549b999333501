from datetime import date, timedelta
from zoneinfo import ZoneInfo

import pytest

from domain.competition.seasons import day_at, end_of, season_on, start_of


@pytest.mark.parametrize(
    ("name", "day", "hours"),
    [
        ("Europe/London", date(2024, 3, 31), 23),
        ("Europe/London", date(2024, 10, 27), 25),
        ("America/Santiago", date(2024, 9, 8), 23),  # It has no midnight.
        ("America/Havana", date(2024, 11, 3), 25),  # It has two.
        ("Asia/Kathmandu", date(2024, 1, 1), 24),
    ],
)
def test_a_day_holds_just_the_times_that_fall_on_it(name, day, hours):
    zone = ZoneInfo(name)
    start, end = start_of(day, zone), end_of(day, zone)
    assert end - start == hours * 3_600_000
    found = [day_at(time, zone) for time in (start - 1, start, end - 1, end)]
    assert found == [day - timedelta(1), day, day, day + timedelta(1)]


@pytest.mark.parametrize(
    ("period", "on", "days"),
    [("week", "2027-01-03", "2026-12-28 2027-01-03"), ("month", "2028-02-10", "2028-02-01 2028-02-29")],
)
def test_a_periods_first_and_last_days(period, on, days):
    season = season_on(date.fromisoformat(on), period)
    assert f"{season.first_day} {season.last_day}" == days
