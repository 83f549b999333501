"""A challenge's standings with 100 entrants and with 10,000. Run `python -m benchmarks.standings`."""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from statistics import median

from benchmarks.rig import Connection, Rig, timed
from tests.service.features.challenges.entrants import call_off, challenge_by, of, standings
from tests.service.features.challenges.feed_filler import record
from tests.support.api import Api, Client, over_http
from tests.support.postgres import PostgresServer

FIELDS, BOARDS = (100, 10_000), 4
ROUNDS, REQUESTS = 20, 10
LATECOMERS, SECONDS_APART = 40, 0.25


def field(rig, api, entrants, rng):
    """A challenge that so many have played through, and the token of one of them."""
    made, players = challenge_by(api.sign_up(), boards=BOARDS), [rig.player() for _ in range(entrants)]
    for start in range(0, entrants, 2000):
        some = players[start : start + 2000]
        record(api, made, {id_: [round(rng.gauss(0, 60)) for _ in range(BOARDS)] for id_, _ in some})
    return made, players[0][1]


def read_ms(connection, path, token):
    return median(timed(connection.request, "GET", path, token) for _ in range(REQUESTS)) * 1000


def ages(rig, made):
    """For each of many new entrants, the seconds from their board's end until the standings show it."""
    with closing(over_http(rig.server.url).http) as http:

        def enter(place):
            time.sleep(max(0, start + place * SECONDS_APART - time.monotonic()))
            player = Client(http, rig.player()[1])
            call_off(player, made)
            ended = time.monotonic()
            while not standings(player, made, limit=1)["you"]:
                time.sleep(0.2)
            return time.monotonic() - ended

        start = time.monotonic()
        with ThreadPoolExecutor(LATECOMERS) as pool:
            return list(pool.map(enter, range(LATECOMERS)))


def measure(kind):
    with ExitStack() as stack:
        if kind == "sqlite":
            url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/history.sqlite"
        else:
            url = stack.enter_context(PostgresServer(fsync="on", shared_buffers="128MB")).new_database()
        rig = stack.enter_context(Rig(workers=1, TRICKLOG_DATABASE_URL=url))
        rig.suspend_slow_lanes()
        api, rng = stack.enter_context(closing(Api(rig.redis.url, database_url=url))), random.Random(1)
        with rig.filling():
            fields = [field(rig, api, entrants, rng) for entrants in FIELDS]
        connection = Connection(rig.port)
        for rest in ("/standings", "/boards/1"):
            rounds = [[read_ms(connection, of(made, rest), t) for made, t in fields] for _ in range(ROUNDS)]
            few, many = map(median, zip(*rounds, strict=True))
            ratio = median(b / a for a, b in rounds)
            print(f"{kind:<11}{rest:<11}{few:.1f} ms and {many:.1f} ms: ratio {ratio:.2f}")
        for entrants, (made, _) in zip(FIELDS, fields, strict=True):
            found = ages(rig, made)
            print(
                f"{kind:<11}age with {entrants:,} entrants: "
                f"median {median(found):.1f} s, longest {max(found):.1f} s"
            )


if __name__ == "__main__":
    for kind in ("sqlite", "postgresql"):
        measure(kind)
