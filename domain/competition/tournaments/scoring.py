"""A tournament's standings."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from domain.competition.results import Result
from domain.competition.standings import matchpoints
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
        fields = defaultdict[int, Counter[float]](Counter)
        for table, result in enumerate(finished):
            for side, lead in {seat.side: seat.lead for seat in result.seats}.items():
                fields[side if duplicate else table][lead] += 1
        scored = {field: matchpoints(sides) for field, sides in fields.items()}
        for table, result in pace(list(enumerate(finished))):
            for seat in result.seats:
                if seat.player_id and seat.outcome != "forfeited":
                    points = scored[seat.side if duplicate else table]
                    shares[seat.player_id] += Fraction(points.by_lead[seat.lead], points.top)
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


def _exact(lead: float) -> Fraction:
    """A lead is a whole number over the count of the other sides, and thirds do not add up as floats."""
    return Fraction(lead).limit_denominator(max(SEATS))
