"""The games that other packages add, by the entry point group `tricklog.variants`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

import click

from domain.variants import VARIANTS
from domain.variants.declaration import fault_in


@cache
def load_installed_games() -> tuple[str, ...]:
    """Adds them to `VARIANTS`, and gives their names. One that is faulty raises an error of one line.

    Each process calls this before it imports the API's schemas, which list the games as they are imported.
    """
    entries = sorted(entry_points(group="tricklog.variants"), key=lambda entry: entry.name)
    for entry in entries:
        try:
            fault = _add(entry)
        except (Exception, SystemExit) as error:
            fault = f"{type(error).__name__}: {error}"
        if fault:
            line = f"The package {entry.dist and entry.dist.name} cannot add the game {entry.name}. {fault}"
            raise click.ClickException(" ".join(line.split()))
    return tuple(entry.name for entry in entries)


def _add(entry: EntryPoint) -> str | None:
    variant = entry.load()
    if fault := fault_in(variant, VARIANTS.values()):
        return fault
    if variant.name != entry.name:
        return f"Its entry point should have the variant's name, {variant.name}."
    VARIANTS[variant.name] = variant
    return None
