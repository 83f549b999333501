"""What waiting for replicas costs a move. Run `python -m benchmarks.replicas`.

Every Redis syncs each write. They are all on loopback, so a real network adds its round trip to a wait.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

from benchmarks.moves import WARM_UP, deal_to_play
from benchmarks.rig import Connection, Rig, cpu_seconds, timed
from tests.service.store.changes import begun, move_after
from tests.support.redis_server import SAFE
from tests.support.serving import eventually
from tests.support.tcp_redis import HOST, TcpRedis

TABLES = 8


def rig_with(stack, replicas):
    primary = stack.enter_context(TcpRedis(*SAFE))
    for _ in range(replicas):
        stack.enter_context(TcpRedis(*SAFE, "--replicaof", HOST, primary.port))
    eventually(lambda: primary.is_followed(replicas), "the replicas to catch up")
    return stack.enter_context(Rig(redis=primary))


def play(rig, deal):
    """The seconds that each of its moves took to be answered."""
    connection, (game_id, moves) = Connection(rig.port), deal
    return [timed(connection.move, game_id, *move) for move in moves]


def measure(rig):
    """Milliseconds, by what they are of."""
    deal, deals = deal_to_play(rig), [deal_to_play(rig) for _ in range(TABLES)]
    before = cpu_seconds(rig.web_pids)
    alone = play(rig, deal)
    cpu = (cpu_seconds(rig.web_pids) - before) / len(alone)
    with ThreadPoolExecutor(TABLES) as pool:
        busy = [seconds for table in pool.map(lambda deal: play(rig, deal), deals) for seconds in table]
    games, waited, unwaited = rig.services.store.games, [], []
    for _ in range(20):
        waited.append(timed(games.append, move_after(begun(rig.services.store))))
        unwaited.append(timed(games.append_all, [move_after(begun(rig.services.store))]))
    return {
        "a lone move's answer": median(alone) * 1000,
        f"an answer, at {TABLES} busy tables": median(busy) * 1000,
        "a lone move's web CPU": cpu * 1000,
        "an append": median(waited) * 1000,
        "an append that does not wait": median(unwaited) * 1000,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    count = WARM_UP + parser.parse_args().rounds
    with ExitStack() as stack:
        rigs = [rig_with(stack, replicas) for replicas in range(3)]
        # Interleaved, so that a busy machine slows every case alike.
        rounds = [list(map(measure, rigs)) for _ in range(count)][WARM_UP:]
    print(f"{'replicas':<32}{0:>10}{1:>10}{2:>10}")
    for name in rounds[0][0]:
        ratios = (median(each[replicas][name] / each[0][name] for each in rounds) for replicas in (1, 2))
        print(
            f"{name:<32}{median(each[0][name] for each in rounds):>7.2f} ms",
            *(f"{r:>7.2f} ×" for r in ratios),
        )
    waiting = (
        median(each[n]["an append"] / each[n]["an append that does not wait"] for each in rounds)
        for n in range(3)
    )
    print(f"{'waiting, against not waiting':<32}", *(f"{ratio:>7.2f} ×" for ratio in waiting))


if __name__ == "__main__":
    main()
