"""Euchre's compiled search: it imagines the hidden cards, and plays deals out as `normal` would.

A world is six sets of printed cards: what each seat was dealt, less any discard; that card; and the rest.
"""

from dataclasses import fields
from inspect import getmembers, isfunction
from math import exp
from typing import Any

import numba.extending
import numpy as np

from workers.bots.euchre import bits, calling, leading, play, rules
from workers.bots.euchre.bits import count, under
from workers.bots.euchre.rules import CALLING, DISCARDING, OVER, Deal, lead_gained, make
from workers.bots.kernel import instructions
from workers.bots.kernel.compiling import entry, inner
from workers.bots.kernel.layout import Array, Record
from workers.bots.kernel.worlds import draw, draw_card

DEAL = np.dtype([(field.name, np.int64) for field in fields(Deal)])
DISCARD, UNDEALT = 4, 5
WALK = np.dtype([("world", "i8", (6,)), ("oddness", "f8", (6,)), ("movable", "i8"), ("seed", "u8", (1,))])
_ODD_CALL, _ODD_CARD, _REVOKE = 2.5, 1.0, 100.0
"""How much less likely each makes a world, as a logarithm. One revoke outweighs all else together."""
_MOST_STEPS = 1_000_000

# The plain Python of `normal` becomes callable from compiled code, and is otherwise unchanged.
_numba: Any = numba.extending
_numba.overload(bits.count)(lambda cards: lambda cards: instructions.count(cards))
_numba.overload(bits.place)(lambda cards: lambda cards: instructions.last(cards))
for _module in (bits, rules, calling, leading, play):
    for _name, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__ and _function not in (bits.count, bits.place):
            _numba.register_jitable(_nrt=False, error_model="numpy", no_cfunc_wrapper=True)(_function)


@inner
def _held(deal: Deal, dealt: int, discard: int) -> int:
    """The hand of the seat whose turn it is, under trumps."""
    taken = deal.taken if deal.turn == deal.dealer else 0
    return (under(deal.trump, dealt) | taken) & ~deal.gone & ~discard


@inner
def _usual_move(deal: Deal, dealt: int, discard: int) -> int:
    if deal.phase == CALLING:
        return calling.call(deal, dealt)
    if deal.phase == DISCARDING:
        return play.discard(deal.trump, under(deal.trump, dealt))
    return play.card(deal, _held(deal, dealt, discard), discard if deal.turn == deal.dealer else 0)


@inner
def _oddness(past: Array, moves: Array, world: Array, seat: int) -> float:
    """How unlike `normal`'s a seat's moves have been, if these are the cards."""
    odd, discard = 0.0, under(past[-1].trump, world[DISCARD])
    dealt = world[seat] | (world[DISCARD] if seat == past[0].dealer else 0)
    for step in range(len(moves)):
        deal = past[step]
        if deal.turn == seat:
            move = discard if deal.phase == DISCARDING else moves[step]
            if deal.led and not move & deal.led:
                odd += _REVOKE * count(_held(deal, dealt, discard) & deal.led)
            if move != _usual_move(deal, dealt, discard):
                odd += _ODD_CARD if deal.phase > DISCARDING else _ODD_CALL
    return odd


@entry
def sample(past: Array, moves: Array, walk: Record, places: Array, steps: int, worlds: Array) -> None:
    """A Metropolis walk, which swaps hidden cards between two of the `places` at each step.

    `past` has the deal before each of the `moves`, and as it now stands.
    """
    world, odd, dealer = walk.world, walk.oddness, past[0].dealer
    for each in places:
        seat = dealer if each == DISCARD else each
        odd[seat] = _oddness(past, moves, world, seat)
    for row in range(len(worlds)):
        step = 0
        while step < steps or odd[0] + odd[1] + odd[2] + odd[3] >= _REVOKE:
            step += 1
            if step > _MOST_STEPS:
                raise ValueError("No deal of the hidden cards fits this play.")
            first = draw(walk, len(places))
            a, b = places[first], places[(first + 1 + draw(walk, len(places) - 1)) % len(places)]
            swap = draw_card(walk, world[a] & walk.movable) | draw_card(walk, world[b] & walk.movable)
            world[a], world[b] = world[a] ^ swap, world[b] ^ swap
            one, other = dealer if a == DISCARD else a, dealer if b == DISCARD else b
            now = _oddness(past, moves, world, one), _oddness(past, moves, world, other)
            gain = odd[one] - now[0] + (odd[other] - now[1]) * (one != other)
            if gain >= 0 or draw(walk, 1 << 30) < exp(gain) * (1 << 30):
                odd[one], odd[other] = now
            else:
                world[a], world[b] = world[a] ^ swap, world[b] ^ swap
        for each in range(len(world)):
            worlds[row, each] = world[each]


@entry
def try_moves(deals: Array, worlds: Array, moves: Array, leads: Array) -> None:
    """Write the lead that each move from `deals[0]` gains in each world. `deals[1]` is scratch."""
    start, deal = deals[0], deals[1]
    for row in range(len(worlds)):
        for column in range(len(moves)):
            deals[1], move, discard = start, moves[column], under(start.trump, worlds[row, DISCARD])
            while True:
                if deal.phase == DISCARDING:
                    discard = move
                make(deal, move)
                if deal.phase == OVER:
                    break
                move = _usual_move(deal, worlds[row, deal.turn], discard)
            leads[row, column] = lead_gained(deal, start.turn)
