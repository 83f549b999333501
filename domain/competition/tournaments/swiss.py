"""Which sides share a table: near in the standings, new to each other, and taking turns with the bots."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from domain.pacing import Pace

REACHES = (3, 30)
"""How many tables up or down one swap may move a side: at first, and then for the faults that are left."""
BOTS_TOGETHER, MET_BEFORE, BOTS_AGAIN = 10**15, 10**10, 10**6
"""Each of these costs outweighs the next, and the last outweighs a gap in the standings."""


class Contender(NamedTuple):
    """A side. It is known by its place in the standings, where sides of bots come last."""

    seats: int
    bots: int
    rounds_with_bots: int
    met: Mapping[int, int]
    """How often its players have played against those of each other side."""

    @property
    def is_bots(self) -> bool:
        return self.bots == self.seats


def swiss_tables(field: Sequence[Contender], sizes: Sequence[int], pace: Pace) -> list[list[int]]:
    """Fills tables, whose sides have these `sizes`, from the top. Then swaps sides while that helps."""
    queues = {size: deque(n for n, side in enumerate(field) if side.seats == size) for size in sizes}
    tables = [[queues[size].popleft() for size in sizes] for _ in range(len(field) // len(sizes))]

    def cost(side: int, others: Sequence[int]) -> int:
        one, total = field[side], 0
        for other in others:
            two = field[other]
            total += (side - other) ** 2 + MET_BEFORE * one.met.get(other, 0) ** 2
            if one.bots or two.bots:
                total += BOTS_TOGETHER * one.bots * two.bots
                total += BOTS_AGAIN * (one.bots * two.rounds_with_bots + two.bots * one.rounds_with_bots)
        return total

    def places(number: int) -> list[tuple[int, list[int], int]]:
        """Each side at a table, with the others there and what it costs among them."""
        table = tables[number]
        rests = [table[:n] + table[n + 1 :] for n in range(len(table))]
        return [(side, rest, cost(side, rest)) for side, rest in zip(table, rests, strict=True)]

    def swaps(here: int, reach: int) -> Iterator[tuple[int, int, int, int]]:
        """What each saves, the other table, and the place at each table."""
        ours = list(enumerate(places(here)))
        for there in range(max(0, here - reach), min(len(tables), here + reach + 1)):
            for (i, (a, rest, paid)), (j, (b, others, owed)) in product(ours, enumerate(places(there))):
                if there != here and sizes[i] == sizes[j]:
                    yield paid + owed - cost(a, others) - cost(b, rest), there, i, j

    for reach in REACHES:
        unsettled = {n for n in pace(range(len(tables))) if any(paid >= BOTS_AGAIN for *_, paid in places(n))}
        while unsettled:
            for here in pace(sorted(unsettled)):
                saved, there, i, j = max(swaps(here, reach), default=(0, 0, 0, 0))
                if saved > 0:
                    tables[here][i], tables[there][j] = tables[there][j], tables[here][i]
                    unsettled.add(there)
                else:
                    unsettled.remove(here)
    return tables
