"""What the console's screens cost among many players. Run `python -m benchmarks.support [CASE ...]`."""

import random
from dataclasses import replace
from statistics import median
from unittest.mock import patch

from benchmarks.cases import run_cases
from benchmarks.history import KINDS, deployment, seconds_for
from domain.creation import Plan, first_event
from domain.events import Occupant
from domain.timing.schedule import DAY_MS
from domain.visibility import Profile
from service.app.play.games import new_secrets
from service.features import FEATURES, SUPPORT
from service.features.support.tables import reports
from service.history import bulk
from service.history.database import Database
from service.store import keys
from service.store.connection.pool import Pool
from service.store.players.records import Token
from tests.support.api import OPERATOR_KEY, Client, a_legal_move, ok
from tests.support.rated_results import append_results, rated_result

FIRST_NAMES = [
    f"{consonant}{vowel}{end}" for consonant in "BCDFGHJKLMNPRSTVWZ" for vowel in "aeiou" for end in "lnrs"
]
REGULARS_GAMES = 200


def fill(api, count):
    """Players who signed up over 30 days, of whom a tenth are called Player and one in 100 is banned.

    The oldest fortieth are called Veteran, which is about the worst case for a search.
    For every 10 there is a running game, for every 20 a report, and for every 2 a result.
    Returns the id of one more, who has 200 results and 10 running games whatever the count, and a report's.
    """
    rng, store, now = random.Random(1), api.store, api.store.clock.now()
    api.redis.client.config_set("appendfsync", "no")
    ids, regular = [keys.new_id() for _ in range(count)], api.sign_up("Regular").id
    for number, id_ in enumerate(ids):
        name = f"{'Player' if number % 10 == 0 else rng.choice(FIRST_NAMES)} {rng.randrange(10_000)}"
        name, age = (
            (f"Veteran {number}", 30 * DAY_MS) if number % 40 == 3 else (name, rng.randrange(30 * DAY_MS))
        )
        store.players.create(id_, Profile(name), Token(id_, id_, now - age))
        if number % 100 == 1:
            store.players.change(id_, lambda _: {"banned_until": now + DAY_MS})
    for id_ in (*ids[::10], *[regular] * 10):
        seats = (Occupant("human", id_), *[Occupant("bot", level="normal")] * 3)
        api.services.games.begin(keys.new_id(), first_event(Plan("spades", id_, seats), *new_secrets()))

    def result(first):
        ended_at = now - rng.randrange(30 * DAY_MS)
        made = rated_result("spades", [first, *rng.sample(ids, 3)], (1, 0), ended_at)
        return replace(made, rated=first == regular, quick_match=True, started_at=1 + rng.randrange(60_000))

    firsts = [*[regular] * REGULARS_GAMES, *[keys.new_id() for _ in range(count // 2)]]
    for start in range(0, len(firsts), 200):
        append_results(api.services.history, list(map(result, firsts[start : start + 200])))
    game_id = api.services.listings.running(regular)[0].id
    rows = [
        {
            "id": id_,
            "game_id": game_id,
            "seat": 0,
            "player_id": regular if n < 5 else id_,
            "reporter_id": ids[n],
        }
        | {"reason": "other", "created_at": now - n, "status": "open", "announced": True}
        for n, id_ in enumerate(ids[::20])
    ]
    api.services.history.database.write(lambda db: bulk.put_missing(db, reports, rows))
    if not api.services.history.database.file:  # PostgreSQL does so by itself, and SQLite never does.
        api.services.history.database.write(lambda db: db.exec_driver_sql("ANALYZE"))
    for number in range(10):
        ok(Client(api.http, OPERATOR_KEY).put(f"/v1/rooms/room-{number}", {"variant": "spades"}))
    return {"player": regular, "report": rows[0]["id"]}


SCREENS = {
    "Today": ["/status", "/activity"],
    "Players": ["/players"],
    "  one name": ["/players?name=regular"],
    "  a name of 1 in 400": ["/players?name=ban"],
    "  a name of 1 in 100": ["/players?name=ba"],
    "  a name of 1 in 20": ["/players?name=b"],
    "  a name of 1 in 10": ["/players?name=player"],
    "  the oldest 1 in 40": ["/players?name=veteran"],
    "  the banned": ["/players?banned=true"],
    "A player": [
        *("/players/{player}", "/players/{player}/stats", "/players/{player}/companions"),
        *("/games?player_id={player}", "/reports?player_id={player}"),
    ],
    "Games": ["/games"],
    "Reports": ["/reports?status=open"],
    "Rooms": ["/rooms"],
}


def screens(many=100_000, few=1000):
    print(f"{'Milliseconds for its requests':<39}{few:>8,}{many:>11,}   ratio")
    for kind in KINDS:
        with deployment(kind) as small, deployment(kind) as large:
            sides = [
                (Client(api.http, OPERATOR_KEY), fill(api, n)) for api, n in ((small, few), (large, many))
            ]
            first = [seconds_for(lambda key=key: key.get("/v1/status")) for key, _ in sides]
            print(f"  {kind:<12}{'The first read, once':<25}{1000 * first[0]:>8.0f}{1000 * first[1]:>11.0f}")
            for name, paths in SCREENS.items():

                def screen(key, ids, paths=paths):
                    for path in paths:
                        answer = key.request("GET", "/v1" + path.format(**ids))
                        assert answer.status_code == 200, answer.text
                    return answer

                rounds = [[seconds_for(lambda s=side: screen(*s)) for side in sides] for _ in range(100)]
                a, b = (1000 * median(times) for times in zip(*rounds, strict=True))
                ratio = median(y / x for x, y in rounds)
                print(f"  {kind:<12}{name:<25}{a:>8.2f}{b:>11.2f}{ratio:>8.2f}", flush=True)


def round_trips():
    print("The round trips of each move of a whole game, between two who each block 100 players")
    for name, features in (
        ("with support", FEATURES),
        ("without", [f for f in FEATURES if f is not SUPPORT]),
    ):
        with patch("tricklog.wiring.FEATURES", features), deployment("sqlite") as api:
            players, others = [api.sign_up() for _ in range(2)], [api.sign_up() for _ in range(100)]
            for player in players:
                for other in others:
                    player.put(f"/v1/players/me/blocks/{other.id}")
            game = players[0].create(seats="me open random random", options={"deals": 1})
            players[1].join(game)
            redis, sql = zip(*_trips_of_moves(api, game, players), strict=True)
            usual = median(redis)
            print(
                f"  {name:<14}Redis {usual:.0f}, at most {max(redis)}; SQL {max(sql)}; in {len(redis)} moves"
            )


def _trips_of_moves(api, game, players):
    while api.work(game) or players[0].view(game)["status"] == "playing":
        player, view = next((p, view) for p in players if (view := p.view(game))["legal"])
        with (
            patch.object(Pool, "send", autospec=True, side_effect=Pool.send) as redis,
            patch.object(Database, "_run", autospec=True, side_effect=Database._run) as sql,
        ):
            ok(player.move(game, a_legal_move(view)))
        yield sum(call.args[1][0][0] != "TIME" for call in redis.call_args_list), sql.call_count


if __name__ == "__main__":
    run_cases(__doc__, screens, round_trips)
