"""Euchre's `normal` and `easy` bots."""

import random

from domain.cards import SUIT_NAMES
from domain.moves import Call, Discard, Move, Play
from domain.variants.euchre import ALONE, PASS
from domain.visibility import Knowledge
from workers.bots.easy import by_strength
from workers.bots.euchre import calling, play
from workers.bots.euchre.bits import under
from workers.bots.euchre.numbering import legal_moves, moves_so_far, number_of, opening, printed
from workers.bots.euchre.rules import CALLING, DISCARDING, make

_LAPSES = 0.9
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
        hand, discarded = (under(deal.trump, printed(each)) for each in (knowledge.hand, knowledge.discarded))
        number = play.card(deal, hand, discarded)
    return next(move for move in legal_moves(knowledge) if number_of(move, deal.trump) == number)


def easy(knowledge: Knowledge, rng: random.Random) -> Move:
    """It calls timidly, plays its best cards too soon and plans no void, but shows none of the bad habits."""
    sound = normal(knowledge)
    if rng.random() >= _LAPSES:
        return sound
    if isinstance(sound, Call):
        return _timid(knowledge, sound)
    cards, trick = by_strength(knowledge), knowledge.trick
    if isinstance(sound, Discard):
        return Discard((cards[0],))
    if not trick:
        return Play(cards[-1])
    assert isinstance(sound, Play)
    if not knowledge.beats(sound.card, trick[knowledge.winning_play(trick)]):
        return Play(cards[0])
    is_last = len(trick) == len(knowledge.trick_seats) - 1
    return sound if is_last else Play(cards[-1])


def _timid(knowledge: Knowledge, sound: Call) -> Call:
    """It wants three cards that are printed with the suit, and goes alone only if it must."""
    suit, calls = sound.call.removesuffix(ALONE), knowledge.legal.calls
    cards = (*knowledge.hand, knowledge.turned) if knowledge.seat == knowledge.dealer else knowledge.hand
    held = sum(SUIT_NAMES[card[1]] == suit for card in cards if card)
    call = PASS if held < 3 and PASS in calls else suit
    return Call(call) if call in calls else sound
