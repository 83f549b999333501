"""The CPU of web, workers and Redis together for each human move. Run `python -m benchmarks.whole_path`.

Every human follows a stream with `view=true`, and moves when it says so. The floor and tricklog take turns
within each round, so that a busy machine slows them alike.
"""

import argparse
import asyncio
import random
from contextlib import ExitStack
from statistics import median

from benchmarks.crowd import Movers, Table, in_batches
from benchmarks.rig import Rig, bare_server, cpu_seconds
from tests.support.redis_server import SAFE, RedisServer
from tricklog.webserver.open_files import raise_open_files_limit

SEATINGS = {4: "Four humans", 1: "One human and three normal bots"}


async def floor_tables(stack, count):
    redis = stack.enter_context(RedisServer(*SAFE))
    port, pids = stack.enter_context(bare_server(redis.url, "floor_app"))
    stack.callback((movers := Movers(port)).close)
    tables = await in_batches(Table(movers, number, ["token"] * 4).sit_down() for number in range(count))
    return tables, {"web": pids, "Redis": [redis.process.pid]}


async def real_tables(stack, count, humans, web):
    rig = stack.enter_context(Rig("--web", web, workers=1))
    rig.suspend_slow_lanes()
    stack.callback((movers := Movers(rig.port)).close)
    return await in_batches((Table.of(movers, humans) for _ in range(count)), 10), rig.parts()


async def cost(tables, parts, moves, pause):
    """Milliseconds of CPU for each move, by part."""

    async def play(table):
        for _ in range(moves):
            await asyncio.sleep(random.uniform(0, 2 * pause))
            assert await table.move()
            await table.next_turn()

    before = {name: cpu_seconds(pids) for name, pids in parts.items()}
    await asyncio.gather(*map(play, tables))
    await asyncio.sleep(0.05)  # For the streams of those who are not next, and the end of the last job.
    made = moves * len(tables)
    return {name: (cpu_seconds(pids) - before[name]) / made * 1000 for name, pids in parts.items()}


def report(rounds):
    totals = [{name: sum(parts.values()) for name, parts in costs.items()} for costs in rounds]
    for name, parts in rounds[0].items():
        ratio = median(t[name] / t["floor"] for t in totals)
        shares = (f"{part} {median(costs[name][part] for costs in rounds):.2f}" for part in parts)
        total = median(t[name] for t in totals)
        print(f"  {name:<9}{total:>6.2f} ms{ratio:>6.2f} × floor   {', '.join(shares)}", flush=True)


async def compare(humans, arguments):
    with ExitStack() as stack:
        servers = {"floor": await floor_tables(stack, arguments.tables)}
        servers["tricklog"] = await real_tables(stack, arguments.tables, humans, arguments.web)
        for pause in arguments.pause:
            pace = f"moving {pause} s after each turn on average" if pause else "as fast as they can"
            print(f"{SEATINGS[humans]} at {arguments.tables} tables, {pace}")
            rounds = [
                {name: await cost(*server, arguments.moves, pause) for name, server in servers.items()}
                for _ in range(1 + arguments.rounds)
            ]
            report(rounds[1:])
        for tables, _ in servers.values():
            for table in tables:
                table.leave()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--humans", type=int, choices=SEATINGS, nargs="+", default=SEATINGS)
    parser.add_argument("--pause", type=float, nargs="+", default=(0, 0.3), help="seconds before a move")
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--rounds", type=int, default=11, help="after one to warm up")
    parser.add_argument("--moves", type=int, default=5, help="at each table in each round")
    parser.add_argument("--web", type=int, default=1, help="web processes")
    arguments = parser.parse_args()
    raise_open_files_limit()
    for humans in arguments.humans:
        asyncio.run(compare(humans, arguments))


if __name__ == "__main__":
    main()
