"""A tournament's standings."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from domain.competition.results import Result
from domain.pacing import Pace, unpaced
from domain.variants.declaration import SEATS


class Standing(NamedTuple):
    rank: int
    player_id: str
    percent: float
    lead: float


def standings(
    rounds: Sequence[Sequence[Result]], duplicate: bool, players: Collection[str], pace: Pace = unpaced
) -> list[Standing]:
    """Of these `players`, best first. `rounds` has the results of each ended round, less the voided ones.

    Everybody's lead is compared with, be they bots, forfeiters or left out, so that to leave a player out
    changes nobody else's percent. A forfeit counts as the worst lead of its round, or else to walk out of a
    bad game would win a tie. Equals share a rank, and are in the order of their ids.
    """
    shares, leads = defaultdict[str, Fraction](Fraction), defaultdict[str, Fraction](Fraction)
    for results in rounds:
        finished = [result for result in results if result.status == "finished"]
        for field in [finished] if duplicate else pace([[result] for result in finished]):
            for result, earned in zip(field, _shares(field, duplicate, pace), strict=True):
                for seat in result.seats:
                    if seat.player_id and seat.outcome != "forfeited":
                        shares[seat.player_id] += earned[seat.side]
                        leads[seat.player_id] += _exact(seat.lead)
        seats = [seat for result in results for seat in result.seats]
        worst = _exact(min((seat.lead for seat in seats), default=0))
        for seat in pace(seats):
            if seat.player_id and seat.outcome == "forfeited":
                leads[seat.player_id] += worst
    ranked: list[Standing] = []
    totals = sorted(((shares[id_], leads[id_], id_) for id_ in players), key=lambda t: (-t[0], -t[1], t[2]))
    for place, (share, total, player_id) in enumerate(totals):
        rank = ranked[-1].rank if place and totals[place - 1][:2] == (share, total) else place + 1
        ranked.append(Standing(rank, player_id, float(100 * share / (len(rounds) or 1)), float(total)))
    return ranked


def _shares(field: Sequence[Result], duplicate: bool, pace: Pace) -> Iterator[list[Fraction]]:
    """For each table, by side: what share of its rivals it beat, with a tie as half, and half if it has none.

    Two tables are compared over the deals that both finished, so nobody gains by cards they never played.
    """

    @cache
    def rivals(side: int | None, length: int, deals: int) -> list[float]:
        """The leads after so many deals, at the tables of this length, of one side or of all."""
        rows = [_leads(result, deals) for result in field if result.deals == length]
        return sorted(lead for row in rows for lead in (row if side is None else [row[side]]))

    def share(result: Result, side: int) -> Fraction:
        halves = others = -1 if result.deals else 0  # It is among its own rivals.
        for length in lengths:
            if deals := min(length, result.deals):
                own, theirs = _leads(result, deals)[side], rivals(side if duplicate else None, length, deals)
                halves += bisect_left(theirs, own) + bisect_right(theirs, own)
                others += len(theirs)
        return Fraction(halves, 2 * others) if others else Fraction(1, 2)

    lengths = {result.deals for result in field}
    return ([share(result, side) for side in range(len(result.scores))] for result in pace(field))


def _leads(result: Result, deals: int) -> Sequence[float]:
    """By side, after so many deals."""
    if deals < result.deals:
        return result.leads_by_deal[deals - 1]
    by_side = {seat.side: seat.lead for seat in result.seats}
    return [by_side[side] for side in sorted(by_side)]


def _exact(lead: float) -> Fraction:
    """A lead is a whole number over the count of the other sides, and thirds do not add up as floats."""
    return Fraction(lead).limit_denominator(max(SEATS))
