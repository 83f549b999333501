"""Who sits where in a round."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from itertools import permutations

from domain.competition.tournaments.lookahead import with_lookahead
from domain.competition.tournaments.partners import Side, form_sides
from domain.competition.tournaments.swiss import Contender, swiss_tables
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
    """Seats everybody once, at the fewest tables, with the leaders first. The same arguments give the same.

    `ranked` are those who play, best first, `named` the partners that they asked for, and `past` all earlier
    tables, oldest first. With no `past`, the order of `ranked` counts for nothing.
    """

    def draw(*lot: object) -> bytes:
        return sha256(ascii((seed, len(past), lot)).encode()).digest()

    if not ranked:
        return []
    ranked = ranked if past else sorted(ranked, key=draw)
    seats = [[seat for seat, each in enumerate(side_of) if each == side] for side in sorted(set(side_of))]
    sizes, count = [len(side) for side in seats], -(-len(ranked) // len(side_of))
    earlier = [[tuple([table[seat] for seat in side]) for side in seats] for table in pace(past)]
    partnered = [side for table in earlier for side in table if len(side) > 1]
    place = {player: number for number, player in enumerate(ranked)}
    sides = sorted(
        form_sides(ranked, named, partnered, sizes * count, pace),
        key=lambda side: min([place[player] for player in side if player], default=len(place)),
    )
    field = _field(sides, earlier, pace)
    numbers = with_lookahead(field, swiss_tables(field, sizes, pace), pace)
    tables = [[sides[number] for number in table] for table in sorted(numbers, key=min)]
    seatings = []
    for table in _turned(tables, earlier if duplicate else [], sizes, draw, pace):
        waiting = [sorted(side, key=lambda player: draw("seat", player)) for side in table]
        seatings.append(tuple(waiting[side].pop() for side in side_of))
    return seatings


def _field(sides: list[Side], earlier: list[list[Side]], pace: Pace) -> list[Contender]:
    number_of = {player: number for number, side in enumerate(sides) for player in side if player}
    met, with_bots = [Counter[int]() for _ in sides], Counter[int]()
    for table in pace(earlier):
        present = {(number_of[p], at) for at, side in enumerate(table) for p in side if p in number_of}
        for (one, at), (other, across) in permutations(present, 2):
            if at != across and one != other:
                met[one][other] += 1
        if any(None in side for side in table):
            with_bots.update({number for number, _ in present})
    return [Contender(len(side), side.count(None), with_bots[n], met[n]) for n, side in enumerate(sides)]


def _turned(
    tables: list[list[Side]],
    earlier: list[list[Side]],
    sizes: list[int],
    draw: Callable[..., bytes],
    pace: Pace,
) -> list[list[Side]]:
    """Each table's sides in the order of their seats, parting those who held the same cards `earlier`.

    Bots choose first, and take the seats that have the fewest bots at other tables.
    """
    held = _cards_held(earlier, pace)
    holders, bots = [Counter[tuple[int, int]]() for _ in sizes], Counter[int]()
    turned = []
    for table in pace(tables):
        placed: dict[int, Side] = {}
        for side in sorted(table, key=lambda side: (None not in side, draw("turn", side))):
            cards = [each for player in side if player for each in held[player]]
            *_, at = min(
                (bots[at] * side.count(None), sum([holders[at][each] for each in cards]), draw(side, at), at)
                for at, size in enumerate(sizes)
                if size == len(side) and at not in placed
            )
            placed[at] = side
            holders[at].update(cards)
            bots[at] += side.count(None)
        turned.append([placed[at] for at in range(len(sizes))])
    return turned


def _cards_held(earlier: list[list[Side]], pace: Pace) -> Mapping[str, list[tuple[int, int]]]:
    """Each player's rounds and sides. A round is taken to begin where somebody sits down again."""
    held, round_ = defaultdict[str, list[tuple[int, int]]](list), 0
    for table in pace(earlier):
        seated = [(player, at) for at, side in enumerate(table) for player in side if player]
        round_ += any(held[player] and held[player][-1][0] == round_ for player, _ in seated)
        for player, at in seated:
            held[player].append((round_, at))
    return held
