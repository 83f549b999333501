"""The levels on offer, and where each may sit. A server adds the installed ones as it starts."""

from domain.events import GameCreated
from domain.parsing import one_of
from domain.refusals import Fault, Invalid
from domain.terms import LEVELS

INSTALLED_LEVELS: dict[str, list[str] | None] = {}
"""The games that each plays, or None for all."""


def read_level(text: object) -> str:
    """A level's name from any of its spellings, or ValueError."""
    return one_of(text, [*LEVELS, *INSTALLED_LEVELS])


def plays(level: str, variant: str) -> bool:
    """False too for a level that is not installed."""
    if level in LEVELS:
        return True
    variants = INSTALLED_LEVELS.get(level, ())
    return variants is None or variant in variants


def levels_for(variant: str) -> list[str]:
    return [level for level in (*LEVELS, *INSTALLED_LEVELS) if plays(level, variant)]


def check_level(created: GameCreated, level: str, pointer: str) -> None:
    """Raises `Invalid` unless a bot of this level may take a seat in the game."""
    if level not in LEVELS and (created.rated or created.sealed):
        # It has no known rating, and could remember cards.
        game = "A rated game" if created.rated else "A duplicate round"
        raise Invalid(Fault(pointer, f"{game} has only built-in bots, and {level} is an installed one."))
    if not plays(level, created.variant):
        expected = f"Expected one of {', '.join(levels_for(created.variant))}."
        raise Invalid(Fault(pointer, f"The bot {level} does not play {created.variant}. {expected}"))
