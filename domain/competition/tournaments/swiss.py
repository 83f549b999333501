"""Which sides share a table: near in the standings, new to each other, and taking turns with the bots."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from domain.pacing import Pace

REACH = 8
"""How many tables up or down one swap may move a side."""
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
    """Fills tables, whose sides have these `sizes`, from the top. Then swaps sides for as long as that helps."""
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

    def best_swap(here: int) -> tuple[int, int, int, int]:
        """What it saves, the other table, and the place at each."""
        best, ours = (0, here, 0, 0), _each_with_the_rest(tables[here])
        for there in range(max(0, here - REACH), min(len(tables), here + REACH + 1)):
            for j, (b, theirs) in enumerate(_each_with_the_rest(tables[there]) if there != here else ()):
                for i, (a, rest) in enumerate(ours):
                    if sizes[i] == sizes[j]:
                        saved = cost(a, rest) + cost(b, theirs) - cost(a, theirs) - cost(b, rest)
                        best = max(best, (saved, there, i, j)) if saved > 0 else best
        return best

    unsettled = deque(
        number
        for number, table in enumerate(tables)
        if any(cost(side, rest) >= BOTS_AGAIN for side, rest in _each_with_the_rest(table))
    )
    for here in pace(iter(lambda: unsettled.popleft() if unsettled else -1, -1)):
        saved, there, i, j = best_swap(here)
        if saved:
            tables[here][i], tables[there][j] = tables[there][j], tables[here][i]
            unsettled += [number for number in (here, there) if number not in unsettled]
    return tables


def _each_with_the_rest(table: list[int]) -> list[tuple[int, list[int]]]:
    return [(side, table[:n] + table[n + 1 :]) for n, side in enumerate(table)]
