"""What a move costs the web process, beside bare Flask with one XADD. Run `python -m benchmarks.moves`.

CPU time is read from outside the process. Where Redis does not sync, no wait for the disk cools the
processor's caches, so bare Flask is at its quickest and the ratio at its worst.
"""

import argparse
from contextlib import ExitStack
from functools import partial
from statistics import median
from time import process_time, sleep

from benchmarks.rig import Connection, Rig, bare_server, cpu_seconds, random_deals
from domain.decide import decide
from domain.visibility.moves import shown_move
from tests.support.tables import Table

WARM_UP = 3
PAUSE_SECONDS = 0.01


def deal_to_play(rig, past_deals=0):
    """One whole deal of a new game of four humans: its id, and each move with its player's token."""
    players = [rig.player() for _ in range(4)]
    game_id = rig.spades([player_id for player_id, _ in players], past_deals)
    commands = random_deals(rig.services.store.games.load(game_id).game, 1)
    return game_id, [(players[command.seat][1], shown_move(command.move)) for command in commands]


def web_cost(connection, pids, game_id, moves, pause=0):
    """Microseconds of web CPU for each of these moves."""
    start = cpu_seconds(pids)
    for token, move in moves:
        connection.move(game_id, token, move)
        if pause:
            sleep(pause)
    return (cpu_seconds(pids) - start) / len(moves) * 1e6


def domain_cost():
    """Microseconds for `decide`, which folds its events with `evolve`, for each move of a deal."""
    game = Table().game
    commands = random_deals(game, 1)
    start = process_time()
    for command in commands:
        game, _ = decide(game, command)
    return (process_time() - start) / len(commands) * 1e6


def measures_on(stack, **setting):
    """The measures of bare Flask and of our server, in one setting."""
    ours = stack.enter_context(Rig(**setting))
    port, pids = stack.enter_context(bare_server(ours.redis.url))
    return measure_of(ours, port, pids), measure_of(ours)


def measure_of(rig, port=None, pids=None):
    connection = Connection(port or rig.port)

    def cost(past_deals=0, pause=0):
        game_id, moves = deal_to_play(rig, past_deals)
        connection.move(game_id, *moves[0])  # The first may find the process cold.
        microseconds = web_cost(connection, pids or rig.web_pids, game_id, moves[1:], pause)
        rig.services.store.games.delete(game_id)  # So that a small store stays small.
        return microseconds

    return cost


def cases(stack, stored_games):
    """Each case, and the one that it is compared with."""
    crowded = stack.enter_context(Rig())
    with crowded.filling():
        for number in range(stored_games):
            if number % 100 == 0:
                player_id, _ = crowded.player()
            crowded.spades([player_id])
    synced, unsynced = measures_on(stack), measures_on(stack, synced=False)
    settings = {
        "": synced,
        ", no sync": unsynced,
        ", 10 ms apart": [partial(cost, pause=PAUSE_SECONDS) for cost in synced],
    }
    found = {}
    for setting, (bare, ours) in settings.items():
        found[base := f"bare Flask{setting}"] = bare, None
        found[f"a move{setting}"] = ours, base
    return found | {
        "a move in deal 100": (partial(synced[1], past_deals=99), "a move"),
        f"a move among {stored_games:,} games": (measure_of(crowded), "a move"),
        "decide and evolve alone": (domain_cost, "bare Flask"),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--stored-games", type=int, default=100_000)
    arguments = parser.parse_args()
    with ExitStack() as stack:
        measures = cases(stack, arguments.stored_games)
        # Interleaved, so that a busy machine slows every case alike.
        rounds = [
            {name: measure() for name, (measure, _) in measures.items()}
            for _ in range(WARM_UP + arguments.rounds)
        ][WARM_UP:]
    for name, (_, base) in measures.items():
        ratio = f"{median(costs[name] / costs[base] for costs in rounds):>7.2f} × {base}" if base else ""
        print(f"{name:<30}{median(costs[name] for costs in rounds):>6.0f} µs{ratio}")


if __name__ == "__main__":
    main()
