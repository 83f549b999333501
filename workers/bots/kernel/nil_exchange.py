"""The cards that a nil and its partner pass each other, in the playouts and in the worlds."""

import math

from workers.bots.kernel.bidding import CAUTION, ODD_BID, appraise, suit_features
from workers.bots.kernel.compiling import inlined, inner
from workers.bots.kernel.instructions import add_features, blank, count, first, last, output
from workers.bots.kernel.layout import MIRROR, NIL_BANKS, PLAYING, SITUATION, WHIZ, Record

_TRICKS_A_CARD, _SPREAD = 0.4, 0.9
"""What a nil's partner gains from each card exchanged, and how far its bid may then be from its hand."""


@inner
def _nil_odds(rules: Record, net: Record, deal: Record, hand: int, suit: int) -> float:
    bank, features = NIL_BANKS + (rules.suits[suit] == rules.trumps), suit_features(rules, deal, hand, suit)
    return float(output(add_features(blank(), net, bank, SITUATION, features), net, bank))


@inlined
def _most_dangerous(rules: Record, net: Record, deal: Record, hand: int) -> int:
    card, most = 0, -math.inf
    for suit in range(4):
        held = hand & rules.suits[suit]
        if held:
            top = held & -held
            gain = _nil_odds(rules, net, deal, hand ^ top, suit) - _nil_odds(rules, net, deal, hand, suit)
            if gain > most:
                card, most = top, gain
    return card


@inlined
def _safest(rules: Record, hand: int) -> int:
    card, least = 0, math.inf
    for suit in range(4):
        held = hand & rules.suits[suit]
        if held:
            under = count(rules.suits[suit] >> last(held))
            cost = under + 0.1 * count(held) + 20 * (rules.suits[suit] == rules.trumps)
            if cost < least:
                card, least = 1 << last(held), cost
    return card


@inner
def hand_over(deal: Record, seat: int, cards: int) -> None:
    deal.hands[seat] &= ~cards
    deal.hands[seat ^ 2] |= cards
    deal.shedding &= ~(1 << seat)
    deal.returning &= ~(1 << seat)


@inner
def trade(rules: Record, net: Record, deal: Record) -> None:
    """Make the passes that are still to come, and begin the play."""
    while deal.shedding | deal.returning:
        deal.turn = seat = first(deal.shedding if deal.shedding else deal.returning)
        kept = deal.hands[seat]
        for _ in range(rules.pass_count):
            kept ^= _most_dangerous(rules, net, deal, kept) if deal.shedding else _safest(rules, kept)
        hand_over(deal, seat, deal.hands[seat] ^ kept)
    deal.phase, deal.turn = PLAYING, deal.opener


@inner
def likelihood_after(rules: Record, net: Record, deal: Record, hand: int, bid: int) -> float:
    """As `bid_likelihood`, roughly, for the hand that came out of an exchange of unknown cards."""
    tricks, nil_chance = appraise(rules, net, deal, hand)
    if not bid:
        return nil_chance**2 + ODD_BID
    if rules.bidding in (WHIZ, MIRROR):
        return 1.0
    miss = tricks - CAUTION - _TRICKS_A_CARD * rules.pass_count - bid
    return math.exp(-0.5 * (miss / _SPREAD) ** 2) + ODD_BID
