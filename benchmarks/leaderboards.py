"""What ratings cost as players grow in number. Run `python -m benchmarks.leaderboards [CASE ...]`."""

import random
from contextlib import closing
from dataclasses import replace
from itertools import product
from statistics import median
from unittest.mock import patch

from benchmarks.cases import run_cases
from benchmarks.history import KINDS, deployment, seconds_for
from benchmarks.rig import cpu_seconds
from domain.competition.ratings import ACTIVE_MS
from domain.competition.seasons import PERIODS
from domain.variants.declaration import TALLIES
from domain.visibility import Profile
from service.app.accounts.tokens import EVERYTHING
from service.history.database import Database
from tests.support.api import Client, ok
from tests.support.rated_results import append_results, rated_result
from workers.jobs.kinds import RESULTS

CALLERS = 20
LEADERS = 51


def fill(api, count, more=()):
    """Rate `count` players around 1500, with their last games spread over 30 days and one more minute.

    So all but a minute's worth are listed, and those have lapsed since a worker last looked. Only the leaders
    and the callers, who stand anywhere, are also in Redis. One in 256 is a bot. Returns the callers.
    `more` are further statements.
    """
    now, step = api.store.clock.now(), (ACTIVE_MS + 60_000) / count
    players = [api.sign_up(bot=number >= CALLERS + LEADERS) for number in range(CALLERS + 2 * LEADERS)]
    ratings = [*range(1000, 2000, 1000 // CALLERS), *[*range(2300, 2300 + LEADERS)] * 2]
    bots = ", ".join(f"'{player.id}'" for player in players[-LEADERS:])
    known = ", ".join(
        f"('{p.id}', 'spades', {r}, {r}, 80, 25, {now})" for p, r in zip(players, ratings, strict=True)
    )
    with (
        closing(Database(api.settings.database_url, patient=True)) as database,
        database.transaction("write") as db,
    ):
        sqlite, others = db.dialect.name == "sqlite", count - len(players)
        id_ = "printf('%024x', i)" if sqlite else "lpad(to_hex(i), 24, '0')"
        uniform = "abs(random() % 400)" if sqlite else "floor(random() * 400)"
        for statement in (
            "PRAGMA cache_size = -500000" if sqlite else "SET LOCAL work_mem = '256MB'",
            f"""WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {others})
            INSERT INTO ratings SELECT {id_}, 'spades', 700 + {" + ".join([uniform] * 4)}, 1500, 80, 25,
            CAST({now} - i * {step} AS BIGINT) FROM n""",
            f"INSERT INTO ratings VALUES {known}",
            f"INSERT INTO player_totals SELECT player_id, variant{', 25' * len(TALLIES)} FROM ratings",
            "INSERT INTO player_counts SELECT player_id, variant, 'bags', 25 FROM ratings",
            f"""INSERT INTO leaderboard SELECT player_id, variant, rating, rated_games, played_at,
            player_id LIKE '{"0" * 16}%%00' OR player_id IN ({bots}) FROM ratings""",
            """INSERT INTO leaderboard_counts
            SELECT variant, bot, rating, count(*) FROM leaderboard GROUP BY 1, 2, 3""",
            *more,
            *([] if sqlite else ["ANALYZE"]),  # PostgreSQL does so by itself, and SQLite never does.
        ):
            db.exec_driver_sql(statement)
    return players[:CALLERS]


def sign_up_those_shown(api, callers, requests):
    """Put in Redis each player whom these requests list, who would otherwise be taken for deleted."""
    load = api.store.players.load

    def signing_up(player_ids):
        for id_ in set(player_ids) - load(player_ids).keys():
            api.store.players.create(
                id_, Profile("Player", False), api.services.tokens.make(id_, EVERYTHING).token
            )
        return load(player_ids)

    with patch.object(api.store.players, "load", signing_up):
        for caller, request in product(callers, requests.values()):
            ok(request(caller))


def compare(requests, many, few, more=()):
    """The first of the requests gives the caller's own row."""
    print(f"{'Milliseconds for a request':<39}{few:>8,}{many:>11,}   ratio")
    for kind in KINDS:
        with deployment(kind) as small, deployment(kind) as large:
            callers = fill(small, few, more), fill(large, many, more)
            for api, theirs in zip((small, large), callers, strict=True):
                sign_up_those_shown(api, theirs, requests)
            last = ok(next(iter(requests.values()))(callers[1][0]))
            assert len(last["items"]) == 50 and last["you"]["rank"] > 0.9 * many, last["you"]
            for name, request in requests.items():
                rounds = [
                    [seconds_for(lambda c=each[n % CALLERS], r=request: r(c)) for each in callers]
                    for n in range(200)
                ]
                a, b = (1000 * median(times) for times in zip(*rounds, strict=True))
                ratio = median(y / x for x, y in rounds)
                print(f"  {kind:<12}{name:<25}{a:>8.2f}{b:>11.2f}{ratio:>8.2f}", flush=True)


def scale(many=1_000_000, few=1000):
    requests = {
        "first page and own rank": lambda caller: caller.get("/v1/leaderboards/spades"),
        "the bots' first page": lambda caller: caller.get("/v1/leaderboards/spades", bots=True),
        "a player's statistics": lambda caller: caller.get(f"/v1/players/{caller.id}/stats"),
    }
    compare(requests, many, few)


def periods(many=100_000, few=10_000):
    """Everyone has played in a day, its week and its month, and has won more the higher they are rated."""

    def whole(caller, **query):
        response = caller.get("/v1/leaderboards/spades", period="month", on="2026-06-01", **query)
        assert response.text.count('"rank"') >= 50, response.text
        return response

    requests = {
        "first page and own rank": whole,
        "first page, no token": lambda caller: whole(Client(caller.http)),
        "a page 95% down": lambda caller: whole(caller, cursor=f"41_{0x1000:024x}"),
        "around me": lambda caller: whole(caller, around="me"),
    }
    more = [
        """INSERT INTO season_players
        SELECT player_id, CASE WHEN bot THEN 'bots' ELSE 'people' END FROM leaderboard""",
        *(
            f"""INSERT INTO season_totals SELECT player_id, variant, '', '{period}', '2026-06-01', ladder,
            rating / 10 - 70, 200 FROM ratings JOIN season_players USING (player_id)"""
            for period in PERIODS
        ),
        """INSERT INTO season_counts SELECT variant, room, period, first_day, ladder, won, count(*)
        FROM season_totals GROUP BY 1, 2, 3, 4, 5, 6""",
    ]
    compare(requests, many, few, more)


def recording(players=20_000, rounds=40):
    print(f"The feed and its projections, in batches of {RESULTS.batch} games of four: CPU ms a game")
    rng, ids = random.Random(1), [f"{number:024x}" for number in range(1, players // 2)]
    for kind in KINDS:
        with deployment(kind) as api:
            fill(api, players)
            api.services.history.head()  # So that its connection's process is counted.

            def seconds(rated, api=api):
                tables, now = [rng.sample(ids, 4) for _ in range(RESULTS.batch)], api.store.clock.now()
                results = [replace(rated_result("spades", t, (1, 0), now), rated=rated) for t in tables]
                start = cpu_seconds(pids := api.pids())
                append_results(api.services.history, results)
                return (cpu_seconds(pids) - start) / RESULTS.batch

            times = [(seconds(False), seconds(True)) for _ in range(rounds)]
            unrated, rated = (1000 * median(each) for each in zip(*times, strict=True))
            print(
                f"  {kind:<12}unrated {unrated:.2f}, rated {rated:.2f}, ratio {rated / unrated:.1f}",
                flush=True,
            )


if __name__ == "__main__":
    run_cases(__doc__, scale, periods, recording)
