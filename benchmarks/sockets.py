"""Many idle sockets on one web process, each seated at a table. Run `python -m benchmarks.sockets`."""

import argparse
import asyncio

from benchmarks.crowd import Socket, in_batches
from benchmarks.rig import Rig, cpu_seconds, resident_bytes
from tricklog.webserver.open_files import raise_open_files_limit

IDLE_SECONDS = 30
"""Each socket is pinged twice in that time."""


async def measure(rig, count):
    seats = []
    with rig.filling():
        for _ in range(count // 4):
            players = [rig.player() for _ in range(4)]
            game_id = rig.spades([player_id for player_id, _ in players], turn_seconds=0)
            seats += [(token, game_id) for _, token in players]
        before = resident_bytes(rig.web_pids)
        opened = await in_batches(Socket.following(rig.port, *seat) for seat in seats)
    await asyncio.sleep(3)
    commands, cpu = rig.commands(), cpu_seconds(rig.web_pids)
    await asyncio.sleep(IDLE_SECONDS)
    commands, cpu = rig.commands() - commands - 1, cpu_seconds(rig.web_pids) - cpu
    assert all(socket.close_code is None for socket, _ in opened)
    each = (resident_bytes(rig.web_pids) - before) / len(seats)
    print(
        f"{len(seats):>7,} sockets: {each / 1024:.0f} KB each; "
        f"idle, {commands / IDLE_SECONDS:.1f} Redis commands a second and {cpu / IDLE_SECONDS:.1%} of a core"
    )
    for socket, _ in opened:
        socket.transport.abort()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, nargs="+", default=(8, 10_000))
    arguments = parser.parse_args()
    raise_open_files_limit()
    for count in arguments.sockets:
        with Rig("--web", 1, TRICKLOG_MAX_STREAMS=count) as rig:
            asyncio.run(measure(rig, count))


if __name__ == "__main__":
    main()
