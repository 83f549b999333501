"""`tricklog test-game`: the checks that every game must pass, with no server."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import click
from rich.console import Console
from rich.progress import track

from domain.variants import VARIANTS, read_variant
from tricklog.conformance.failure import Failure
from tricklog.conformance.series import try_game
from tricklog.conformance.trial import Tally
from tricklog.installed_games import load_installed_games
from tricklog.transcript.words import counted


@click.command("test-game")
@click.argument("variant", type=read_variant)
@click.option("--games", type=click.IntRange(1, 10**6), default=40, show_default=True, help="How many games.")
@click.option("--seed", default="1", show_default=True, help="The same seed gives the same games.")
def command(variant: str, games: int, seed: str) -> None:
    """Check a game's rules by playing it at random.

    Games are played with each number of players and random options. They are checked for illegal moves,
    lost cards, deals that never end, wrong scores and counts, logs that do not replay, and leaks of hidden
    cards. The exit status is 1 at the first fault.
    """
    tally, errors = Tally(), Console(stderr=True)
    numbers = track(
        range(1, games + 1), "Playing", console=errors, transient=True, disable=not errors.is_terminal
    )
    try:
        with ProcessPoolExecutor(1, get_context("spawn"), load_installed_games) as elsewhere:
            for number in numbers:
                try_game(variant, number, seed, tally, elsewhere)
    except Failure as failure:
        raise click.ClickException("\n".join([str(failure), *failure.__notes__])) from None
    played = f"{counted(games, 'game')}, {counted(tally.deals, 'deal')} and {counted(tally.moves, 'move')}"
    checks = "the other checks" if tally.unproven else "every check"
    click.echo(f"{VARIANTS[variant].title} passes {checks}, in {played}.")
    for phase, sought in tally.sought.items():
        found = f"hidden cards could be swapped in {tally.twins[phase]} of {counted(sought, 'position')}"
        if phase in tally.unproven:
            click.echo(f"Secrecy in the {phase} is NOT proven: {found}, which is too few.")
        else:
            click.echo(f"Secrecy in the {phase}: {found}, and nothing showed.")
