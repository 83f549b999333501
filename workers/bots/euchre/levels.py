"""Euchre's `normal` and `easy` bots."""

import random

from domain.moves import Call, Move, Play
from domain.variants.euchre import ALONE, PASS
from domain.visibility import Knowledge
from workers.bots.euchre import calling, play
from workers.bots.euchre.bits import under
from workers.bots.euchre.habits import HABITS
from workers.bots.euchre.numbering import legal_moves, moves_so_far, number_of, opening, printed
from workers.bots.euchre.rules import CALLING, DISCARDING, make
from workers.bots.habits import chances

_LAPSES = 0.8
"""The share of its decisions in which `easy` lapses."""


def normal(knowledge: Knowledge) -> Move:
    deal = opening(knowledge, to_win=not knowledge.for_lead)
    for move in moves_so_far(knowledge):
        make(deal, move)
    if deal.phase == CALLING:
        number = calling.call(deal, printed(knowledge.hand))
    elif deal.phase == DISCARDING:
        number = play.discard(deal.trump, under(deal.trump, printed(knowledge.legal.cards)))
    else:
        number = play.card(deal, under(deal.trump, printed(knowledge.hand)))
    return next(move for move in legal_moves(knowledge) if number_of(move, deal.trump) == number)


def easy(knowledge: Knowledge, rng: random.Random) -> Move:
    """It calls only with three of a suit and never alone, and hoards its trumps and its low cards."""
    sound, legal, rules = normal(knowledge), knowledge.legal, knowledge.rules
    if rng.random() >= _LAPSES:
        return sound
    if isinstance(sound, Call):
        suit = sound.call.removesuffix(ALONE)
        taken = [knowledge.turned or ""] if knowledge.seat == knowledge.dealer else []
        held = sum(card[1] == suit[0].upper() for card in (*knowledge.hand, *taken))
        timid = PASS if held < 3 and PASS in legal.calls else suit
        return Call(timid) if timid in legal.calls else sound
    if legal.type == "play" and not knowledge.trick:
        return Play(max(legal.cards, key=lambda card: (rules.suit_of[card] != knowledge.trump, rules.rank_of[card])))
    return sound
