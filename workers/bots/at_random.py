"""The `random` bot: any legal move, each as likely as another."""

import random

from domain.moves import Bid, Blind, Call, Discard, Move, Pass, Play
from domain.visibility import Knowledge


def choose(knowledge: Knowledge, rng: random.Random) -> Move:
    legal = knowledge.legal
    match legal.type:
        case "bid":
            return Bid(rng.choice(legal.bids))
        case "blind":
            return Blind(rng.random() < 0.5)
        case "call":
            return Call(rng.choice(legal.calls))
        case "pass" | "discard":
            cards = knowledge.rules.sort(rng.sample(legal.cards, legal.count or 0))
            return Pass(cards) if legal.type == "pass" else Discard(cards)
    return Play(rng.choice(legal.cards))
