"""Peak memory and CPU time of `tricklog backup`, `restore` and `check`, on a store and on ten times as much.

Run `python -m benchmarks.backup [GAMES]`, with the size of the smaller. It reads /proc, so it needs Linux.
"""

import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from domain.events import Occupant
from domain.evolve import fold
from domain.frozen import replace
from domain.timing.schedule import DAY_MS
from domain.variants import VARIANTS
from domain.visibility import Profile
from service.admin.check.derived import Derived
from service.app.auth import NOBODY
from service.settings import Settings
from service.store import keys
from service.store.admin.bulk import Bulk
from service.store.games.codec import Entry
from service.store.games.idempotency import IdempotencyKey
from service.store.games.snapshots import StoredGame
from tests.support.redis_server import SAFE, RedisServer
from tests.support.serving import environment
from tests.support.tables import START, Table
from tricklog.wiring import services_for

DEALS, RUNNING_ONE_IN, RETRIES_A_RUNNING_GAME = 3, 10, 100
# A child's `ru_maxrss` begins at its parent's size, so the command reports its own peak as it exits.
MEASURED = """
import atexit, sys
from tricklog.cli import main
atexit.register(lambda: sys.stderr.writelines(line for line in open("/proc/self/status") if "VmHWM" in line))
main()
"""


def sample_logs(rng):
    """An ended and a running game of each variant: one human and bots."""
    for variant in VARIANTS.values():
        seats = (Occupant("human", "p0"), *[Occupant("bot", level="normal")] * (variant.usual_players - 1))
        table = Table(variant.name, options={"deals": DEALS}, seed=str(rng.random()), seats=seats)
        while table.game.deal.number < 2:
            table.move_at_random(rng)
        yield list(table.log), table.play_out(rng).log


def fill(url, games):
    """Each game has a player of its own, and each running game the retry records of its moves."""
    services, rng = services_for(Settings(redis_url=url, rate_limits=False)), random.Random(1)
    whole, derived, samples = Bulk(services.store), Derived(services), list(sample_logs(rng))
    now = services.store.clock.now()
    for number in range(games):
        running, game_id = number % RUNNING_ONE_IN == 0, keys.new_id()
        player_id = services.sign_in.sign_up(NOBODY, Profile(f"Player {number}")).player.id
        log, shift = rng.choice(samples)[0 if running else 1], now - START - (1 if running else 9) * DAY_MS
        entries = [Entry(r.seq, r.at + shift, r.event, rng.randbytes(4).hex()) for r in log]
        created = log[0].event
        seats = (Occupant("human", player_id), *created.seats[1:])
        entries[0] = replace(entries[0], event=replace(created, creator_id=player_id, seats=seats))
        stored = StoredGame(game_id, entries[-1].commit, fold(entries))
        if running:
            whole.put_stream(game_id, entries, stored)
            record = IdempotencyKey("", keys.new_id()).record(game_id, len(entries), stored.commit)
            names = (keys.retry(game_id, keys.new_id()) for _ in range(RETRIES_A_RUNNING_GAME))
            whole.put_retries([(name, record, now + DAY_MS) for name in names])
        else:
            whole.put_packed(entries, stored)
        derived.enlist(stored)
        derived.schedule(stored)
    services.store.close()


def measure(redis, *arguments):
    """Megabytes at the peak, and the command's own seconds of CPU."""
    start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-c", MEASURED, *map(str, arguments)]
    done = subprocess.run(command, env=environment({"REDIS_URL": redis.url}), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return int(done.stderr.split()[-2]) / 1024, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start


def figures(games):
    with RedisServer() as source, RedisServer(*SAFE) as target, tempfile.TemporaryDirectory() as folder:
        fill(source.url, games)
        file = Path(folder, "backup.gz")
        found = {
            "backup": measure(source, "backup", file),
            "again": measure(source, "backup", file),
            "restore": measure(target, "restore", file),
            "check": measure(target, "check"),
        }
        used = target.client.info("memory")["used_memory"]
        size = file.stat().st_size
        print(f"{games:,} games: {used / 2**20:.0f} MB in Redis, {size / 2**20:.1f} MB in the file")
    return found


def main(games=500):
    small, large = figures(games), figures(10 * games)
    print(f"{'Peak MB':<10}{games:>8,}{10 * games:>8,}   ratio   CPU ms for each further game")
    for name, (few, least) in small.items():
        many, seconds = large[name]
        each = (seconds - least) / (9 * games) * 1000
        print(f"{name:<10}{few:>8.1f}{many:>8.1f}{many / few:>8.2f}{each:>10.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
