"""Policy against policy inside the kernel, which judges new weights in seconds."""

import random

import numpy as np

from domain.variants.rules import Rules
from workers.bots.kernel import layout
from workers.bots.kernel.bidding import usual_bid
from workers.bots.kernel.compiling import entry
from workers.bots.kernel.layout import Array, Record
from workers.bots.kernel.moves import bid, distinct, exchange, legal_cards, play
from workers.bots.kernel.policy import complete_pass, rate
from workers.bots.kernel.scoring import worth
from workers.bots.training.course import new_deal
from workers.bots.training.lessons import deal_out


@entry
def _margin(
    rules: Record, new: Record, old: Record, match: Array, deals: Array, walk: Record, ratings: Array
) -> float:
    deal, passes, total = deals[1], walk.held, 0.0
    deal_out(rules, deals[0], walk)
    for side in range(rules.sides):
        deals[1] = deals[0]
        if deal.phase == layout.PASSING:
            for seat in range(rules.players):
                deal.turn, passes[seat], net = seat, 0, new if seat == side else old
                passes[seat] = complete_pass(rules, net, deal, deal.hands[seat], passes[seat], ratings)
            exchange(rules, deal, passes)
        while deal.left:
            hand, net = deal.hands[deal.turn], new if rules.side_of[deal.turn] == side else old
            if deal.phase == layout.BIDDING:
                bid(rules, deal, usual_bid(rules, net, deal, hand))
            else:
                choices = distinct(rules, deal, legal_cards(rules, deal, hand))
                play(rules, deal, rate(rules, net, deal, hand, choices, ratings))
        total += worth(rules, match[0], deal, side, match[1])
    return float(total / rules.sides)


def duel(rules: Rules, new: Record, old: Record, deals: int, rng: random.Random) -> tuple[float, float]:
    """The new policy's margin on duplicate deals, as in the arena, and the reach of its 95% interval."""
    walk, ratings = layout.new(layout.WALK), np.zeros(layout.CARDS)
    match, table, margins = np.zeros(2, layout.MATCH), np.zeros(2, layout.DEAL), np.zeros(deals)
    match["deals_left"], walk["seed"] = 100, rng.getrandbits(64)
    for number in range(deals):
        if number % 8 == 0:
            record, start = new_deal(rules, rng)
        table[0] = start
        margins[number] = _margin(record, new, old, match, table, walk, ratings)
    return float(margins.mean()), float(1.96 * margins.std() / deals**0.5)
