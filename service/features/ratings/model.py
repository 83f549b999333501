"""How one result changes its players' ratings, by OpenSkill's Thurstone-Mosteller model.

That model compares each side with each other one, so last place costs most, whatever the rest did.
Its luck is normal, as a sum of deals is. A logistic curve expects more upsets than there are, and so would
reward beating weak bots. `benchmarks/rating_simulation.py` is where the parameters come from.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from openskill.models import ThurstoneMostellerFull

from domain.competition.ratings import FIRST_RATING, bot_rating_in, places, rated_seats, share_of_loss
from domain.competition.results import Result, SeatResult

# Stored ratings follow from these, so a change needs a new layout for the projection's tables.
PARTNERSHIPS = ThurstoneMostellerFull(mu=FIRST_RATING, sigma=75, beta=392, tau=1.5, limit_sigma=True)
EACH_ALONE = ThurstoneMostellerFull(mu=FIRST_RATING, sigma=40, beta=196, tau=0.8, limit_sigma=True)

_DIGITS = 3
"""Kept to so few that machines whose `exp` differs in its last bit come to the same figures."""


@dataclass(frozen=True)
class Skill:
    """`mu` keeps its fraction, or a run of small gains would each be rounded up."""

    mu: float
    sigma: float

    @property
    def rating(self) -> int:
        """Unlike `round`, this moves by exactly n when `mu` does."""
        return math.floor(self.mu + 0.5)

    def moved(self, mu: float, sigma: float) -> "Skill":
        return Skill(round(self.mu + mu, _DIGITS), round(self.sigma + sigma, _DIGITS))


def model_for(result: Result) -> ThurstoneMostellerFull:
    return PARTNERSHIPS if len(result.seats) > len(result.scores) else EACH_ALONE


def rate(
    result: Result, skills: Mapping[str, Skill], model: ThurstoneMostellerFull
) -> dict[int, tuple[Skill, Skill]]:
    """By seat, before and after, for those that the result changes. A player not in `skills` is new."""

    def skill_of(seat: SeatResult) -> Skill:
        if seat.player_id is None:
            return Skill(bot_rating_in(result, seat.level), 0)
        return skills.get(seat.player_id) or Skill(model.mu, model.sigma)

    sides = [[seat for seat in result.seats if seat.side == side] for side in range(len(result.scores))]
    teams = [[model.rating(skill.mu, skill.sigma) for skill in map(skill_of, side)] for side in sides]
    as_played = model.rate(teams, list(places(result)))
    changes = {}
    for seat in rated_seats(result):
        rated = as_played
        if seat.outcome == "forfeited":
            rated = model.rate(teams, [side == seat.side for side in range(len(sides))])
        before, after = skill_of(seat), rated[seat.side][sides[seat.side].index(seat)]
        change = (after.mu - before.mu) * share_of_loss(result, seat)
        changes[seat.seat] = before, before.moved(change, after.sigma - before.sigma)
    return changes
