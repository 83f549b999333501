"""What the search asks of a position, whichever way its deals are played out."""

import random
from pkgutil import resolve_name
from typing import Any, Protocol

from numpy.typing import NDArray

from domain.cards import Card
from domain.moves import Move
from domain.visibility import Knowledge
from workers.bots.families import family_of


class Searchable(Protocol):
    """One decision. A class is made as `Class(knowledge, rng, to_win)`, and has no other randomness.

    With `to_win`, results may count the chance of winning the game. Without, they are in points of the
    side's lead over the others.
    """

    knowledge: Knowledge

    @property
    def playouts(self) -> int:
        """The most that this decision gets, at full effort. One playout is one move in one world."""

    def candidates(self) -> dict[Move, float]:
        """The moves worth a search, each with the logarithm of its chance.

        Of equal cards, a play has the highest and a discard the lowest.
        """

    def equivalents(self) -> list[list[Card]]:
        """The legal cards in runs, low to high, within which it cannot matter which card is chosen."""

    def worlds(self, count: int, steps: int) -> Any:
        """New deals of the hidden cards, in any form. If they come from a walk, it takes `steps` to each."""

    def results(self, worlds: Any, moves: list[Move]) -> NDArray[Any]:
        """A row for each world and a column for each move, which may be any legal one. Higher is better."""


def position_of(knowledge: Knowledge, rng: random.Random, to_win: bool) -> Searchable:
    position: Searchable = resolve_name(family_of(knowledge.rules).search)(knowledge, rng, to_win)
    return position
