"""Deal the hidden cards in keeping with what a seat knows.

A Metropolis walk swaps cards between hands. It never breaks what is certain, and it favours the hands with
which the others would have bid, passed and played as they did.
"""

import math

import numpy as np

from workers.bots.kernel.bidding import bid_likelihood
from workers.bots.kernel.compiling import entry, inlined, inner
from workers.bots.kernel.instructions import count, first, last
from workers.bots.kernel.layout import BIDDING, BLIND_NIL, CACHE_BITS, Array, Record
from workers.bots.kernel.moves import distinct, legal_cards
from workers.bots.kernel.nil_exchange import likelihood_after
from workers.bots.kernel.policy import rate

_ODD_PLAY = 0.15
"""The share of plays that are put down to chance, since the others do not play as the policy does."""
_TRUST = 0.6
_ODD_PASS, _PASS_TRUST = 0.2, 0.6
_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)


@inlined
def draw(walk: Record, limit: int) -> int:
    """A random number from 0 to below `limit`, which is at most 2**31."""
    walk.seed[0] = walk.seed[0] * _MULTIPLIER + _INCREMENT
    return int(np.int64(walk.seed[0] >> np.uint64(32)) * limit >> 32)


@inlined
def draw_card(walk: Record, cards: int) -> int:
    """One of these cards, as a set; empty if they are."""
    for _ in range(draw(walk, count(cards))):
        cards &= cards - 1
    return cards & -cards


@inner
def _pass_likelihood(
    rules: Record, net: Record, passing: Record, walk: Record, held: int, ratings: Array
) -> float:
    """How likely the giver was to pass what it did, if it then held these cards.

    Unless it is known which of them it was passed, those are drawn afresh, mostly from the high cards.
    The walk keeps each estimate until it moves, and so is still right on average.
    """
    kept = held & ~walk.gift
    for _ in range(rules.pass_count - count(walk.gift)):
        passable = kept & ~rules.unpassable
        kept &= ~draw_card(
            walk, passable & rules.high if passable & rules.high and draw(walk, 3) else passable
        )
    likelihood, rest = 1.0, walk.received
    while rest:
        cards = choices = (kept | rest) & ~rules.unpassable
        best = ratings[rate(rules, net, passing, kept | rest, choices, ratings)]
        total, chosen, likeliest = 0.0, 0.0, first(rest)
        while cards:
            card = first(cards)
            cards &= cards - 1
            weight = math.exp(_PASS_TRUST * (ratings[card] - best))
            total += weight
            if rest >> card & 1:
                chosen += weight
                likeliest = card if ratings[card] > ratings[likeliest] else likeliest
        likelihood *= (1 - _ODD_PASS) * chosen / total + _ODD_PASS * count(rest) / count(choices)
        rest &= ~(1 << likeliest)
    return likelihood


@inner
def _moves_likelihood(
    rules: Record, net: Record, past: Array, moves: Array, walk: Record, seat: int, held: int, ratings: Array
) -> float:
    likelihood = 1.0
    for step in range(len(moves)):
        deal, move = past[step], moves[step]
        if deal.turn != seat or move == BLIND_NIL:
            continue
        if deal.phase == BIDDING:
            if walk.blurred >> seat & 1:
                likelihood *= likelihood_after(rules, net, deal, held, move)
            else:
                likelihood *= bid_likelihood(rules, net, deal, held ^ walk.traded[seat], move)
            continue
        hand = held & deal.live
        choices = distinct(rules, deal, legal_cards(rules, deal, hand))
        if count(choices) > 1:
            best = ratings[rate(rules, net, deal, hand, choices, ratings)]
            total, rest = 0.0, choices
            while rest:
                ratings[first(rest)] = math.exp(_TRUST * (ratings[first(rest)] - best))
                total += ratings[first(rest)]
                rest &= rest - 1
            chosen = ratings[last(choices & (2 * move - 1))]
            likelihood *= (1 - _ODD_PLAY) * chosen / total + _ODD_PLAY / count(choices)
    return likelihood


@inner
def _likelihood(
    rules: Record,
    net: Record,
    passing: Record,
    past: Array,
    moves: Array,
    walk: Record,
    seat: int,
    held: int,
    ratings: Array,
) -> float:
    if not walk.fewest[seat] <= count(held & rules.trumps) <= walk.most[seat]:
        return 0.0
    key = held << 3 | seat
    place = np.uint64(key) * _MULTIPLIER >> np.uint64(64 - CACHE_BITS)
    if walk.cached_hands[place] != key:
        walk.cached_hands[place] = key
        walk.cached[place] = _moves_likelihood(rules, net, past, moves, walk, seat, held, ratings)
    likelihood: float = walk.cached[place]
    if walk.received and seat == walk.giver:
        likelihood *= _pass_likelihood(rules, net, passing, walk, held, ratings)
    return likelihood


@inner
def _propose(walk: Record, seats: Array) -> None:
    """Change `walk.trial` by a step that is as likely as the step back."""
    place = draw(walk, len(seats))
    one, other = seats[place], seats[(place + 1 + draw(walk, len(seats) - 1)) % len(seats)]
    third, hands = seats[draw(walk, len(seats))], walk.trial
    if third != one and third != other and draw(walk, 2):
        # Voids can leave three hands with no swap between any two, so cards also go round.
        a, b = draw_card(walk, hands[one] & walk.movable), draw_card(walk, hands[other] & walk.movable)
        c = draw_card(walk, hands[third] & walk.movable)
        if a & walk.allowed[other] and b & walk.allowed[third] and c & walk.allowed[one]:
            hands[one] ^= a | c
            hands[other] ^= b | a
            hands[third] ^= c | b
        return
    for _ in range(1 + draw(walk, 3)):
        a = draw_card(walk, hands[one] & walk.movable & walk.allowed[other])
        b = draw_card(walk, hands[other] & walk.movable & walk.allowed[one])
        if a and b:
            hands[one] ^= a | b
            hands[other] ^= a | b


@entry
def sample(
    rules: Record,
    net: Record,
    passing: Record,
    past: Array,
    moves: Array,
    walk: Record,
    seats: Array,
    steps: int,
    worlds: Array,
    ratings: Array,
) -> None:
    """Fill each row of `worlds` with every seat's present hand, taking `steps` between rows.

    `passing` is the deal as it stood before the pass.
    """
    for seat in seats:
        walk.likelihood[seat] = _likelihood(
            rules, net, passing, past, moves, walk, seat, walk.held[seat], ratings
        )
    for world in range(len(worlds)):
        for _ in range(steps if len(seats) > 1 else 0):
            for seat in seats:
                walk.trial[seat] = walk.held[seat]
            _propose(walk, seats)
            ratio = 1.0
            for seat in seats:
                walk.proposed[seat] = walk.likelihood[seat]
                if walk.trial[seat] != walk.held[seat]:
                    walk.proposed[seat] = _likelihood(
                        rules, net, passing, past, moves, walk, seat, walk.trial[seat], ratings
                    )
                    ratio *= walk.proposed[seat] / walk.likelihood[seat]
            if draw(walk, 1 << 30) < ratio * (1 << 30):
                for seat in seats:
                    walk.held[seat], walk.likelihood[seat] = walk.trial[seat], walk.proposed[seat]
        for seat in range(rules.players):
            worlds[world, seat] = walk.held[seat] & past[len(moves)].live
