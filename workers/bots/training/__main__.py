"""Train one family of games further, and write its weights if they are then measurably better."""

import random
from pathlib import Path

import click

from domain.variants import VARIANTS, rules_for
from workers.bots.kernel.weights import WEIGHTS, blank_net, read_net, write_net
from workers.bots.training.course import COURSES, train
from workers.bots.training.duel import duel


@click.command(help=__doc__)
@click.argument("family", type=click.Choice(list(COURSES)))
@click.option("--deals", type=click.IntRange(20), default=2_000_000, show_default=True)
@click.option("--rate", type=click.FloatRange(0, 1), default=0.005, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--weights", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS)
def main(family: str, deals: int, rate: float, seed: int, weights: Path) -> None:
    course, rng = COURSES[family], random.Random(seed)
    old, new = (read_net(weights) if weights.exists() else blank_net() for _ in range(2))
    train(course, new, deals, rate, rng)
    rules = rules_for(course.judged_at, VARIANTS[course.judged_at].usual_players, {})
    margin, reach = duel(rules, new, old, deals // 10, rng)
    click.echo(f"The new policy against the old, at {course.judged_at}: {margin:+.2f} ± {reach:.2f} a deal.")
    if margin <= reach:
        raise click.ClickException("It is not measurably better, so the weights are as they were.")
    write_net(new, weights)


if __name__ == "__main__":
    main()
