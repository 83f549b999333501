"""The `random` bot: any legal move, each as likely as another."""

import random

from domain.moves import Bid, Blind, Move, Pass, Play
from domain.visibility import Knowledge


def choose(knowledge: Knowledge, rng: random.Random) -> Move:
    legal = knowledge.legal
    match legal.type:
        case "bid":
            return Bid(rng.choice(legal.bids))
        case "blind":
            return Blind(rng.random() < 0.5)
        case "pass":
            return Pass(knowledge.rules.sort(rng.sample(legal.cards, knowledge.rules.pass_count)))
    return Play(rng.choice(legal.cards))
