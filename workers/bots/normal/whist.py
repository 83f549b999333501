"""Whist by the old maxims, until the last tricks can be worked out."""

from domain.cards import Card
from domain.deal import Trick
from domain.visibility import Knowledge
from workers.bots import habits
from workers.bots.normal.choice import best_card, weigh
from workers.bots.normal.taking import to_take
from workers.bots.normal.trick_sense import TrickSense

_A_POINT = 20
"""In the measure of the maxims."""
_THE_GAME = 20
"""In points."""


def choose_card(knowledge: Knowledge) -> Card:
    sense, rules = TrickSense(knowledge), knowledge.rules
    side = rules.side_of[knowledge.seat]

    def worth_of_ending(takers: tuple[int, ...]) -> float:
        tricks = (*knowledge.tricks, *(Trick(seat, (), seat) for seat in takers))
        scores = rules.totals(rules.score(tricks, (), (), ())[0], knowledge.scores)
        winners = () if knowledge.for_lead else rules.winners(scores, knowledge.deal)
        result = (side in winners) - (1 - side in winners)
        return _A_POINT * (scores[side] - scores[1 - side] + _THE_GAME * result)

    return best_card(sense, habits.WHIST, lambda card: weigh(to_take(sense, card)), worth_of_ending)
