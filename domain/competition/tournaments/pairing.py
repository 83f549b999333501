"""Who sits where in a round."""

from collections.abc import Mapping, Sequence

from domain.pacing import Pace, unpaced

Seating = tuple[str | None, ...]
"""One table's players, by seat. A bot sits where there is None."""


def seat_round(
    ranked: Sequence[str],
    named: Mapping[str, str],
    past: Sequence[Seating],
    side_of: Sequence[int],
    duplicate: bool,
    seed: str,
    pace: Pace = unpaced,
) -> list[Seating]:
    """`ranked` are those who play, best first, `named` the partners that they asked for, and `past` all earlier tables, oldest first."""
    size = len(side_of)
    return [tuple([*ranked[n : n + size], *[None] * size][:size]) for n in range(0, len(ranked), size)]
