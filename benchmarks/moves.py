"""What a move costs the web process, beside bare Flask with one XADD. Run `python -m benchmarks.moves`."""

import argparse
from contextlib import ExitStack
from statistics import median
from time import process_time

from benchmarks.rig import Connection, Rig, as_json, bare_server, cpu_seconds, random_deals
from domain.decide import decide
from domain.evolve import evolve
from tests.support.tables import Table

WARM_UP = 3


def deal_to_play(rig, humans, past_deals=0):
    """One whole deal of a new game: its id, and each command with its player's token, or None for a bot."""
    players = [rig.player() for _ in range(humans)]
    game_id = rig.spades([player_id for player_id, _ in players], past_deals)
    commands = random_deals(rig.backend.store.games.load(game_id).game, 1)
    return game_id, [(players[c.seat][1] if c.seat < humans else None, c) for c in commands]


def web_cost(connection, pids, deals, backend=None):
    """Microseconds of web CPU for each move of these deals that a human makes."""
    start, moves = cpu_seconds(pids), 0
    for game_id, commands in deals:
        for token, command in commands:
            if token:
                connection.move(game_id, token, as_json(command.move))
                moves += 1
            else:
                backend.games.apply(backend.store.games.load(game_id), command)
    return (cpu_seconds(pids) - start) / moves * 1e6


def domain_cost():
    """Microseconds for `decide` and then `evolve`, for each move of a deal."""
    game = Table().game
    commands = random_deals(game, 1)
    start = process_time()
    for command in commands:
        for event in decide(game, command):
            game = evolve(game, event)
    return (process_time() - start) / len(commands) * 1e6


def cases(stack, stored_games):
    small, crowded = stack.enter_context(Rig()), stack.enter_context(Rig())
    with crowded.filling():
        for number in range(stored_games):
            if number % 100 == 0:
                player_id, _ = crowded.player()
            crowded.spades([player_id])
    bare_port, bare_pids = stack.enter_context(bare_server(small.redis.url))
    bare, connections = Connection(bare_port), {rig: Connection(rig.port) for rig in (small, crowded)}

    def ours(rig, humans, past_deals=0):
        deals = [deal_to_play(rig, humans, past_deals) for _ in range(4 // humans)]
        cost = web_cost(connections[rig], rig.web_pids, deals, rig.backend)
        for game_id, _ in deals:
            rig.backend.store.games.delete(game_id)  # So that the small store stays small.
        return cost

    return {
        "bare Flask, one XADD": lambda: web_cost(bare, bare_pids, [deal_to_play(small, 4)]),
        "a move against bots": lambda: ours(small, 1),
        "a move among four humans": lambda: ours(small, 4),
        "  in deal 100": lambda: ours(small, 4, past_deals=99),
        f"  with {stored_games:,} stored games": lambda: ours(crowded, 4),
        "decide and evolve alone": domain_cost,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--stored-games", type=int, default=100_000)
    arguments = parser.parse_args()
    with ExitStack() as stack:
        measures = cases(stack, arguments.stored_games)
        # Interleaved, so that a busy machine slows every case alike.
        rounds = [[measure() for measure in measures.values()] for _ in range(WARM_UP + arguments.rounds)]
    print(f"{'':<32}{'CPU µs':>8}{'× bare':>8}{'× deal 1':>10}")
    rounds = rounds[WARM_UP:]
    for index, name in enumerate(measures):
        cost = median(costs[index] for costs in rounds)
        to_bare, to_first = (median(costs[index] / costs[base] for costs in rounds) for base in (0, 2))
        print(f"{name:<32}{cost:>8.0f}{to_bare:>8.2f}" + (f"{to_first:>10.2f}" if name[0] == " " else ""))


if __name__ == "__main__":
    main()
