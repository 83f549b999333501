"""The games that other packages add, by the entry point group `tricklog.variants`."""

from functools import cache
from importlib.metadata import EntryPoint

from domain.variants import VARIANTS
from domain.variants.declaration import fault_in
from tricklog.entry_points import add_each


@cache
def load_installed_games() -> tuple[str, ...]:
    """Adds them to `VARIANTS`, and gives their names. One that is faulty raises an error of one line.

    Each process calls this before it imports the API's schemas, which list the games as they are imported.
    """
    return add_each("tricklog.variants", "game", _add)


def _add(entry: EntryPoint) -> str | None:
    variant = entry.load()
    if fault := fault_in(variant, VARIANTS.values()):
        return fault
    if variant.name != entry.name:
        return f"Its entry point should have the variant's name, {variant.name}."
    VARIANTS[variant.name] = variant
    return None
