"""Each day's numbers, from the feed. A game counts on the day, in UTC, on which it ended."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from sqlalchemy import BigInteger, Column, Connection, Integer, MetaData, String, Table, select

from domain.competition.results import Result
from domain.parsing import timestamp
from domain.timing.schedule import DAY_MS
from domain.visibility import Json
from service.app.services import Services
from service.history.bulk import add
from service.history.feed import FeedEntry
from service.history.projection import Projection
from service.history.projections import require_built
from service.history.tables import Id

# A `figure` is `players`, `forfeits`, `games` by variant, or `waits` by their length in seconds.
daily_figures = Table(
    "daily_figures",
    MetaData(),
    Column("day", Integer, primary_key=True),
    Column("figure", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("total", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

daily_players = Table(
    "daily_players",
    MetaData(),
    Column("day", Integer, primary_key=True),
    Column("player_id", Id, primary_key=True),
    Column("games", Integer, nullable=False),
    sqlite_with_rowid=False,
)


def activity(services: Services, days: int) -> Json:
    """Oldest first, up to today."""
    today = services.store.clock.now() // DAY_MS
    wanted = range(today - days + 1, today + 1)
    figures = defaultdict[tuple[int, str], Counter[str]](Counter)

    def read(db: Connection) -> None:
        require_built(db, PROJECTION.name)
        query = select(daily_figures).where(daily_figures.c.day >= wanted[0], daily_figures.c.total > 0)
        for day, figure, kind, total in db.execute(query):
            figures[day, figure][kind] = total

    services.history.database.read(read)
    signups = services.store.directory.signups([day * DAY_MS for day in (*wanted, today + 1)])
    items = [
        {
            "date": timestamp(day * DAY_MS)[:10],
            "new_players": new_players,
            "players": figures[day, "players"].total(),
            "games": figures[day, "games"].total(),
            "games_by_variant": dict(figures[day, "games"]),
            "forfeits": figures[day, "forfeits"].total(),
            "median_wait_seconds": _median(figures[day, "waits"]),
        }
        for day, new_players in zip(wanted, signups, strict=True)
    ]
    return {"items": items, "next": None}


def count_up(db: Connection, entries: Sequence[FeedEntry]) -> None:
    figures, played = Counter[tuple[int, str, str]](), Counter[tuple[int, str]]()
    for entry in entries:
        result, day = entry.result, entry.result.ended_at // DAY_MS
        # Results from before `started_at` was kept show it by what came of them.
        started = result.started_at or result.deals or any(seat.outcome != "none" for seat in result.seats)
        if started and result.reason != "taken_back":
            for figure, kind in _figures_of(result):
                figures[day, figure, kind] += entry.sign
            for player_id in filter(None, (seat.player_id for seat in result.seats)):
                played[day, player_id] += entry.sign
    theirs = select(daily_players).where(
        daily_players.c.day.in_({day for day, _ in played}),
        daily_players.c.player_id.in_({player_id for _, player_id in played}),
    )
    before = Counter({(day, id_): games for day, id_, games in (db.execute(theirs) if played else ())})
    for (day, player_id), games in played.items():
        figures[day, "players", ""] += (before[day, player_id] + games > 0) - (before[day, player_id] > 0)
    add(db, daily_players, [{"day": day, "player_id": id_, "games": n} for (day, id_), n in played.items()])
    add(
        db,
        daily_figures,
        [dict(zip(daily_figures.c.keys(), (*key, n), strict=True)) for key, n in figures.items()],
    )


def _figures_of(result: Result) -> Iterator[tuple[str, str]]:
    yield "games", result.variant
    yield from (("forfeits", "") for seat in result.seats if seat.outcome == "forfeited")
    if result.quick_match and result.started_at:
        seconds = round(max(result.started_at - result.created_at, 0) / 1000)
        yield "waits", str(round(seconds, min(2 - len(str(seconds)), 0)))  # Two digits keep a day's rows few.


def _median(waits: Counter[str]) -> float | None:
    """Without listing each wait: the middle one or two are found by counting up to them."""
    middles, passed, found = [(waits.total() - 1) // 2, waits.total() // 2], 0, []
    for seconds in sorted(waits, key=int):
        found += [int(seconds) for place in middles if passed <= place < passed + waits[seconds]]
        passed += waits[seconds]
    return median(found) if found else None


PROJECTION = Projection("activity", [daily_figures, daily_players], count_up)
