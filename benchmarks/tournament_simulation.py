"""How a tournament seats and ranks its entrants. Run `python -m benchmarks.tournament_simulation [CASE ...]`.

Every deal is played by the rules, and goes through the service's own pairing and scoring. An entrant is the
`normal` bot, but for a known share of cards that it plays at random. All but the times are seeded.
"""

import random
import time
from collections import Counter
from itertools import combinations, product
from statistics import fmean, median, stdev

from benchmarks.cases import run_cases
from benchmarks.rating_simulation import sides_of, spearman
from domain.commands import MakeMove
from domain.competition.results import result_of
from domain.competition.tournaments.pairing import seat_round
from domain.competition.tournaments.scoring import standings
from domain.creation import Plan, Setup, first_event
from domain.decide import decide, open_game
from domain.events import Occupant
from domain.visibility import knowledge
from workers.bots import choose

ROUNDS, VARIANTS = 5, ("spades", "hearts")
MOST_CARELESS = 0.5
"""The share of its cards that the worst entrant plays at random. The best plays none so."""


def play(variant, table, deals, seed, careless, rng):
    seats = tuple(Occupant("human", player) for player in table)
    plan = Plan(variant, seats=seats, options={"deals": deals}, setup=Setup(seed=seed), all_deals=True)
    game, log = open_game(first_event(plan, None))
    while not game.ended:
        seat = game.to_move[0]
        known = knowledge(game, seat)
        slips = known.legal.type == "play" and rng.random() < careless[table[seat]]
        game, events = decide(game, MakeMove(seat, choose("random" if slips else "normal", known, rng)))
        log += events
    return result_of(game, log)


def tournament(variant, entrants, deals, duplicate, seed):
    """Each entrant's share of random cards, the last standings, and each round's ranking and tables."""
    rng, side_of = random.Random(seed), sides_of(variant)
    ranked, together = [f"{rng.getrandbits(64):x}" for _ in range(entrants)], side_of.count(0)
    careless = {p: MOST_CARELESS * (n // together) / (entrants // together - 1) for n, p in enumerate(ranked)}
    named = {p: ranked[n ^ 1] for n, p in enumerate(ranked)} if together == 2 else {}
    past, results, rounds = [], [], []
    for number in range(ROUNDS):
        tables = seat_round(ranked, named, past, side_of, duplicate, seed)
        rounds.append((ranked, tables))
        past += tables
        seeds = [f"{seed} {number} {0 if duplicate else n}" for n in range(len(tables))]
        results.append(
            [play(variant, t, deals, s, careless, rng) for t, s in zip(tables, seeds, strict=True)]
        )
        rows = standings(results, duplicate, ranked)
        ranked = [row.player_id for row in rows]
    return careless, rows, rounds


def opponents(tables, side_of):
    for table in tables:
        for (a, one), (b, other) in combinations(zip(table, side_of, strict=True), 2):
            if one != other:
                yield frozenset((a, b))


def at_random(tables, side_of, rng):
    """The same sides, at tables that are drawn by lot."""
    count = len(set(side_of))
    sides = [
        [p for p, s in zip(t, side_of, strict=True) if s == side] for t in tables for side in range(count)
    ]
    rng.shuffle(sides)
    return [[sides[first + side].pop() for side in side_of] for first in range(0, len(sides), count)]


def repeats_and_gap(rounds, side_of):
    met = Counter(pair for _, tables in rounds for pair in opponents(tables, side_of))
    gaps = [
        abs(ranked.index(a) - ranked.index(b))
        for ranked, tables in rounds[1:]
        for a, b in opponents(tables, side_of)
    ]
    return met.total() - len(met), fmean(gaps)


def seating():
    print(f"{ROUNDS} rounds of one deal: repeated meetings a tournament, and places between opponents")
    for variant, (entrants, times) in product(VARIANTS, ((16, 30), (200, 4))):
        side_of, rng = sides_of(variant), random.Random("lots")
        swiss = [tournament(variant, entrants, 1, n % 2 == 1, f"seating {n}")[2] for n in range(times)]
        drawn = [[(ranked, at_random(t, side_of, rng)) for ranked, t in rounds] for rounds in swiss]
        line = f"  {variant:<8}{entrants:>4} entrants, {times:>2} times"
        for name, tournaments in (("Swiss", swiss), ("by lot", drawn)):
            repeats, gaps = zip(*(repeats_and_gap(rounds, side_of) for rounds in tournaments), strict=True)
            line += f"  {name}: {fmean(repeats):.1f} (at most {max(repeats)}), {fmean(gaps):.1f}"
        print(line, flush=True)


def ranking(entrants=32, deals=2, times=40):
    print(f"{times} times {entrants} entrants, {ROUNDS} rounds of {deals} deals: Spearman with skill, ±95%")

    def found(variant, duplicate, seed):
        careless, rows, _ = tournament(variant, entrants, deals, duplicate, seed)
        return spearman(careless, {row.player_id: row.rank for row in rows})

    for variant in VARIANTS:
        plain, duplicate = ([found(variant, d, f"ranking {n}") for n in range(times)] for d in (False, True))
        gains = [b - a for a, b in zip(plain, duplicate, strict=True)]
        line = f"  {variant:<8}"
        for name, values in (("ordinary", plain), ("duplicate", duplicate), ("gain", gains)):
            line += f"  {name} {fmean(values):.3f} ± {2 * stdev(values) / times**0.5:.3f}"
        print(line, flush=True)


def cost(rounds=12):
    print(f"CPU to seat a duplicate round, the median of {rounds} with standings drawn by lot")
    for variant in VARIANTS:
        rng, pasts = random.Random("cost"), {100: [], 1000: [], 200: [], 2000: []}
        taken = {entrants: [] for entrants in pasts}
        for _, (entrants, past) in product(range(rounds), pasts.items()):
            ranked = rng.sample([str(n) for n in range(entrants)], entrants)
            began = time.process_time()
            past += seat_round(ranked, {}, past, sides_of(variant), True, "cost")
            taken[entrants].append(time.process_time() - began)
        line = f"  {variant:<8}"
        for few in (100, 200):
            ratio = median(large / small for large, small in zip(taken[10 * few], taken[few], strict=True))
            line += f"{10 * few:,} against {few}: {ratio:.1f}  "
        print(f"{line}slowest of 2,000: {max(taken[2000]):.2f} s")


if __name__ == "__main__":
    run_cases(__doc__, seating, ranking, cost)
