"""Keeping a small field out of a corner.

Sixteen players can have five rounds of four without meeting twice, but most third rounds that repeat
nothing leave no such fourth. A set of sides is the bits of a number here, to make the search quick.
"""

from collections.abc import Iterator, Sequence

from domain.competition.tournaments.swiss import Contender
from domain.pacing import Pace

MOST_SIDES, ROUNDS = 128, 3
"""The largest field that is searched, and how many rounds are planned."""
EFFORT = 10_000_000
"""The search gives up after this many steps over the count of sides, since a larger field needs it less."""


def with_lookahead(field: Sequence[Contender], tables: list[list[int]], pace: Pace) -> list[list[int]]:
    """The seating that begins the longest run of rounds with no repeat: `tables`, unless one does better."""
    if len(field) > MOST_SIDES or len({side.seats for side in field}) > 1:
        return tables
    # In this order, the search tries `tables` first, and changes the lowest of them first.
    order, size = [side for table in tables for side in table], len(tables[0])
    everybody, steps = (1 << len(order)) - 1, iter(pace(range(EFFORT // len(field))))
    people = sum(1 << n for n, side in enumerate(order) if not field[side].is_bots)
    company = min(2, *(sum(not field[side].is_bots for side in table) for table in tables))

    def seatings(met: list[int], left: int, table: int, welcome: int) -> Iterator[list[int]]:
        """Each way to fill `table` from the `welcome`, and further tables from the rest of those `left`."""
        missing = size - table.bit_count()
        if not missing and (table & people).bit_count() >= company:
            yield from ([table, *rest] for rest in (seatings(met, left, 0, left) if left else [[]]))
        while 0 < missing <= welcome.bit_count() and next(steps, None) is not None:
            first = welcome & -welcome
            welcome ^= first
            yield from seatings(met, left ^ first, table | first, welcome & ~met[first.bit_length() - 1])
            if not table:
                return

    def longest_run(met: list[int], rounds: int) -> list[list[int]]:
        best: list[list[int]] = []
        for seating in seatings(met, everybody, 0, everybody) if rounds else ():
            after = met.copy()
            for table in seating:
                for n in _members(table & people):
                    after[n] |= table & people
            best = max(best, [seating, *longest_run(after, rounds - 1)], key=len)
            if len(best) == rounds:
                break
        return best

    met = [sum(1 << n for n, other in enumerate(order) if other in field[side].met) for side in order]
    run = longest_run(met, ROUNDS)
    return [[order[n] for n in _members(table)] for table in run[0]] if run else tables


def _members(bits: int) -> list[int]:
    return [n for n in range(bits.bit_length()) if bits >> n & 1]
