"""Many open streams on one web process, all woken by one move. Run `python -m benchmarks.streams`."""

import argparse
import asyncio
import time
from statistics import median

from benchmarks.crowd import Listener, Movers, in_batches
from benchmarks.rig import Rig, cpu_seconds, random_deals, resident_bytes
from domain.visibility.moves import shown_move
from service.settings import Settings
from tricklog.webserver.open_files import raise_open_files_limit

MOST_SECONDS = 120


class Table:
    """Four humans, and the moves that they are going to make."""

    def __init__(self, rig, movers, **plan):
        self._players, self._movers = [rig.player() for _ in range(4)], movers
        self.id = rig.spades([player_id for player_id, _ in self._players], **plan)
        self._commands = iter(random_deals(rig.services.store.games.load(self.id).game, 60))

    async def move(self):
        """Its latency in milliseconds."""
        command, start = next(self._commands), time.perf_counter()
        assert await self._movers.move(self.id, self._players[command.seat][1], shown_move(command.move))
        return (time.perf_counter() - start) * 1000


async def commands_for_a_move(rig, table, woken, count):
    """The least of a few moves, since a heartbeat may fall into one."""
    counts = []
    for _ in range(3):
        woken.clear()
        before, until = rig.commands(), time.perf_counter() + MOST_SECONDS
        await table.move()
        while len(woken) < count:
            assert time.perf_counter() < until, f"Only {len(woken)} streams were woken."
            await asyncio.sleep(0.02)
        counts.append(rig.commands() - before - 1)
    return min(counts)


async def measure(rig, count):
    movers, woken = Movers(rig.port), set()
    with rig.filling():
        tokens = [rig.player()[1] for _ in range(count)]
        watched, other = Table(rig, movers, visibility="public", turn_seconds=0), Table(rig, movers)
    alone = [await other.move() for _ in range(100)]
    before = resident_bytes(rig.web_pids)

    def listen(token):
        def on_data(data):
            if b"bid_made" in data:
                woken.add(token)

        return Listener.open(rig.port, f"/v1/games/{watched.id}/stream?view=true&after=3", token, on_data)

    streams = await in_batches(map(listen, tokens))
    await asyncio.sleep(3)
    start, cpu, meanwhile = time.perf_counter(), cpu_seconds(rig.web_pids), [await watched.move()]
    while len(woken) < count:
        assert time.perf_counter() < start + MOST_SECONDS, f"Only {len(woken)} streams were woken."
        meanwhile.append(await other.move())
        await asyncio.sleep(0.02)
    took, cpu = time.perf_counter() - start, cpu_seconds(rig.web_pids) - cpu
    each = (resident_bytes(rig.web_pids) - before) / count
    print(
        f"{count:>7,} streams: {each / 1024:.0f} KB each; "
        f"all woken in {took:.2f} s, for {cpu / count * 1e6:.0f} µs of CPU each"
    )
    print(
        f"{'':>8}moves meanwhile: median {median(meanwhile):.1f} ms, worst {max(meanwhile):.0f} ms "
        f"(with no streams: {median(alone):.1f} ms)"
    )
    print(f"{'':>8}Redis commands for a move: {await commands_for_a_move(rig, watched, woken, count)}")
    for stream in streams:
        stream.abort()
    movers.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=int, nargs="+", default=(10, 1000, Settings.max_streams, 10_000))
    arguments = parser.parse_args()
    raise_open_files_limit()
    for count in arguments.streams:
        with Rig("--web", 1, TRICKLOG_MAX_STREAMS=count) as rig:
            asyncio.run(measure(rig, count))


if __name__ == "__main__":
    main()
