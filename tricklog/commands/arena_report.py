"""The arena's report, for the terminal."""

from typing import Any

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from domain.terms import LEVELS
from domain.variants import VARIANTS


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
    for title, built_in in (("CPU ms a decision", True), ("Waited ms a decision", False)):
        times = [
            f"{bot['ms_per_decision']:.2f}" if (bot["level"] in LEVELS) == built_in else "" for bot in bots
        ]
        if any(times):
            table.add_row(title, *times)
    Console().print(table)


def _with_interval(mean: float, interval: list[float] | None, form: str) -> str:
    if interval is None:
        return f"{mean:{form}} (too few for an interval)"
    return f"{mean:{form}} (95% interval {interval[0]:{form}} to {interval[1]:{form}})"


def _habit(times: int, chances: int) -> str:
    return f"{times} of {chances} ({times / chances:.1%})" if chances else "no chance"


def _share(made: int, tried: int) -> str:
    return f"{made} of {tried} ({made / tried:.0%})" if tried else "none bid"
