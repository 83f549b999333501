"""How many tables this machine holds at a human pace. Run `python -m benchmarks.tables` on a quiet machine.

Every table makes a move over HTTP every two seconds, and every human follows a stream with `view=true`.
A move's latency counts from when it was to be sent. Tables are added until its p99 passes 100 ms, or that of
the wait for the next turn passes 1 s. Then the gap to the last number that held is halved a few times.
A trial that fails while the machine's host has `stolen` a tenth of a core or more is made again.
The floor is `floor_app` in as many processes, with four streams at each table.
"""

import argparse
import asyncio
import gc
import os
import random
import time
from contextlib import ExitStack, closing, nullcontext
from itertools import count
from math import inf
from pathlib import Path

from benchmarks.crowd import Movers, Table, in_batches
from benchmarks.rig import Rig, bare_server, cpu_seconds, percentile, resident_bytes
from tests.support.redis_server import SAFE, RedisServer
from tricklog.webserver.open_files import raise_open_files_limit

PACE_SECONDS = 2.0
P99_LIMIT_MS = 100
FIRST_TRIED = {4: 400, 1: 160}
GROWTH = 1.5
MOST_TABLES = 4000
MOST_TRIES = 20


async def play(table, start, seconds, tally):
    """The first move of each table is not counted, since not all the others have begun."""
    due = start + random.uniform(0, PACE_SECONDS)
    while due < start + PACE_SECONDS + seconds:
        await asyncio.sleep(due - time.perf_counter())
        while not await table.move():
            tally["move"].append(inf)
            await asyncio.sleep(PACE_SECONDS)
            assert time.perf_counter() < start + 120, "A move keeps being refused."
        answered, heard = time.perf_counter(), await table.next_turn()
        if due >= start + PACE_SECONDS or heard - due > PACE_SECONDS:
            tally["move"].append(answered - due)
            tally["turn"].append(heard - due)
        due = max(due + PACE_SECONDS, heard)


def stolen_seconds():
    """CPU time that this virtual machine wanted, and its host gave to others."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


async def holds(parts, tables, seconds):
    """None if they did not hold, but the machine was disturbed."""
    tally = {"move": [], "turn": []}
    before = {name: cpu_seconds(pids) for name, pids in parts.items()}
    start, ours, stolen = time.perf_counter(), time.process_time(), stolen_seconds()
    await asyncio.gather(*(play(table, start, seconds, tally) for table in tables))
    took = time.perf_counter() - start
    busy = {name: cpu_seconds(pids) - before[name] for name, pids in parts.items()}
    busy["clients"] = time.process_time() - ours
    busy["stolen"] = stolen_seconds() - stolen
    move, turn = (percentile(tally[name], 0.99) * 1000 for name in ("move", "turn"))
    print(
        f"{len(tables):>7}{len(tally['move']) / seconds:>9.0f}{move:>10.0f}{turn:>14.0f}"
        f"{resident_bytes(parts['web']) / 2**20:>8.0f}  "
        + ", ".join(f"{name} {used / took:.2f}" for name, used in busy.items()),
        flush=True,
    )
    held = max(move, turn / 10) <= P99_LIMIT_MS
    return held if held or busy["stolen"] / took < 0.1 else None


def floor(stack, _humans, web):
    """Its processes by part, how to seat a table, and what to seat them under."""
    redis, numbers = stack.enter_context(RedisServer(*SAFE)), count()
    servers = [stack.enter_context(bare_server(redis.url, "floor_app")) for _ in range(web)]
    movers = [stack.enter_context(closing(Movers(port))) for port, _ in servers]

    def new_table():
        number = next(numbers)
        return Table(movers[number % web], number, ["token"] * 4).sit_down()

    parts = {"web": [pid for _, pids in servers for pid in pids], "Redis": [redis.process.pid]}
    return parts, new_table, nullcontext


def tricklog(stack, humans, web):
    rig = stack.enter_context(Rig("--web", web, workers=1, TRICKLOG_MAX_STREAMS=4 * MOST_TABLES))
    rig.suspend_slow_lanes()
    movers = stack.enter_context(closing(Movers(rig.port)))
    return rig.parts(), lambda: Table.of(movers, humans), rig.filling


async def most_held(server, humans, arguments):
    tables = []

    async def trial(size):
        with filling():
            tables.extend(await in_batches((new_table() for _ in range(len(tables), size)), 20))
        for _ in range(MOST_TRIES):
            if (held := await holds(parts, tables[:size], arguments.seconds)) is not None:
                return held
        raise SystemExit("This machine is too busy for the benchmark.")

    with ExitStack() as stack:
        parts, new_table, filling = server(stack, humans, arguments.web)
        held, failed = 0, FIRST_TRIED[humans]
        while failed < MOST_TABLES and await trial(failed):
            held, failed = failed, int(failed * GROWTH)
        for _ in range(arguments.halvings):
            middle = (held + failed) // 2
            held, failed = (middle, failed) if await trial(middle) else (held, middle)
        for table in tables:
            table.leave()
    return held


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--humans", type=int, choices=(1, 4), nargs="+", default=(4, 1), help="at each table")
    parser.add_argument("--seconds", type=int, default=6, help="measured for each number of tables")
    parser.add_argument("--halvings", type=int, default=3)
    parser.add_argument("--web", type=int, default=2, help="web processes")
    arguments = parser.parse_args()
    raise_open_files_limit()
    gc.disable()  # The clients' own pauses would count against the server.

    def measure(title, server, humans):
        print(f"\n{title}")
        print(f"{'tables':>7}{'moves/s':>9}{'p99 ms':>10}{'to next turn':>14}{'web MB':>8}  cores used")
        return asyncio.run(most_held(server, humans, arguments))

    most = measure("The floor", floor, 4)
    for humans in arguments.humans:
        held = measure(f"{humans} human(s) and {4 - humans} normal bots at each table", tricklog, humans)
        print(f"Held: {held} tables, {held / most if most else inf:.2f} × the floor's {most}")


if __name__ == "__main__":
    main()
