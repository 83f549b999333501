"""`tricklog arena`: bots against bots, with no server."""

import json
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from domain.refusals import Invalid
from domain.terms import LEVELS
from domain.variants import VARIANTS, read_variant
from service.admin.games_file import games_file
from service.admin.overwriting import refuse_any_store
from tricklog.installed_games import load_installed_games
from workers.arena import Contest, play_rounds, summarise
from workers.arena.outside import PREFIX, BotFailed
from workers.arena.rounds import Round

_USUAL_DEALS = 100
_LEVEL = click.Choice(LEVELS, case_sensitive=False)


def _read_bot(text: str) -> str:
    if not text.lower().startswith(PREFIX):
        return str(_LEVEL(text))
    if not (program := text[len(PREFIX) :].strip()):
        raise click.BadParameter(f'Expected a command after {PREFIX}, such as "{PREFIX}python bot.py".')
    return PREFIX + program


@click.command("arena", epilog=f'A LEVEL is {", ".join(LEVELS)}, or "{PREFIX}COMMAND" for your own program.')
@click.argument("variant", type=read_variant)
@click.argument("levels", type=_read_bot, nargs=2, metavar="LEVEL LEVEL")
@click.option("--deals", type=click.IntRange(1, 10**6), help=f"How many deals.  [default: {_USUAL_DEALS}]")
@click.option("--games", type=click.IntRange(1, 10**5), help="Play this many whole games instead.")
@click.option("--seed", default="1", show_default=True, help="The same seed gives the same result.")
@click.option("--players", type=int, help="By default, the variant's usual number.")
@click.option(
    "--option", "options", multiple=True, metavar="NAME=VALUE", help="A house rule. May be repeated."
)
@click.option("--effort", type=float, default=1.0, help="The share of its usual search that strong makes.")
@click.option("--processes", type=click.IntRange(1, 256), help="By default, one for each core.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option(
    "--save",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write the games to FILE, as export does.",
)
@click.option("--replace", is_flag=True, help="Write over FILE, whatever it holds.")
def command(
    variant: str,
    levels: tuple[str, str],
    deals: int | None,
    games: int | None,
    seed: str,
    players: int | None,
    options: tuple[str, ...],
    effort: float,
    processes: int | None,
    as_json: bool,
    save: Path | None,
    replace: bool,
) -> None:
    """Play bots against bots on duplicate deals.

    The first LEVEL holds one side, and the second all the others. Each deal
    or game is played once for each side, so that both bots get the same cards.
    """
    if deals and games:
        raise click.UsageError("Give --deals or --games, not both.")
    if not 0 < effort <= 1:
        raise click.BadParameter(
            f"Expected a number above 0 and up to 1, not {effort}.", param_hint="--effort"
        )
    if not seed.isprintable():
        raise click.BadParameter("Expected printable text.", param_hint="--seed")
    if str(save) == "-":
        raise click.BadParameter("Expected the name of a file, not standard output.", param_hint="--save")
    players = VARIANTS[variant].usual_players if players is None else players
    if players not in VARIANTS[variant].players:
        counts = " or ".join(map(str, VARIANTS[variant].players))
        raise click.BadParameter(f"This game is for {counts} players, not {players}.", param_hint="--players")
    chosen = dict(map(_read_option, options))
    contest = Contest(variant, levels, players, chosen, seed, bool(games), effort, saved=bool(save))
    try:
        contest.game(0)
    except Invalid as error:
        raise click.BadParameter(" ".join(f.detail for f in error.faults), param_hint="--option") from None

    count, errors = games or deals or _USUAL_DEALS, Console(stderr=True)
    rounds = play_rounds(contest, count, min(processes or _cores(), count), load_installed_games)
    shown = track(rounds, "Playing", count, console=errors, transient=True, disable=not errors.is_terminal)
    try:
        with _writing(save, replace) as write, closing(rounds):
            report = summarise(contest, _written(shown, write))
    except BotFailed as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        click.echo(json.dumps(report, indent=2))
    else:
        show(report)


@contextmanager
def _writing(file: Path | None, replace: bool) -> Iterator[Callable[[bytes], object]]:
    if file is None:
        yield lambda _: None
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that a half-written file is removed.
    try:
        refuse_any_store(file)
        with games_file(file, replace) as write:
            yield write
    except OSError as error:
        cause = f"Cannot write {click.format_filename(file)}: {error.strerror}."
        raise click.ClickException(cause if error.strerror else str(error)) from None


def _written(rounds: Iterable[Round], write: Callable[[bytes], object]) -> Iterator[Round]:
    for each in rounds:
        write(b"".join(each.lines))
        yield each


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _read_option(text: str) -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if not equals:
        raise click.BadParameter(f"Expected NAME=VALUE, not {text!r}.", param_hint="--option")
    return name.strip(), {"true": True, "false": False}.get(value.strip().lower(), value)


def show(report: dict[str, Any]) -> None:
    bots, unit = report["bots"], "games" if "games" in report else "deals"
    click.echo(
        f"{VARIANTS[report['variant']].title}, {bots[0]['level']} against {bots[1]['level']}, "
        f"seed {report['seed']}. Duplicate {unit}: {report[unit]}. Deals played: {report['deals_played']}."
    )
    margin = _with_interval(report["margin"], report["margin_interval"], "+.2f")
    click.echo(f"Margin a deal, in favour of the first: {margin}")
    if unit == "games":
        click.echo(f"Games won by the first: {_with_interval(report['won'], report['won_interval'], '.1%')}")
    table = Table("", box=None, pad_edge=False)
    for bot in bots:
        table.add_column(Text(bot["level"]), justify="right")
    table.add_row("Points a deal", *(f"{bot['points_per_deal']:.2f}" for bot in bots))
    if "contracts" in bots[0]:
        table.add_row("Contracts made", *(_share(bot["contracts_made"], bot["contracts"]) for bot in bots))
    if "nils" in bots[0]:
        table.add_row("Nils made", *(_share(bot["nils_made"], bot["nils"]) for bot in bots))
        table.add_row("Bags a deal", *(f"{bot['bags_per_deal']:.2f}" for bot in bots))
    for name in bots[0]["habits"]:
        table.add_row(name.replace("_", " ").capitalize(), *(_habit(**bot["habits"][name]) for bot in bots))
    table.add_row("CPU ms a decision", *(f"{bot['ms_per_decision']:.2f}" for bot in bots))
    Console().print(table)


def _with_interval(mean: float, interval: list[float] | None, form: str) -> str:
    if interval is None:
        return f"{mean:{form}} (too few for an interval)"
    return f"{mean:{form}} (95% interval {interval[0]:{form}} to {interval[1]:{form}})"


def _habit(times: int, chances: int) -> str:
    return f"{times} of {chances} ({times / chances:.1%})" if chances else "no chance"


def _share(made: int, tried: int) -> str:
    return f"{made} of {tried} ({made / tried:.0%})" if tried else "none bid"
