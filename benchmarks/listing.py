"""Listing a player's games, with 10 ended games and with 10,000. Run `python -m benchmarks.listing`."""

from statistics import median

from benchmarks.rig import Connection, Rig, cpu_seconds
from domain.commands import CallOff
from domain.creation import Setup
from domain.visibility import Viewer

FEW, MANY, RUNNING = 10, 10_000, 5
ROUNDS, REQUESTS = 30, 10
# Both players can fill these pages, so that the answers are of one size.
QUERIES = (
    "limit=10",
    "limit=10&status=abandoned",
    "status=playing",
    "my_turn=true",
    "variant=hearts&limit=1",
)


def player_with(rig, ended):
    player_id, token = rig.player()
    for _ in range(ended):
        stored = rig.services.store.games.load(rig.spades([player_id]))
        rig.services.games.execute(stored, Viewer(player_id), lambda _: CallOff(player_id))
    for _ in range(RUNNING):
        rig.spades([player_id], setup=Setup(dealer=3))
    return token


def cost(rig, connection, token, query):
    """Microseconds of CPU, the web process's and Redis's together."""
    pids = [*rig.web_pids, rig.redis.process.pid]
    start = cpu_seconds(pids)
    for _ in range(REQUESTS):
        connection.request("GET", f"/v1/games?{query}", token)
    return (cpu_seconds(pids) - start) / REQUESTS * 1e6


def main():
    with Rig() as rig:
        with rig.filling():
            tokens = [player_with(rig, FEW), player_with(rig, MANY)]
        connection = Connection(rig.port)
        print(f"{'CPU µs':<28}{FEW:>8}{MANY:>8,}   ratio")
        for query in QUERIES:
            rounds = [[cost(rig, connection, token, query) for token in tokens] for _ in range(ROUNDS)]
            few, many = map(median, zip(*rounds, strict=True))
            print(f"{query:<28}{few:>8.0f}{many:>8.0f}{median(b / a for a, b in rounds):>8.2f}")


if __name__ == "__main__":
    main()
