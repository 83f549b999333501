"""What a trick, a nil and a deal's ending are worth to a side in Spades, in points of its lead."""

from itertools import pairwise
from math import exp, fsum, sqrt
from typing import cast

from domain.moves import NIL
from domain.variants.spades import SpadesRules
from workers.bots.card_memory import tricks_needed
from workers.bots.normal.contract_endgame import by_further_tricks, may_end, outcome, side_results
from workers.bots.normal.trick_sense import TrickSense

_THE_GAME, _POINTS_BESIDE_IT = 300, 0.3
"""How the chance of winning and the points are weighed, in a deal that may end the game."""


class ContractStakes:
    def __init__(self, sense: TrickSense) -> None:
        self.sense, self.knowledge = sense, (knowledge := sense.knowledge)
        self.rules = rules = cast(SpadesRules, knowledge.rules)
        self.side, self.may_end = rules.side_of[knowledge.seat], may_end(knowledge)
        self.bids, self.taken = cast(tuple[int, ...], knowledge.bids), rules.tricks_taken(knowledge.tricks)
        self.needs = tricks_needed(knowledge, rules)
        self.bag_share = rules.bag_limit and rules.stakes.bag_penalty / rules.bag_limit
        """What each bag will come to cost."""
        if (
            knowledge.deal == rules.deals
            and max(knowledge.bags) + sense.left - min(self.needs) < rules.bag_limit
        ):
            self.bag_share = 0

    def worth_of_a_trick(self) -> float:
        """What one more is worth, over the numbers that the side may take. Below 0 if it is only a bag."""
        left, rivals, need = self.sense.left, self.rules.sides - 1, self.needs[self.side]
        contracts, bag = list(self.rules.contracts(self.bids)), self.bag_share - 1
        if self.bids[self.knowledge.seat] == NIL and not self.rules.stakes.nil_tricks_help:
            need = 0  # A failed nil takes only bags.
        made, set_them = 20 * contracts.pop(self.side), 20 * fsum(contracts) / rivals**2
        spare = left - sum(max(theirs, 0) for side, theirs in enumerate(self.needs) if side != self.side)
        # One more bag for this side is one fewer for the others.
        gains = [
            made * (won + 1 == need)
            + set_them * (won == spare)
            - bag * ((won >= need) + (won < spare) / rivals)
            for won in range(left)
        ]
        if self.may_end:
            # Points that are scored as the game ends only break ties.
            steps = zip(gains, pairwise(by_further_tricks(self.knowledge)), strict=True)
            gains = [
                _POINTS_BESIDE_IT * gain * (1.01 - fewer.over) + _THE_GAME * (more.won - fewer.won)
                for gain, (fewer, more) in steps
            ]
        expected, doubt = self._expected_tricks(), 0.2 + 0.27 * sqrt(left)
        chances = [exp(-0.5 * ((won + 0.5 - expected) / doubt) ** 2) for won in range(left)]
        return fsum(gain * chance for gain, chance in zip(gains, chances, strict=True)) / fsum(chances)

    def worth_of_nil(self, nil: int) -> float:
        """Its stake, unless the game is won even if an opponent makes it, or is then lost."""
        stake, need = self.rules.stakes.nil_points, self.needs[self.side]
        if self.may_end and self.rules.side_of[nil] != self.side and need <= self.sense.left:
            won = by_further_tricks(self.knowledge, nils={nil: 1.0})[max(need, 0)].won
            return 0 if won == 1 and need > 0 else 3 * stake if won == 0 else stake
        return stake

    def worth_of_ending(self, takers: tuple[int, ...]) -> float:
        taken = [tricks + takers.count(seat) for seat, tricks in enumerate(self.taken)]
        ends = [
            points - self.bag_share * bags for points, bags in side_results(self.knowledge, self.bids, taken)
        ]
        lead = ends.pop(self.side) - fsum(ends) / len(ends)
        if self.may_end:
            return _POINTS_BESIDE_IT * lead + _THE_GAME * outcome(self.knowledge, self.bids, taken).won
        return lead

    def _expected_tricks(self) -> float:
        """This hand's own, and the partner's share of the rest, which goes by what each seat still needs."""
        sense, left = self.sense, self.sense.left
        needs = [max(bid - tricks, 0) for bid, tricks in zip(self.bids, self.taken, strict=True)]
        own = min(0.72 * fsum(sense.promise.values()) + 0.15 * needs[self.knowledge.seat], left)
        claims = {
            seat: (needs[seat] + 0.07 * left + 0.3) * (1 - 0.9 * lacks[sense.trump])
            for seat, lacks in sense.lacks.items()
            if seat not in sense.nils
        }
        partners = claims[sense.partner] / fsum(claims.values()) if sense.partner in claims else 0
        return own + (left - own) * partners
