"""Spades in a deal that may end the game, when a bid or a bag is worth only what it does to win it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import exp, fsum, prod
from typing import NamedTuple, cast

from domain.moves import NIL
from domain.variants.spades import SpadesRules
from domain.variants.spades_scoring import Stakes, score_side
from domain.visibility import Knowledge
from workers.bots.card_memory import standing_nils
from workers.bots.normal.prospects import chance_of_winning

_SPREAD, _PACE = 90.0, 60.0
_TRICKS_SPREAD = 1.25
_NIL_MADE, _BLIND_NIL_MADE = 0.8, 0.4
_DOUBT = 0.05
"""A game that goes on is never as good as won, or as bad as lost."""
# The chance of winning that a bid must gain for each trick that it is above or below the hand's worth.
_STRETCH, _TRIM = 0.02, 0.004


class Outcome(NamedTuple):
    won: float
    """The chance that this side wins the game."""
    over: float
    """The chance that the game ends with this deal."""


def may_end(knowledge: Knowledge) -> bool:
    rules, scores = cast(SpadesRules, knowledge.rules), knowledge.scores
    reach = 130 + rules.stakes.nil_points
    near = max(scores) + reach >= rules.target or (rules.floor != 0 and min(scores) - reach <= rules.floor)
    return not knowledge.for_lead and (near or knowledge.deal == rules.deals)


def bid_to_win(knowledge: Knowledge, usual: int, tricks: float, nil_chance: float) -> int:
    """The `usual` bid, unless it could not win the game or would risk one that a safer bid wins."""
    worth = round(tricks) if usual == NIL else usual
    bids = [bid for bid in knowledge.legal.bids if bid <= worth + 4 and (bid != NIL or nil_chance > 0.1)]
    outcomes = {bid: _of_bid(knowledge, bid, tricks, nil_chance) for bid in {usual, *bids}}

    def value(bid: int) -> float:
        steps = 0 if bid == usual else 1 if NIL in (bid, usual) else bid - usual
        return outcomes[bid].won - max(_STRETCH * steps, -_TRIM * steps) - 1e-6 * abs(bid - worth)

    decisive = [bid for bid in bids if max(outcomes[bid].over, outcomes[usual].over) > 0.3]
    return max((usual, *decisive), key=value)


def by_further_tricks(
    knowledge: Knowledge, bids: Sequence[int] | None = None, nils: Mapping[int, float] | None = None
) -> list[Outcome]:
    """The outcome if this side takes no more tricks, one more, and so on.

    `nils` gives the chance that a seat makes its nil, where that is not the usual one.
    """
    bids = bids or cast(Sequence[int], knowledge.bids)
    chances = {
        seat: _BLIND_NIL_MADE if seat in knowledge.blind else _NIL_MADE for seat in standing_nils(knowledge)
    } | dict(nils or {})
    cases = list(product(*(((seat, 0, made), (seat, 1, 1 - made)) for seat, made in chances.items())))
    outcomes = []
    for further in range(knowledge.hand_size - len(knowledge.tricks) + 1):
        ends, weights = [], []
        for shared, case in product(_share_out(knowledge, bids, further), cases):
            taken = list(shared)
            for seat, failed, _chance in case:
                taken[seat] = failed
            ends.append(outcome(knowledge, bids, taken))
            weights.append(prod(chance for _seat, _failed, chance in case))
        outcomes.append(_mean(ends, weights))
    return outcomes


def _of_bid(knowledge: Knowledge, bid: int, tricks: float, nil_chance: float) -> Outcome:
    rules, seat = knowledge.rules, knowledge.seat
    # A seat takes a little more than it bids. What is left over goes mostly to the hands least known.
    hands = [
        (0.0, 0.0) if made == NIL else (3.2, 2.0) if made is None else (made + 0.4, 1.0)
        for made in knowledge.bids
    ]
    hands[seat] = (0.0, 0.0) if bid == NIL else (tricks, 0.7)
    spare = (knowledge.hand_size - fsum(own for own, _ in hands)) / (fsum(doubt for _, doubt in hands) or 1)
    expected = [own + doubt * spare for own, doubt in hands]
    bids = [max(1, round(e - 0.6)) if b is None else b for b, e in zip(knowledge.bids, expected, strict=True)]
    bids[seat] = bid
    ours = fsum(e for side, e in zip(rules.side_of, expected, strict=True) if side == rules.side_of[seat])
    spread = _TRICKS_SPREAD + 0.15 * (knowledge.bids.count(None) - 1)
    outcomes = by_further_tricks(knowledge, bids, {seat: nil_chance} if bid == NIL else {})
    return _mean(outcomes, [exp(-0.5 * ((won - ours) / spread) ** 2) for won in range(len(outcomes))])


def _share_out(knowledge: Knowledge, bids: Sequence[int], further: int) -> Iterator[list[int]]:
    """Each seat's tricks at the end. Other sides take what they need, and each in turn has the rest."""
    rules, ours = knowledge.rules, knowledge.rules.side_of[knowledge.seat]
    takers = {side: seat for seat, side in enumerate(rules.side_of) if bids[seat] != NIL}
    rivals = [seat for side, seat in takers.items() if side != ours]
    for last in rivals or [knowledge.seat]:
        taken = list(rules.tricks_taken(knowledge.tricks))
        if ours in takers:
            taken[takers[ours]] += further
        for seat in rivals:
            if seat != last:
                taken[seat] += min(max(bids[seat] - taken[seat], 0), knowledge.hand_size - sum(taken))
        if rivals:
            taken[last] += knowledge.hand_size - sum(taken)
        yield taken


def outcome(knowledge: Knowledge, bids: Sequence[int], taken: Sequence[int]) -> Outcome:
    rules, scores = cast(SpadesRules, knowledge.rules), list(knowledge.scores)
    charged = list(scores)
    for side, (points, bags) in enumerate(side_results(knowledge, bids, taken)):
        scores[side] += points
        # If the game goes on, about half of the bags will come to be paid for.
        charged[side] += points - (
            rules.bag_limit and bags * rules.stakes.bag_penalty // (2 * rules.bag_limit)
        )
    if rules.winners(scores, knowledge.deal):
        return Outcome(chance_of_winning(knowledge, scores, _SPREAD, _PACE), 1.0)
    return Outcome(_DOUBT + (1 - 2 * _DOUBT) * chance_of_winning(knowledge, charged, _SPREAD, _PACE), 0.0)


def side_results(
    knowledge: Knowledge, bids: Sequence[int], taken: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Each side's points for the deal, and its bags after it."""
    rules = cast(SpadesRules, knowledge.rules)
    for side in range(rules.sides):
        seats = [seat for seat, its in enumerate(rules.side_of) if its == side]
        hands = tuple((bids[seat], taken[seat], seat in knowledge.blind) for seat in seats)
        yield _score(hands, knowledge.bags[side], rules.stakes)


@lru_cache(maxsize=4096)
def _score(hands: tuple[tuple[int, int, bool], ...], bags: int, stakes: Stakes) -> tuple[int, int]:
    bids, tricks, blind = zip(*hands, strict=True)
    result = score_side(bids, tricks, bags, [player for player, was in enumerate(blind) if was], stakes)
    return result.points, result.bags


def _mean(outcomes: Sequence[Outcome], weights: Sequence[float]) -> Outcome:
    def mean(values: Sequence[float]) -> float:
        return fsum(value * weight for value, weight in zip(values, weights, strict=True)) / fsum(weights)

    return Outcome(*map(mean, zip(*outcomes, strict=True)))
