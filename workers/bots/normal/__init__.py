"""The `normal` bot: rules of thumb, a memory for cards, and no search."""

from domain.moves import Bid, Blind, Move, Pass, Play
from domain.visibility import Knowledge
from workers.bots.normal import bidding, passing
from workers.bots.normal.contract_play import ContractPlay
from workers.bots.normal.penalty_play import PenaltyPlay


def choose(knowledge: Knowledge) -> Move:
    legal = knowledge.legal
    match legal.type:
        case "blind":
            return Blind(bidding.goes_blind(knowledge))
        case "bid":
            return Bid(bidding.choose_bid(knowledge))
        case "pass":
            return Pass(passing.choose_pass(knowledge))
    if len(legal.cards) == 1:
        return Play(legal.cards[0])
    return Play((ContractPlay if knowledge.rules.has_bids else PenaltyPlay)(knowledge).choose())
