"""The `normal` bot: rules of thumb, a memory for cards, and a look at the last tricks."""

from domain.moves import Bid, Blind, Move, Pass, Play
from domain.visibility import Knowledge
from workers.bots.normal import bidding, nil, passing, whist
from workers.bots.normal.contract_play import ContractPlay
from workers.bots.normal.oh_hell import ExactPlay
from workers.bots.normal.penalty_play import choose_card


def choose_in_spades(knowledge: Knowledge) -> Move:
    match knowledge.legal.type:
        case "blind":
            return Blind(bidding.goes_blind(knowledge))
        case "bid":
            return Bid(bidding.choose_bid(knowledge))
        case "pass":
            return Pass(nil.sensible_passes(knowledge)[0])
    return Play(ContractPlay(knowledge).choose())


def choose_in_hearts(knowledge: Knowledge) -> Move:
    if knowledge.legal.type == "pass":
        return Pass(passing.choose_pass(knowledge))
    return Play(choose_card(knowledge))


def choose_in_oh_hell(knowledge: Knowledge) -> Move:
    player = ExactPlay(knowledge)
    return Bid(player.bid()) if knowledge.legal.type == "bid" else Play(player.play())


def choose_in_whist(knowledge: Knowledge) -> Move:
    return Play(whist.choose_card(knowledge))
