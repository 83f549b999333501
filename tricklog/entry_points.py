"""Taking in what other packages add."""

from collections.abc import Callable
from importlib.metadata import EntryPoint, entry_points

import click


def add_each(group: str, kind: str, add: Callable[[EntryPoint], str | None]) -> tuple[str, ...]:
    """Gives their names. If `add` gives a fault or raises, this raises an error of one line."""
    entries = sorted(entry_points(group=group), key=lambda entry: entry.name)
    for entry in entries:
        try:
            fault = add(entry)
        except (Exception, SystemExit) as error:
            fault = f"{type(error).__name__}: {error}"
        if fault:
            line = f"The package {entry.dist and entry.dist.name} cannot add the {kind} {entry.name}. {fault}"
            raise click.ClickException(" ".join(line.split()))
    return tuple(entry.name for entry in entries)
