"""What tricks are worth in a deal, found by asking the rules to score made-up endings."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, fsum, sqrt

from domain.cards import Card
from domain.deal import Deal, Trick
from domain.frozen import replace
from domain.variants.rules import Rules
from domain.visibility import Knowledge

_SHUFFLES = 8


@dataclass(frozen=True)
class Stakes:
    """For one seat. The lists go by the number of tricks that its side has."""

    leads: list[float]
    wants: list[bool]
    """Whether it should try for another."""

    def worth(self, tricks: float) -> float:
        """The lead that may be expected with about so many tricks."""
        spread = 0.2 + 0.28 * sqrt(len(self.leads) - 1)
        weights = [exp(-0.5 * ((count - tricks) / spread) ** 2) for count in range(len(self.leads))]
        lead = fsum(weight * lead for weight, lead in zip(weights, self.leads, strict=True)) / fsum(weights)
        # Tricks may count only toward a later deal, so they settle what the points do not.
        return lead + (0.001 if self.wants[0] else -0.001) * tricks


def lead_of(rules: Rules, points: Sequence[int], side: int) -> float:
    """How much better a side has done than the others' mean."""
    lead = points[side] - (sum(points) - points[side]) / max(rules.sides - 1, 1)
    return -lead if rules.lowest_wins else lead


def points_of(known: Knowledge, deal: Deal) -> tuple[int, ...]:
    """What each side scores for a deal that is played out or thrown in."""
    rules = known.rules.under(deal.trump)
    lines = rules.settle(deal, known.scores, known.bags)[0] if deal.tricks else []
    return rules.totals(lines, (0,) * rules.sides)


def stakes_of(known: Knowledge, deal: Deal, seat: int) -> Stakes:
    """For a deal that has come to the play. The other sides share the tricks that this seat's leaves."""
    rules, cards, playing = known.rules, _cards(deal), deal.seats_from(seat)
    side, size = rules.side_of[seat], len(cards) // len(playing)
    rivals = [other for other in playing if rules.side_of[other] != side] or playing
    taker = next((other for other in playing if rules.side_of[other] == side), playing[0])
    theirs = [rivals[trick % len(rivals)] for trick in range(size)]
    endings = [
        points_of(known, _ending(deal, cards, [taker] * won + theirs[: size - won]))
        for won in range(size + 1)
    ]
    own = [-points[side] if rules.lowest_wins else points[side] for points in endings]
    # The next trick counts most, so a far prize, such as a moon, does not outweigh the cost of getting there.
    gains = [0.0] * (size + 1)
    for won in reversed(range(size)):
        gains[won] = own[won + 1] - own[won] + gains[won + 1] / 2
    wants = [True]
    for gain in gains:
        wants.append(gain > 0 if gain else wants[-1])
    return Stakes([lead_of(rules, points, side) for points in endings], wants[1:])


def only_rank_counts(known: Knowledge, deal: Deal) -> bool:
    """Whether, in a deal in play, rank alone wins tricks and no card in them seems to score."""
    kind = type(known.rules)
    if not deal.to_move or kind.beats is not Rules.beats or kind.winning_play is not Rules.winning_play:
        return False
    cards, playing, rng = _cards(deal), deal.seats_from(0), random.Random(0)
    winners = [playing[trick % len(playing)] for trick in range(len(cards) // len(playing))]
    endings = (_ending(deal, rng.sample(cards, len(cards)), winners) for _ in range(_SHUFFLES))
    return len({points_of(known, ending) for ending in endings}) == 1


def _cards(deal: Deal) -> list[Card]:
    held = (card for seat in deal.seats_from(0) for card in deal.hands[seat])
    return [*(card for trick in deal.tricks for card in trick.cards), *deal.trick, *held]


def _ending(deal: Deal, cards: list[Card], winners: list[int]) -> Deal:
    out, size = deal.sitting_out, len(winners)
    leaders = [deal.tricks[0].leader if deal.tricks else deal.leader, *winners]
    playing = len(deal.hands) - len(out)
    tricks = tuple(
        Trick(leaders[at], tuple(cards[at : size * playing : size]), winner, out)
        for at, winner in enumerate(winners)
    )
    hands = tuple(hand if seat in out else () for seat, hand in enumerate(deal.hands))
    return replace(deal, hands=hands, tricks=tricks, trick=(), to_move=(), leader=leaders[-1])
