"""The odds in a game of penalties: whether a card will win, and what a seat's cards of a suit promise."""

from collections.abc import Sequence
from functools import cache
from math import comb, fsum
from typing import NamedTuple

from domain.cards import Card
from domain.variants.rules import Rules
from workers.bots.normal.passing import HEAVY


@cache
def win_chance(lower: int, higher: int, holders: int, waiting: int) -> float:
    """The chance that a card wins, if the seats that are `waiting` duck whenever they can.

    The `lower` and `higher` cards of its suit lie at random among the `holders`, who include those seats.
    """
    if not (waiting and higher):
        return 1.0
    return fsum(
        _dealt(low, lower, holders)
        * _dealt(high, higher, holders)
        * win_chance(lower - low, higher - high, holders - 1, waiting - 1)
        for low in range(lower + 1)
        for high in range(higher + 1 if low else 1)
    )


@cache
def _fall_chance(rounds: int, out: int, higher: int, holders: int) -> float:
    """The chance that the `higher` cards of a suit have too few guards to last so many rounds."""
    falls = fsum(_dealt(guards, out - 1, holders) for guards in range(min(rounds, out)))
    return falls ** min(higher, holders)


def _dealt(some: int, cards: int, holders: int) -> float:
    return comb(cards, some) * (1 / holders) ** some * (1 - 1 / holders) ** (cards - some)


class Holding(NamedTuple):
    """What a seat's cards of one suit mean for the rest of the deal. Those of a hand add up."""

    trapped: float
    """The chance that even the lowest must win the suit's next round."""
    forced: float
    """The tricks that they must win if the others keep leading the suit."""
    forced_points: float
    """The same, times the worth of the suit's usual card."""
    exit: float
    """The chance that the lowest, if it is led, gives up the lead."""
    exits: float
    """How often they can give it up."""
    masters: float
    heavy: float
    """The points of the heavy cards among them."""
    catches: float
    """The points of the others' heavy cards that they may catch, less for each guard."""
    plain_losers: float
    """The cards without penalties that would lose, if the suit were led from the top."""
    penalty_losers: float
    undrawn: float
    """The rounds of light penalties that the others would still have after that."""
    light: float
    """How many light penalty cards there are."""
    stoppers: float
    """1 if they include the best of a suit of light penalties."""


def holding(rules: Rules, held: Sequence[Card], out: Sequence[Card], holders: int) -> Holding:
    """Both `held` and `out`, which so many other seats may hold, run from low to high."""
    rank, size = rules.rank_of, len(out)
    ours, theirs = ([rules.penalties.get(card, 0) for card in cards] for cards in (held, out))
    heavy_out = [(rank[card], cost) for card, cost in zip(out, theirs, strict=True) if cost >= HEAVY]
    is_light = any(0 < cost < HEAVY for cost in ours + theirs)
    trapped = forced = exits = catches = plain_losers = penalty_losers = 0.0
    lower = masters = 0
    for guards, card in enumerate(held):
        while lower < size and rank[out[lower]] < rank[card]:
            lower += 1
        higher, spent = size - lower, guards * max(holders - 1, 1)
        if spent < size:
            left = min(max(lower - guards * (holders - 1), 0), size - spent)
            forced += win_chance(left, size - spent - left, holders, holders)
        if not guards:
            trapped = forced
        if higher > guards and size > guards * holders:
            exits += 1 - win_chance(lower, higher - guards, holders, holders)
        if heavy_out:
            catches += 0.6**guards * max((cost for at, cost in heavy_out if at < rank[card]), default=0)
        loses = 1 - _fall_chance(len(held) - 1 - guards, size, higher, holders)
        plain_losers += loses * (not ours[guards])
        penalty_losers += loses * bool(ours[guards])
        masters += not higher
    return Holding(
        trapped,
        forced,
        forced * sum(cost for cost in theirs if cost < HEAVY) / max(size, 1),
        1 - trapped if held and out else 0,
        exits,
        masters,
        sum(cost for cost in ours if cost >= HEAVY),
        catches,
        plain_losers,
        penalty_losers,
        is_light * max(size / holders - len(held) + plain_losers + penalty_losers, 0),
        is_light * len(held),
        is_light * bool(masters),
    )
