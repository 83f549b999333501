"""The CPU of web, workers and Redis together for each human move. Run `python -m benchmarks.whole_path`.

Every human follows a stream with `view=true` or a socket, and moves when it says so. The floor, HTTP and the
socket take turns within each round, so that a busy machine slows them alike.
"""

import argparse
import asyncio
import random
from contextlib import ExitStack
from statistics import mean, median

from benchmarks.crowd import Movers, SocketTable, Table, in_batches
from benchmarks.rig import Rig, bare_server, cpu_seconds
from tests.support.redis_server import SAFE, RedisServer
from tricklog.webserver.open_files import raise_open_files_limit

SEATINGS = {4: "Four humans", 1: "One human and three normal bots"}


async def floor_tables(stack, count):
    redis = stack.enter_context(RedisServer(*SAFE))
    port, pids = stack.enter_context(bare_server(redis.url, "floor_app"))
    stack.callback((movers := Movers(port)).close)
    tables = await in_batches(Table(movers, number, ["token"] * 4).sit_down() for number in range(count))
    return tables, {"web": pids, "Redis": [redis.process.pid]}, movers


async def real_tables(stack, kind, count, humans, web):
    rig = stack.enter_context(Rig("--web", web, workers=1))
    rig.suspend_slow_lanes()
    stack.callback((movers := Movers(rig.port)).close)
    return await in_batches((kind.of(movers, humans) for _ in range(count)), 10), rig.parts(), movers


async def cost(tables, parts, movers, moves, pause):
    """Milliseconds of CPU for each move, by part, and the bytes that the server sends for it."""

    def sent():
        return movers.bytes_read + sum(table.bytes_read for table in tables)

    async def play(table):
        for _ in range(moves):
            await asyncio.sleep(random.uniform(0, 2 * pause))
            assert await table.move()
            await table.next_turn()

    before, sent_before = {name: cpu_seconds(pids) for name, pids in parts.items()}, sent()
    await asyncio.gather(*map(play, tables))
    await asyncio.sleep(0.05)  # For the streams of those who are not next, and the end of the last job.
    made = moves * len(tables)
    cpu = {name: (cpu_seconds(pids) - before[name]) / made * 1000 for name, pids in parts.items()}
    return cpu, (sent() - sent_before) / made


def report(rounds):
    totals = [{name: sum(parts.values()) for name, (parts, _) in costs.items()} for costs in rounds]
    sent = {name: mean(costs[name][1] for costs in rounds) for name in rounds[0]}
    for name, (parts, _) in rounds[0].items():
        to_floor, to_http = (median(t[name] / t[base] for t in totals) for base in ("floor", "HTTP"))
        shares = (f"{part} {median(costs[name][0][part] for costs in rounds):.2f}" for part in parts)
        total = median(t[name] for t in totals)
        print(
            f"  {name:<7}{total:>6.2f} ms{to_floor:>6.2f} × floor{to_http:>6.2f} × HTTP"
            f"{sent[name]:>8,.0f} bytes{sent[name] / sent['HTTP']:>6.2f} × HTTP   {', '.join(shares)}",
            flush=True,
        )


async def compare(humans, arguments):
    with ExitStack() as stack:
        servers = {"floor": await floor_tables(stack, arguments.tables)}
        for name, kind in {"HTTP": Table, "socket": SocketTable}.items():
            servers[name] = await real_tables(stack, kind, arguments.tables, humans, arguments.web)
        for pause in arguments.pause:
            pace = f"moving {pause} s after each turn on average" if pause else "as fast as they can"
            print(f"{SEATINGS[humans]} at {arguments.tables} tables, {pace}")
            rounds = [
                {name: await cost(*server, arguments.moves, pause) for name, server in servers.items()}
                for _ in range(1 + arguments.rounds)
            ]
            report(rounds[1:])
        for tables, *_ in servers.values():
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
