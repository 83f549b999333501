"""The bots that other packages add, by the entry point group `tricklog.bots`."""

import json
import os
from contextlib import closing, suppress
from functools import cache
from importlib.metadata import EntryPoint

from domain.levels import INSTALLED_LEVELS, read_level
from domain.variants import read_variant
from domain.variants.declaration import A_NAME, NAME
from tricklog.entry_points import add_each
from workers.outside.host import GROUP
from workers.outside.installed import InstalledBot
from workers.outside.program import NoMove

_FOUND = "_TRICKLOG_LEVELS"
"""How a command tells its children what it found, since a bot may take long to import."""


@cache
def load_installed_bots() -> None:
    """Adds them to `INSTALLED_LEVELS`. One that is faulty raises an error of one line.

    Each is tried in a process of its own, so a bot's code never enters one of ours.
    """
    if _FOUND in os.environ:
        INSTALLED_LEVELS.update(json.loads(os.environ[_FOUND]))
    elif add_each(GROUP, "bot", _add):
        os.environ[_FOUND] = json.dumps(INSTALLED_LEVELS)


def _add(entry: EntryPoint) -> str | None:
    if not NAME.fullmatch(entry.name):
        return f"Its name should be {A_NAME}."
    if entry.name == "open":
        return "The name is in use, for a seat that is open."
    with suppress(ValueError):
        return f"The name is in use, by the level {read_level(entry.name)}."
    try:
        with closing(InstalledBot(entry.name, quiet=True)) as bot:
            variants = bot.variants
    except NoMove as failure:
        return f"It {failure}"
    for name in variants or ():
        with suppress(ValueError):  # It may also play games that are not installed here.
            if (meant := read_variant(name)) != name:
                return f"Its variants should spell {name!r} as {meant!r}."
    INSTALLED_LEVELS[entry.name] = variants
    return None
