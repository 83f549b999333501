"""What a large tournament costs, on a real server. Run `python -m benchmarks.tournaments [CASE ...]`.

Each is duplicate Spades. Its rounds are ended by `force` before a card is played, so the standings never
change, and the pairing has the most work to keep old opponents apart.
"""

import random
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import product
from statistics import median

from benchmarks.cases import run_cases
from benchmarks.rig import ENDLESS, Connection, Rig, cpu_seconds, timed
from service.features.tournaments.entering import Entering
from service.features.tournaments.rounds import Rounds
from service.features.tournaments.standings import Standings
from service.store.errors import Conflict
from tests.service.features.tournaments.club import of, read, start, tournament_by
from tests.support.api import Api, a_legal_move, ok, over_http
from tests.support.postgres import PostgresServer
from tests.support.serving import processes

DATABASES = ("sqlite", "postgresql")
ROUNDS, TIMES = 5, 3


class Club(ExitStack):
    """A server with one web process, an organiser, and so many players."""

    def __init__(self, kind, players, workers=0):
        super().__init__()
        self._postgres = None
        if kind == "sqlite":
            url = f"sqlite:///{self.enter_context(tempfile.TemporaryDirectory())}/history.sqlite"
        else:
            self._postgres = self.enter_context(PostgresServer(fsync="on", shared_buffers="128MB"))
            url = self._postgres.new_database()
        self.rig = rig = self.enter_context(Rig("--web", 1, workers=workers, TRICKLOG_DATABASE_URL=url))
        rig.suspend_slow_lanes()
        self._services = self.enter_context(closing(Api(rig.redis.url, database_url=url))).services
        self.organiser = over_http(rig.server.url).sign_up()
        self.callback(self.organiser.http.close)
        with rig.filling():
            self.players = [rig.player() for _ in range(players)]

    def tournament(self, entrants):
        made = tournament_by(self.organiser, "spades", rounds=ROUNDS, duplicate=True, turn_seconds=3600)
        with self.rig.filling():
            for player_id, _ in self.players[:entrants]:
                self._services.of(Entering).enter(made["id"], player_id, None)
        return made

    def end_round(self, made):
        with self.rig.filling():
            while (stored := self._services.of(Standings).fresh(made["id"])).tournament.in_play:
                with suppress(Conflict):  # A worker is at it too.
                    self._services.of(Rounds).settle(stored, force=True)

    def pids(self):
        """Of the web process, Redis and the database."""
        main = self._postgres and self._postgres.process.pid
        database = [pid for pid, (parent, _) in processes().items() if main and parent == main]
        return [*self.rig.web_pids, self.rig.redis.process.pid, *database]

    def cost(self, work, *arguments):
        """Its milliseconds of CPU, and by the clock."""
        before = {pid: cpu_seconds([pid]) for pid in self.pids()}
        seconds = timed(work, *arguments)
        return sum(cpu_seconds([pid]) - before.get(pid, 0) for pid in self.pids()) * 1000, seconds * 1000


def compare(name, pairs):
    """Each pair is the costs at the small size and at the large."""
    line = f"  {name:<34}"
    for place, unit in enumerate(("CPU", "clock")):
        few, many = (median(pair[size][place] for pair in pairs) for size in (0, 1))
        ratio = median(large[place] / small[place] for small, large in pairs)
        line += f"{unit} {few:7.1f} and {many:7.1f} ms: {ratio:5.2f}    "
    print(line, flush=True)


def starting(fields=(100, 1000)):
    print(
        "Starting a round, until every table exists, with 100 entrants and 1,000. Target: at most 15 times."
    )
    for kind in DATABASES:
        with Club(kind, max(fields)) as club:
            start(club.organiser, club.tournament(8))  # The first request also pays for imports.
            found = defaultdict(list)
            for _ in range(TIMES):
                both = [club.tournament(entrants) for entrants in fields]
                for number in range(1, ROUNDS + 1):
                    found[number].append([club.cost(start, club.organiser, made) for made in both])
                    for made, entrants in zip(both, fields, strict=True):
                        last = read(club.organiser, made, f"/rounds/{number}", cursor=entrants // 4 - 1)
                        assert len(last["items"]) == 1
                        club.end_round(made)
            for number in (1, ROUNDS):
                compare(f"{kind}, round {number}", found[number])


def waits_during(club, work, *arguments):
    """A bystander's longest waits: for an answer, in CPU and by the clock, and for their next turn."""
    player, pids = club.organiser.sign_up(), [*club.rig.web_pids, club.rig.redis.process.pid]
    game, rng, waits = player.create(options=ENDLESS), random.Random(1), []

    def ask(method, path, body=None):
        """Reads count too, or a hold-up that began during one would be missed."""
        cpu, clock = cpu_seconds(pids), time.perf_counter()
        answer = ok(player.request(method, path, body))
        waits.append((cpu_seconds(pids) - cpu, time.perf_counter() - clock))
        return answer

    def next_turn():
        ok(player.get("/v1/games", my_turn=True, wait=30))

    next_turn()
    with ThreadPoolExecutor(1) as pool:
        done, turns = pool.submit(work, *arguments), []
        while not (turns and done.done()):
            path = f"/v1/games/{game['id']}"
            ask("POST", f"{path}/moves", a_legal_move(ask("GET", path), rng))
            turns.append(timed(next_turn))
        done.result()
    ok(player.delete(path), 204)
    return [1000 * max(column) for column in (*zip(*waits, strict=True), turns)]


def bystander(entrants=1000):
    print(
        f"A bystander's longest wait in ms, the median of {TIMES}, beside a round of {entrants:,} entrants."
    )
    print(f"  {'':<34}{'answer, CPU':>14}{'answer, clock':>16}{'next turn, clock':>20}")
    for kind in DATABASES:
        with Club(kind, entrants, workers=1) as club:

            def post(made, status, **body):
                ok(club.organiser.post(of(made, "/rounds"), body), status)
                time.sleep(0.5)  # For what the worker does next.

            found = defaultdict(list)
            for _ in range(TIMES):
                made = club.tournament(entrants)
                found["nothing"].append(waits_during(club, time.sleep, 2))
                found["round 1 starts"].append(waits_during(club, post, made, 201))
                for _ in range(ROUNDS - 2):
                    start(club.organiser, made, force=True)
                club.end_round(made)
                found[f"round {ROUNDS} starts"].append(waits_during(club, post, made, 201))
                found[f"round {ROUNDS} ends"].append(
                    waits_during(club, lambda m: post(m, 200, force=True), made)
                )
            for name, rows in found.items():
                medians = map(median, zip(*rows, strict=True))
                print("  {:<34}{:>14.0f}{:>16.0f}{:>20.0f}".format(f"{kind}, {name}", *medians), flush=True)


def reading(fields=(200, 2000), times=20, requests=10):
    print("An entrant's reads during the second round, with 200 entrants and 2,000. Target: about the same.")
    for kind in DATABASES:
        with Club(kind, max(fields)) as club:
            both = [club.tournament(entrants) for entrants in fields]
            for _, made in product(range(2), both):
                start(club.organiser, made, force=True)
            connection, (_, token) = Connection(club.rig.port), club.players[0]

            def get(path, connection=connection, token=token):
                for _ in range(requests):
                    connection.request("GET", path, token)

            for name, rests in {
                "the tournament": ["", ""],
                "standings, first page": ["/standings?limit=50"] * 2,
                "standings, last page": [f"/standings?limit=50&cursor={count - 50}" for count in fields],
                "a round, first page": ["/rounds/2?limit=50"] * 2,
            }.items():
                paths = list(map(of, both, rests))
                pairs = [[[ms / requests for ms in club.cost(get, p)] for p in paths] for _ in range(times)]
                compare(f"{kind}, {name}", pairs)


if __name__ == "__main__":
    run_cases(__doc__, starting, bystander, reading)
