"""The registry: which bots play each family of games."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from domain.moves import Move
from domain.variants.euchre import EuchreRules
from domain.variants.hearts_family import HeartsRules
from domain.variants.oh_hell import OhHellRules
from domain.variants.rules import Rules
from domain.variants.spades import SpadesRules
from domain.variants.whist import WhistRules
from domain.visibility import Knowledge
from workers.bots import easy, normal, plain
from workers.bots.euchre import levels as euchre
from workers.bots.euchre.habits import HABITS as EUCHRE
from workers.bots.habits import HEARTS, OH_HELL, SPADES, WHIST, Habits


@dataclass(frozen=True)
class Family:
    """Whatever a family leaves out is done by the plain bot and the general search."""

    normal: Callable[[Knowledge], Move] = plain.choose
    easy: Callable[[Knowledge, random.Random], Move] = easy.choose_plainly
    habits: Habits = field(default_factory=dict)
    search: str = "workers.bots.general.position:GeneralPosition"
    """The `Searchable` class for `strong`, hints and analysis. It is named, so that it is imported late."""
    clear_gain: float = 0.0
    """The points that the search must see in a move, to prefer it to the likeliest."""


_KERNEL = "workers.bots.position:Position"
_DEAREST_CARD = 127
"""The kernel holds a card's cost in a byte, and its policy would read outside its tables for one below 0."""

FAMILIES: dict[type[Rules], Family] = {
    SpadesRules: Family(normal.choose_in_spades, easy.choose_in_spades, SPADES, _KERNEL),
    HeartsRules: Family(normal.choose_in_hearts, easy.choose_in_hearts, HEARTS, _KERNEL),
    OhHellRules: Family(normal.choose_in_oh_hell, easy.choose_in_oh_hell, OH_HELL, _KERNEL),
    WhistRules: Family(normal.choose_in_whist, easy.choose_in_whist, WHIST, _KERNEL),
    EuchreRules: Family(
        euchre.normal, euchre.easy, EUCHRE, "workers.bots.euchre.position:EuchrePosition", clear_gain=0.06
    ),
}


def family_of(rules: Rules) -> Family:
    """The entry of the nearest class that has one, or else the plain bot's."""
    if not all(0 <= cost <= _DEAREST_CARD for cost in rules.penalties.values()):
        return Family()
    return next((FAMILIES[kind] for kind in type(rules).__mro__ if kind in FAMILIES), Family())
