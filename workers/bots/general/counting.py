"""How many tricks a hand may expect, in any pack and at any table."""

import random
from functools import lru_cache
from math import comb, fsum

from domain.cards import Card, Hand
from domain.variants.rules import Rules
from workers.bots.general.tactics import tactics_for

_GUARDED, _BARE = 0.5, 0.2
"""The chance of outlasting one higher card, with enough lower ones to wait behind and without."""
_SHORT_TRUMP, _LONG_TRUMP, _LONG_CARD = 0.5, 0.9, 0.1
"""The chances of cards that do not win by their rank."""
_SAMPLE_CARDS, _FITTING_STEPS = 600, 8


@lru_cache(maxsize=256)
def expected_tricks(rules: Rules, hand: Hand, playing: int, tricks: int, discarded: Hand = ()) -> float:
    """About how many of a deal's `tricks` a hand takes, if it tries to, among so many seats."""
    return _total(_chances(rules, hand, playing, tricks, discarded), _odds(rules, playing, tricks))


def _total(chances: list[float], odds: float) -> float:
    """With the odds of each chance multiplied, which leaves a sure trick sure."""
    return fsum(chance * odds / (1 - chance + chance * odds) for chance in chances)


@lru_cache(maxsize=1024)
def _odds(rules: Rules, playing: int, tricks: int) -> float:
    """The correction with which the seats' counts add up, on average, to the tricks that there are."""
    rng, chances, hands = random.Random(0), list[float](), 0
    while len(chances) < _SAMPLE_CARDS:
        pack = rng.sample(rules.pack, len(rules.pack))
        for end in range(tricks, len(pack) + 1, tricks):
            chances += _chances(rules, tuple(pack[end - tricks : end]), playing, tricks, ())
            hands += 1
    power = 0.0
    for step in range(_FITTING_STEPS):
        power += (2 if _total(chances, 2**power) < hands * tricks / playing else -2) / 2**step
    return float(2**power)


def _chances(rules: Rules, hand: Hand, playing: int, tricks: int, discarded: Hand) -> list[float]:
    """Of the best cards, one for each trick."""
    higher, chances, seen = tactics_for(rules).higher, [], {*hand, *discarded}
    unseen = [rules.suit_of[card] for card in rules.pack if card not in seen]
    # The chance that a given seat has a given card.
    each = min(tricks / max(len(unseen), 1), 1 / max(playing - 1, 1))
    # Trumps that nothing can beat draw the others', and so make the plain cards safer.
    drawn = sum(rules.suit_of[card] == rules.trump and higher[card] <= seen for card in hand)
    has_trump = 1 - _at_most(drawn, unseen.count(rules.trump or ""), each)
    suits: dict[str, list[Card]] = {}
    for card in reversed(rules.sort(hand)):
        suits.setdefault(rules.suit_of[card], []).append(card)
    for suit, held in suits.items():
        for earlier, card in enumerate(held):
            above, guards = len(higher[card] - seen), len(held) - earlier - 1
            chance = _by_rank(above, each * (playing - 1), guards)
            # The chance that a given seat has no card left for this round of the suit.
            void = _at_most(earlier, unseen.count(suit), each)
            if suit == rules.trump:
                chance += (1 - chance) * (_SHORT_TRUMP + (_LONG_TRUMP - _SHORT_TRUMP) * void ** (playing - 1))
            else:
                chance += (1 - chance) * _LONG_CARD * void
                chance *= (1 - void * has_trump) ** (playing - 1)
            chances.append(chance)
    return sorted(chances, reverse=True)[:tricks]


@lru_cache(maxsize=4096)
def _by_rank(above: int, dealt: float, guards: int) -> float:
    """The chance that a card comes to be the best of its suit, if each one `above` it may have been dealt."""
    return fsum(
        _exactly(out, above, dealt) * _GUARDED ** min(out, guards) * _BARE ** max(out - guards, 0)
        for out in range(above + 1)
    )


@lru_cache(maxsize=4096)
def _at_most(count: int, cards: int, chance: float) -> float:
    return fsum(_exactly(held, cards, chance) for held in range(min(count, cards) + 1))


def _exactly(count: int, cards: int, chance: float) -> float:
    return comb(cards, count) * chance**count * (1 - chance) ** (cards - count)
