"""What one player's bulk work costs another. Run `python -m benchmarks.fair_shares [CASE ...]`.

Each wait is a median, on an idle server and then under the flood.
"""

import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median

from benchmarks.cases import run_cases
from benchmarks.rig import ENDLESS, Rig
from tests.support.api import Client, a_legal_move, ok, over_http
from tests.support.serving import eventually

TABLES = 250
PATIENCE_SECONDS = 20
"""A wait is cut off here, and no more samples are taken once they have lasted this long."""


def client(rig):
    player_id, token = rig.player()
    return Client(over_http(rig.server.url).http, token, player_id)


def my_turn(player, view, start):
    """The seconds since `start`, once it is the player's turn. The game is then called off."""
    while not view["legal"] and time.perf_counter() - start < PATIENCE_SECONDS:
        view = player.view(view, after=view["version"], wait=1)
    seconds = time.perf_counter() - start
    ok(player.delete(f"/v1/games/{view['id']}"), 204)
    return seconds


def three_bots(player, level):
    """From asking for a game until three bots have bid."""
    start = time.perf_counter()
    return my_turn(player, player.create(seats=f"me {level} {level} {level}", setup={"dealer": 0}), start)


def three_rated_bots(player, level):
    """The same. A rated game cuts for its dealer, so others are called off until the player deals."""
    while True:
        start = time.perf_counter()
        if (view := player.create(seats=f"me {level} {level} {level}", rated=True))["dealer"] == 0:
            return my_turn(player, view, start)
        ok(player.delete(f"/v1/games/{view['id']}"), 204)


def hinted(player, game):
    start = time.perf_counter()
    answer = player.post(f"/v1/games/{game['id']}/hint")
    return time.perf_counter() - start if answer.is_success else PATIENCE_SECONDS


def recorded(player):
    """From calling a game off until its result has a number."""
    path = f"/v1/games/{player.create(setup={'dealer': 3})['id']}"
    start = time.perf_counter()
    ok(player.delete(path), 204)
    while not ok(player.get(f"{path}/result"))["number"] and time.perf_counter() - start < PATIENCE_SECONDS:
        time.sleep(0.01)
    return time.perf_counter() - start


def replayed(player, game_id, analyse):
    start = time.perf_counter()
    replay = ok(player.post("/v1/replays", {"game_id": game_id, "analyse": analyse}), 202)
    while replay["status"] != "done" and time.perf_counter() - start < PATIENCE_SECONDS:
        replay = ok(player.get(f"/v1/replays/{replay['id']}", wait=1))
    return time.perf_counter() - start


def sampled(count, wait, *arguments):
    waits = []
    while len(waits) < count and sum(waits) < PATIENCE_SECONDS:
        waits.append(wait(*arguments))
        time.sleep(0.05)
    return median(waits)


def compare(waits, flood):
    """`waits` has, by name, how many samples to take of which function with which arguments."""
    idle = {name: sampled(*wait) for name, wait in waits.items()}
    with flood:
        for name, wait in waits.items():
            flooded = sampled(*wait)
            ratio = f"{'over ' if flooded >= PATIENCE_SECONDS else ''}{flooded / idle[name]:.1f}"
            print(f"  {name:<28}{idle[name] * 1000:>7.0f} ms idle{flooded * 1000:>8.0f} flooded{ratio:>10}")


@contextmanager
def server(level):
    """With the default limits and a database. Gives the rig, the player who floods it, and the other."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Rig(workers=1, TRICKLOG_DATABASE_URL=f"sqlite:///{folder}/history.sqlite") as rig,
    ):
        hog, other = client(rig), client(rig)
        if level == "strong":
            eventually(lambda: three_bots(other, level) < PATIENCE_SECONDS, "the kernel to load", 600)
        else:
            rig.suspend_slow_lanes()
        yield rig, hog, other


def tables_of_bots():
    @contextmanager
    def flood(hog, level):
        games = [hog.create(seats=f"{level} " * 4, options=ENDLESS) for _ in range(TABLES)]
        time.sleep(6)  # Longer than a lease.
        yield
        assert sum(hog.view(game)["status"] == "playing" for game in games) > TABLES / 2, "It ended early."

    print(f"Beside {TABLES} tables of bots")
    for level in ("normal", "strong"):
        with server(level) as (_, hog, other):
            compare({f"three {level} bots": (30, three_bots, other, level)}, flood(hog, level))


def tables_of_one_player():
    @contextmanager
    def flood(hog, level):
        def play():
            while not stop.is_set():
                for game in ok(hog.get("/v1/games", my_turn="true", wait=1, limit=200))["items"]:
                    ok(hog.move(game, a_legal_move(hog.view(game))))

        for _ in range(TABLES - 10):
            hog.create("hearts", "me " + f"{level} " * 3, setup={"bot_seed": "x"})
        stop = threading.Event()
        with ThreadPoolExecutor(1) as pool:
            playing = pool.submit(play)
            time.sleep(6)
            try:
                yield
            finally:
                stop.set()
        playing.result()

    print(f"Beside {TABLES - 10} games of Hearts with a bot_seed, in which one player keeps moving")
    for level in ("normal", "strong"):
        with server(level) as (_, hog, other):
            waits = {f"three rated {level} bots": (30, three_rated_bots, other, level)}
            if level == "strong":
                waits["a hint"] = 30, hinted, other, other.create(setup={"dealer": 3}, aids=True)
            compare(waits, flood(hog, level))


def long_analyses():
    @contextmanager
    def flood():
        for _ in range(5):
            ok(hog.post("/v1/replays", {"game_id": long, "analyse": True}), 202)
        yield

    print("Beside five analyses of 199 deals")
    with server("strong") as (rig, hog, other):
        # A game that has not ended keeps no analysis, so each request does the work anew.
        short, long = rig.spades([other.id], past_deals=1), rig.spades([hog.id], past_deals=199)
        eventually(lambda: replayed(other, short, True) < PATIENCE_SECONDS, "the kernel to load", 600)
        waits = {
            "a plain replay": (30, replayed, other, short, False),
            "a one-deal analysis": (3, replayed, other, short, True),
        }
        compare(waits, flood())


def long_endings():
    @contextmanager
    def flood():
        games = [rig.spades([hog.id], past_deals=199) for _ in range(21)]
        with ThreadPoolExecutor(len(games)) as pool:
            list(pool.map(lambda game_id: ok(hog.delete(f"/v1/games/{game_id}"), 204), games))
        yield

    print("Just after 21 games of 199 deals have ended at once")
    with server("normal") as (rig, hog, other):
        eventually(lambda: recorded(other) < PATIENCE_SECONDS, "the worker")
        compare({"a result": (1, recorded, other), "the next five": (5, recorded, other)}, flood())


if __name__ == "__main__":
    run_cases(__doc__, tables_of_bots, tables_of_one_player, long_analyses, long_endings)
