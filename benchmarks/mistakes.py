"""Where a level loses its points: the analysis of its play against itself, by kind of decision.

python -m benchmarks.mistakes spades --deals 100 --seed fresh
"""

import random
import time
from collections import Counter
from collections.abc import Iterator
from statistics import fmean, stdev

import click

from domain.commands import MakeMove
from domain.decide import decide
from domain.moves import Move
from domain.terms import LEVELS, Level
from domain.variants import VARIANTS, read_variant
from domain.visibility import Knowledge, knowledge
from workers import bots
from workers.analysis.mistakes import analyse
from workers.arena import Contest


def decisions(variant: str, level: Level, seed: str, number: int) -> Iterator[tuple[Knowledge, Move, float]]:
    """Those of a first deal, with their CPU seconds. Oh Hell's hands have from 1 to 10 cards in turn."""
    options = {"hand_size": 1 + number % 10} if variant == "oh_hell" else {}
    game = Contest(variant, (level, level), VARIANTS[variant].usual_players, options, seed).game(number)
    rng = random.Random(number)
    while game.last_deal is None:
        known, began = knowledge(game, game.to_move[0]), time.thread_time()
        move = bots.choose(level, known, rng)
        yield known, move, time.thread_time() - began
        game, _ = decide(game, MakeMove(known.seat, move), 0)


def kind_of(known: Knowledge) -> str:
    if known.legal.type != "play":
        return known.legal.type
    suit_of, trick = known.rules.suit_of, known.trick
    follows = trick and suit_of[known.legal.cards[0]] == suit_of[trick[0]]
    turn = "follow" if follows else "cannot follow" if trick else "lead"
    return f"{turn}, last three tricks" if len(known.hand) <= 3 else turn


@click.command(help=__doc__)
@click.argument("variant", type=read_variant)
@click.option("--level", type=click.Choice(LEVELS), default="normal")
@click.option("--deals", type=click.IntRange(2), default=100)
@click.option("--seed", default="1")
def main(variant: str, level: Level, deals: int, seed: str) -> None:
    totals, seconds, by_kind = [], [], dict[str, float]()
    times = Counter[str]()
    for number in range(deals):
        made = list(decisions(variant, level, seed, number))
        judged = analyse([(at, known, move) for at, (known, move, _) in enumerate(made)], lambda _done: None)
        totals.append(sum(each.loss for each in judged))
        for each in judged:
            known, _, spent = made[each.seq]
            seconds.append(spent)
            by_kind[kind_of(known)] = by_kind.get(kind_of(known), 0) + each.loss
            times[kind_of(known)] += each.loss > 0
    print(f"Loss a deal, at all seats: {fmean(totals):.2f} ± {1.96 * stdev(totals) / deals**0.5:.2f}")
    print(f"CPU ms a decision: {1000 * fmean(seconds):.2f} on average, {1000 * max(seconds):.1f} at worst")
    for kind in sorted(by_kind, key=by_kind.__getitem__, reverse=True):
        print(f"{kind:34}{by_kind[kind] / deals:7.2f} a deal, in {times[kind]} mistakes")


if __name__ == "__main__":
    main()
