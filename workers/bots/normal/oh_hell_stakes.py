"""What tricks are worth in Oh Hell: a lead in points, and in the last deal the chance of winning the game."""

from math import comb, fsum, prod
from typing import cast

from domain.variants.oh_hell import OhHellRules
from domain.visibility import Knowledge

_A_WIN = 100
"""In points. Beside it they only settle a game that is as good as won or lost."""


def worth_of_tricks(knowledge: Knowledge, bid: int, taker: int | None) -> list[float]:
    """The worth of taking no more tricks, one more, and so on. `taker` has the present trick, if known."""
    rules, me = cast(OhHellRules, knowledge.rules), knowledge.seat
    taken, left = list(rules.tricks_taken(knowledge.tricks)), len(knowledge.hand)
    if taker is not None:
        taken[taker] += 1
        left -= 1
    others = [seat for seat in range(rules.players) if seat != me]
    points = [_points(rules, bid, taken[me] + more) for more in range(left + 1)]
    if knowledge.for_lead or knowledge.deal < rules.deals:
        ends = [end for seat in others for end in _prospects(knowledge, seat, taken[seat], left)]
        theirs = fsum(score * chance for score, chance in ends) / len(others)
        return [own - theirs for own in points]

    def beats(seat: int, more: int) -> float:
        lead = knowledge.scores[me] + points[more] - knowledge.scores[seat]
        ends = _prospects(knowledge, seat, taken[seat], left - more)
        return fsum(chance * (1 if lead > score else 0.5 * (lead == score)) for score, chance in ends)

    return [own + _A_WIN * prod(beats(seat, more) for seat in others) for more, own in enumerate(points)]


def _prospects(knowledge: Knowledge, seat: int, taken: int, left: int) -> list[tuple[int, float]]:
    """The points that another seat may score in this deal, each with its chance."""
    rules, bid = cast(OhHellRules, knowledge.rules), knowledge.bids[seat]
    bid = knowledge.hand_size // rules.players if bid is None else bid
    share = (min(max(bid - taken, 0), left) + 0.5) / (left + 1.5)
    # It steers toward its bid, which so comes up twice as often as luck would have it.
    weights = [
        comb(left, more) * share**more * (1 - share) ** (left - more) * (1 + (taken + more == bid))
        for more in range(left + 1)
    ]
    total = fsum(weights)
    return [(_points(rules, bid, taken + more), weight / total) for more, weight in enumerate(weights)]


def _points(rules: OhHellRules, bid: int, tricks: int) -> int:
    return tricks + rules.exact_bonus if tricks == bid else tricks * rules.missed_scores_tricks
