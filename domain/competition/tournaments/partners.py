"""Who plays on one side with whom."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from domain.pacing import Pace

Side = tuple[str | None, ...]
"""Those who play together. A bot plays where there is None."""


def form_sides(
    ranked: Sequence[str], named: Mapping[str, str], past: Sequence[Side], sizes: Sequence[int], pace: Pace
) -> list[Side]:
    """A side of each of `sizes`, with everybody on one of them. The lowest of the singles gets the bot.

    Partners are parted only if no side has room for them, which takes sides of other sizes than two.
    """
    sides: list[list[str]] = [[] for _ in sizes]
    with_room = defaultdict[int, list[int]](list)
    for number, size in enumerate(sizes):
        with_room[size].append(number)

    def put(group: list[str]) -> list[str]:
        """On the fullest side that has room. Returns those for whom none had."""
        rooms = [room for room, numbers in with_room.items() if numbers]
        fitting = group[: max(rooms)]
        room = min(room for room in rooms if room >= len(fitting))
        number = with_room[room].pop()
        sides[number] += fitting
        with_room[room - len(fitting)].append(number)
        return group[len(fitting) :]

    for player in pace(
        [player for group in pace(_groups(ranked, named, past, pace)) for player in put(group)]
    ):
        put([player])
    return [(*side, *[None] * (size - len(side))) for side, size in zip(sides, sizes, strict=True)]


def _groups(
    ranked: Sequence[str], named: Mapping[str, str], past: Sequence[Side], pace: Pace
) -> list[list[str]]:
    """Those who belong together, in the order of their claim to a side, and then the singles."""
    free = set(ranked)
    partner = {a: b for a in ranked if (b := named.get(a, a)) != a and b in free and named.get(b) == a}
    groups = []
    for side in pace([*reversed(past), *partner.items()]):
        group = [p for p in side if p in free and partner.get(p, p) in side]
        if len(group) > 1:
            groups.append(sorted(group, key=lambda player: player not in partner))
            free.difference_update(group)
    groups.sort(key=lambda group: (group[0] not in partner, -len(group)))
    return groups + [[player] for player in ranked if player in free]
