"""The records that Python and the kernel share.

A card is a bit: the pack in reverse order, so that in each suit a higher card is a lower bit.
"""

from typing import Any, TypeAlias

import numpy as np

Record: TypeAlias = Any
Array: TypeAlias = Any

SEATS, CARDS = 6, 64
BIDDING, PASSING, PLAYING, TRADING = range(4)
"""The pass of the Hearts family is `PASSING`, and the exchange after a nil is `TRADING`."""
UNBID, BLIND_NIL, LOOK = -1, -2, -3
"""A bid that is still to come, and the two answers to an offer of blind nil."""
FREE, WHIZ, MIRROR, SUICIDE = range(4)
MOON_OFF, MOON_SUBTRACT, MOON_ADD, MOON_BEST = 0, 1, 2, 4
"""The policy takes an odd number for a moon that subtracts."""
CONTRACTS, PENALTIES, EXACT_BIDS, ODD_TRICKS = range(4)
"""The ways of scoring: of Spades, the Hearts family, Oh Hell and Whist."""


def _record(numbers: str, fractions: str = "", **arrays: tuple[str, int]) -> np.dtype[np.void]:
    fields: list[Any] = [(name, "i8") for name in numbers.split()]
    fields += [(name, "f8") for name in fractions.split()]
    return np.dtype(fields + [(name, kind, (size,)) for name, (kind, size) in arrays.items()], align=True)


RULES = _record(
    # Sets of cards. `tops` begin each run of cards with one suit and one value.
    "pack trumps guarded breaking opening unpassable penalties bonuses heavy tops high low "
    "scoring players sides hand_size must_break target floor "
    "pass_count first_trick_points moon total exact_target "
    "hook exact_bonus missed_scores_tricks "
    "partners bidding min_team_bid nil_points bag_limit bag_penalty nil_tricks_help ten_for_200 "
    "only_blind_exchange",
    # How a deal usually goes: the spread of its margin, and what the highest score gains.
    "spread pace",
    suits=("i8", 4),
    side_of=("u1", SEATS),
    suit_of=("u1", CARDS),
    points=("i1", CARDS),
)

DEAL = _record(
    # `live` cards have not been shown, and may be undealt. `blind` and each suit's `voids` are sets of seats.
    # So are `shedding` and `returning`: the nils and their partners that have yet to pass.
    "phase turn opener pass_offset live broken blind left played led best winner penalty bonus "
    "shedding returning",
    hands=("i8", SEATS),
    shown=("i8", SEATS),
    bids=("i1", SEATS),
    tricks=("i1", SEATS),
    penalties=("i2", SEATS),
    bonuses=("i2", SEATS),
    voids=("u1", 4),
)

MATCH = _record("deals_left to_win", scores=("i8", SEATS), bags=("i8", SEATS))

# A walk through the possible worlds. `held` is each seat's hand as play began. `giver` passed the cards
# in `received` to the seat that is thinking, and was itself passed those in `gift`, if they are known.
# The cards that were not dealt are one more hand, after the last seat's.
# After a nil's exchange, a seat bid with its `held` cards but for those in `traded`. If those are not known,
# it is in the set `blurred`. A bid may show the `fewest` and the `most` trumps that it can hold.
# Late in a deal the same hands come up again and again, so their likelihoods are cached in a hash table.
_HANDS, CACHE_BITS = SEATS + 1, 13
WALK = _record("movable giver received gift blurred",
               traded=("i8", _HANDS), fewest=("i8", _HANDS), most=("i8", _HANDS),
               held=("i8", _HANDS), allowed=("i8", _HANDS), trial=("i8", _HANDS), seed=("u8", 1),
               likelihood=("f8", _HANDS), proposed=("f8", _HANDS),
               cached_hands=("i8", 1 << CACHE_BITS), cached=("f8", 1 << CACHE_BITS))  # fmt: skip

# The policy is a bank of small networks, one for each kind of decision. Each feature has a slot, and each
# of its values a row of weights there.
WIDTH, VALUES = 64, 16
STEPS = 256
"""A weight is a whole number of steps. That halves the work, and every processor gets the same sums."""
SITUATION, SUIT, SIGNALS, CARD, HOLDINGS, OUTPUT, SLOTS = 0, 20, 30, 33, 40, 94, 95
"""Where each group of features begins."""
CONTRACT_BANKS, TRICKS_BANKS, NIL_BANKS, PENALTY_BANKS, PASS_BANKS = 0, 12, 14, 16, 28
EXACT_BANKS, EXACT_BID_BANKS, ODD_TRICK_BANKS, BANKS = 30, 42, 44, 47
NET = np.dtype([("weights", "i2", (BANKS, SLOTS, VALUES, WIDTH))])


def new(layout: np.dtype[np.void]) -> Record:
    return np.zeros(1, layout)[0]
