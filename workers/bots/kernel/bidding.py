"""How the playouts bid, and how likely a hand is to have made a bid."""

import math

from workers.bots.kernel.compiling import inlined, inner
from workers.bots.kernel.contract_features import Features, above, below, but_lowest
from workers.bots.kernel.instructions import add_features, blank, count, first, last, output
from workers.bots.kernel.layout import (
    CONTRACTS,
    EXACT_BID_BANKS,
    FREE,
    NIL_BANKS,
    SITUATION,
    SUICIDE,
    TRICKS_BANKS,
    UNBID,
    Record,
)
from workers.bots.kernel.moves import legal_bids, partners_bid

CAUTION = 0.55
"""A player bids this much under the tricks expected."""
_BID_SPREAD = 0.55
_ODDS_A_CARD = 4.0
"""What each card that a nil may exchange does to its odds."""
_EXACT_SPREAD, _EXACT_SPREAD_A_CARD = 0.3, 0.035
ODD_BID = 0.004
"""The weight left to any hand, since people make bids that no model would."""


@inlined
def suit_features(rules: Record, deal: Record, hand: int, suit: int) -> Features:
    held, out = hand & rules.suits[suit], deal.live & ~hand & rules.suits[suit]
    second, second_lowest = held & held - 1, but_lowest(held)
    third = second & second - 1
    rivals = excess = nils = 0
    for seat in range(rules.players):
        if deal.bids[seat] != UNBID and rules.side_of[seat] != rules.side_of[deal.turn]:
            rivals, excess, nils = rivals + 1, excess + deal.bids[seat] - 3, nils + (deal.bids[seat] == 0)
    if rules.scoring == CONTRACTS:
        table = min(partners_bid(rules, deal), 8) + 1 if rules.partners else 15
        place = 4 * min(nils, 1) + rivals
    else:
        # In half tricks, and against a fair share of this deal, where Spades has 3 tricks for that.
        excess = 2 * (excess + 3 * rivals) - 2 * rivals * rules.hand_size // rules.players
        table, place = rules.hand_size - 1, 4 * (rules.players - 3) + min(rivals, 3)
    return (
        min(count(held), 8),
        above(held, out),
        above(second, out),
        above(third, out),
        above(third & third - 1, out),
        below(held, out),
        below(second_lowest, out),
        below(but_lowest(second_lowest), out),
        min(count(hand & rules.trumps), 7),
        min(count(hand & rules.trumps & rules.high), 4),
        table,
        min(excess, 5) + 6,
        place,
    )


@inlined
def tricks_bank(rules: Record) -> int:
    return TRICKS_BANKS if rules.scoring == CONTRACTS else EXACT_BID_BANKS


@inner
def appraise(rules: Record, net: Record, deal: Record, hand: int) -> tuple[float, float]:
    """The tricks that the seat to bid may expect, and its chance of making a nil."""
    tricks = odds = 0.0
    for suit in range(4):
        features, trump = suit_features(rules, deal, hand, suit), rules.suits[suit] == rules.trumps
        bank = tricks_bank(rules) + trump
        tricks += output(add_features(blank(), net, bank, SITUATION, features), net, bank)
        if rules.scoring == CONTRACTS:
            bank = NIL_BANKS + trump
            odds += output(add_features(blank(), net, bank, SITUATION, features), net, bank)
    return tricks, 1 / (1 + math.exp(-odds))


@inner
def _leanings(rules: Record, net: Record, deal: Record, hand: int, bids: int) -> tuple[float, float]:
    """The number that a player would like to bid, and how many points better a nil looks."""
    tricks, nil_chance = appraise(rules, net, deal, hand)
    if rules.scoring != CONTRACTS:
        return min(max(tricks, first(bids)), last(bids)), -math.inf
    number = min(max(tricks - CAUTION, first(bids & ~1)), last(bids))
    if rules.pass_count and not rules.only_blind_exchange:
        odds = nil_chance * _ODDS_A_CARD**rules.pass_count
        nil_chance = odds / (odds + 1 - nil_chance)
    if rules.bidding == SUICIDE:
        return number, 150 * (nil_chance - 0.25)
    plain = 8 * number - 25 * max(0.0, number - tricks)
    return number, (2 * nil_chance - 1) * rules.nil_points - plain - 18


@inner
def usual_bid(rules: Record, net: Record, deal: Record, hand: int) -> int:
    bids = legal_bids(rules, deal, hand)
    if count(bids) == 1:
        return int(first(bids))
    number, nil_gain = _leanings(rules, net, deal, hand, bids)
    nearest = 0 if bids & 1 and nil_gain > 0 else int(number + 0.5)
    return nearest if bids >> nearest & 1 else nearest + (1 if number > nearest else -1)


@inner
def bid_likelihood(rules: Record, net: Record, deal: Record, hand: int, bid: int) -> float:
    """In proportion to the chance that this hand makes this bid. 0 only if the rules forbid it."""
    bids = legal_bids(rules, deal, hand)
    if not bids >> bid & 1:
        return 0.0
    if count(bids) == 1:
        return 1.0
    number, nil_gain = _leanings(rules, net, deal, hand, bids)
    if rules.scoring != CONTRACTS:
        # Next to the bid that the hook forbids, a bid also stands for hands that would have made that one.
        toward = bid + 1 if number > bid else max(bid - 1, 0)
        miss = abs(bid - number) if bids >> toward & 1 else max(abs(bid - number) - 0.5, 0.0)
        return (
            math.exp(-0.5 * (miss / (_EXACT_SPREAD + _EXACT_SPREAD_A_CARD * rules.hand_size)) ** 2) + ODD_BID
        )
    nil = 1 / (1 + math.exp(-nil_gain / 14)) if bids & 1 else 0.0
    if not bid:
        return nil + ODD_BID
    fit = math.exp(-0.5 * ((bid - number) / _BID_SPREAD) ** 2) if rules.bidding in (FREE, SUICIDE) else 1.0
    return (1 - 0.9 * nil) * fit + ODD_BID
