"""Installing bots for one test."""

import os
from contextlib import contextmanager

import pytest

from domain.levels import INSTALLED_LEVELS
from tests.support.paths import ROOT
from tricklog.installed_bots import load_installed_bots

BOTS = dict.fromkeys(("first", "raises", "exits", "cheats", "mumbles", "hangs")) | {"diarist": ["hearts"]}


def write_package(folder, **entries):
    (about := folder / "their_bots-1.0.dist-info").mkdir()
    (about / "METADATA").write_text("Name: their-bots\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in entries.items()]
    (about / "entry_points.txt").write_text("\n".join(["[tricklog.bots]", *lines]))


@contextmanager
def installed(folder, **entries):
    """In this process and its children. With no `entries`, all of `BOTS`, as if they had been loaded."""
    write_package(folder, **entries or {name: f"tests.support.their_bots:{name}" for name in BOTS})
    load_installed_bots.cache_clear()
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setenv("PYTHONPATH", os.pathsep.join(map(str, (folder, ROOT))))
        patch.setenv("BOT_FOLDER", str(folder))
        if not entries:
            INSTALLED_LEVELS.update(BOTS)
        try:
            yield
        finally:
            INSTALLED_LEVELS.clear()
            os.environ.pop("_TRICKLOG_LEVELS", None)
            load_installed_bots.cache_clear()


def hanging(folder):
    """The ids of the processes of `hangs`, and of what those started."""
    return {int(pid) for path in folder.glob("*.hanging") for pid in path.stem.split("-")}
