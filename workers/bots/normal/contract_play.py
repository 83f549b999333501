"""Playing to a contract: make it, keep or break a nil, set the others, and otherwise avoid bags."""

from math import tanh
from typing import cast

from domain.cards import Card
from domain.variants.spades import SpadesRules
from domain.visibility import Knowledge
from workers.bots import habits
from workers.bots.normal.choice import Choice, Maxims, best_card, weigh
from workers.bots.normal.contract_stakes import ContractStakes
from workers.bots.normal.taking import to_take
from workers.bots.normal.trick_sense import TrickSense

_A_POINT = 0.6
"""In the measure of the maxims."""


class ContractPlay:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, rules = knowledge, cast(SpadesRules, knowledge.rules)
        self.sense = sense = TrickSense(knowledge, rules.stakes.nil_tricks_help)
        self.stakes = stakes = ContractStakes(sense)
        trick = stakes.worth_of_a_trick()
        self.keen, self.shy = max(tanh(trick / 40), 0), max(1.3 * tanh(-trick / 20), 0)
        """How much it wants the trick, and how much it wants to be rid of it. One of them is 0."""
        self.nils = {nil: stakes.worth_of_nil(nil) / 100 for nil in sense.nils}

    def choose(self) -> Card:
        return best_card(
            self.sense,
            habits.SPADES,
            self._worth,
            lambda takers: _A_POINT * self.stakes.worth_of_ending(takers),
        )

    def _worth(self, card: Choice) -> float:
        sense = self.sense
        if self.knowledge.seat in self.nils:
            return weigh(self._keep_nil(card))
        worth = self.keen * weigh(to_take(sense, card)) if self.keen else self.shy * weigh(self._duck(card))
        if sense.partner in self.nils:
            # The partner's nil comes before any other.
            return worth + self.nils[sense.partner] * weigh(self._cover(card))
        return worth + sum(stake * weigh(self._attack(card, nil)) for nil, stake in self.nils.items())

    def _duck(self, card: Choice) -> Maxims:
        if not self.sense.best:
            return {
                "lead a loser": -1.0 * card.takes,
                "be rid of a card that will soon be best": 1.2 * (card.above == 1),
            }
        return {"lose the trick": -4.9 * card.takes, "shed a winner": 3.2 * card.cost}

    def _keep_nil(self, card: Choice) -> Maxims:
        sense = self.sense
        held = sense.recall.mine[card.suit]
        exposed = max(sense.recall.below(low) - 2 * guards for guards, low in enumerate(held))
        return {
            "go over the trick only just, if at all": -15.0 * card.wins * card.high,
            "shed a trump": 15.6 * (not card.wins) * card.trump,
            "shed from a suit with too few low cards": 3.1 * (not card.wins) * exposed,
            "shed its top": 4.5 * (not card.wins) * card.below / 6,
            "above all an honour": 11.3 * (not card.wins) * card.high,
        }

    def _cover(self, card: Choice) -> Maxims:
        sense = self.sense
        if not sense.best:
            return {
                "lead what the nil can duck": -13.8 * card.forces(sense.partner),
                "from the top of a long suit": 0.6 * card.highest * card.extra,
                "or a low trump": 4.7 * card.trump * card.low,
                "or a plain honour": 2.7 * (not card.trump) * card.high,
            }
        return {
            "play over what the nil may have to beat": -22.7 * card.forces(sense.partner),
            "keep trumps to cover with": -5.9 * card.trump,
            "and high cards": -6.8 * card.below / 6,
        }

    def _attack(self, card: Choice, nil: int) -> Maxims:
        sense = self.sense
        on_left = nil == (self.knowledge.seat + 1) % 4
        uncovered = sense.partner is None or (nil + 2) % 4 not in sense.recall.after
        if not sense.best:
            return {
                "do not lead high at a nil from length": -11.9 * card.high * card.length / 4,
                "lead a middling card": 4.2 * card.above * card.below / 36,
                "do not lead low from a suit of winners": -2.4 * card.lowest * card.cost,
            }
        return {
            "play under the nil": 6.3 * card.forces(nil),
            "above all when nobody can cover it": 26.0 * card.forces(nil) * uncovered,
            "keep low cards to lead at it": -3.2 * card.lowest,
            "though a middling one may go": 3.6 * card.lowest * card.below / 6,
            "ahead of the nil, win with the lowest": 2.8 * card.lowest * card.wins * on_left,
        }
