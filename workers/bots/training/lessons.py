"""Play deals, try other choices at every turn, and learn from how they would have ended."""

import math

from workers.bots.kernel import bidding, layout
from workers.bots.kernel.compiling import entry, inner
from workers.bots.kernel.instructions import count, first
from workers.bots.kernel.layout import BIDDING, CARDS, PASSING, SITUATION, Array, Record
from workers.bots.kernel.moves import bid, distinct, exchange, legal_bids, legal_cards, play
from workers.bots.kernel.playouts import finish
from workers.bots.kernel.policy import complete_pass, rate
from workers.bots.kernel.scoring import worth
from workers.bots.kernel.worlds import draw, draw_card
from workers.bots.training.gradient import note, nudge, nudge_card

_TRIED = 3.0
"""A choice is tried this many times as often as the policy would make it. Playouts are most of the cost."""
_NEGLIGIBLE = 0.002


@inner
def deal_out(rules: Record, deal: Record, walk: Record) -> None:
    pack = deal.live
    for place in range(rules.players * rules.hand_size):
        card = draw_card(walk, pack)
        deal.hands[place % rules.players] |= card
        pack ^= card


@inner
def _try(rules: Record, net: Record, desk: Record, deal: Record, cards: int, ratings: Array) -> None:
    """Play a card or begin a pass with some, and let the policy end the deal."""
    if deal.phase == PASSING:
        desk.passes[deal.turn] = complete_pass(rules, net, deal, deal.hands[deal.turn], cards, ratings)
        exchange(rules, deal, desk.passes)
    else:
        play(rules, deal, first(cards))
    finish(rules, net, deal, ratings)


@inner
def _learn_choice(
    rules: Record,
    net: Record,
    desk: Record,
    match: Array,
    deals: Array,
    walk: Record,
    chosen: int,
    choices: int,
    ratings: Array,
) -> int:
    """One step of policy gradient, against the policy's own ending in `deals[2]`. Returns its best card.

    `chosen` is the part of a pass that is settled.
    """
    deal, chances, gains = deals[0], desk.chances, desk.gains
    hand, side = deal.hands[deal.turn] & ~chosen, rules.side_of[deal.turn]
    best, total, mean = rate(rules, net, deal, hand, choices, ratings), 0.0, 0.0
    for card in range(CARDS):
        chances[card] = math.exp(ratings[card] - ratings[best]) if choices >> card & 1 else 0.0
        gains[card] = desk.softness * (ratings[best] - ratings[card])
        total += chances[card]
    usual = worth(rules, match[0], deals[2], side, match[1])
    for card in range(CARDS):
        if choices >> card & 1:
            chances[card] /= total
            odds = min(1.0, _TRIED * chances[card])
            if card != best and draw(walk, 1 << 30) < odds * (1 << 30):
                deals[1] = deal
                _try(rules, net, desk, deals[1], chosen | 1 << card, ratings)
                gains[card] += (worth(rules, match[0], deals[1], side, match[1]) - usual) / odds
            mean += chances[card] * gains[card]
    balance = 0.0
    for card in range(CARDS):
        push = chances[card] * (gains[card] - mean) if choices >> card & 1 and card != best else 0.0
        if abs(push) > _NEGLIGIBLE * desk.softness:
            nudge_card(rules, net, desk, deal, hand, choices, card, push)
            balance -= push
    # Unless the pushes add up to exactly 0, all ratings drift together until they overflow.
    if balance:
        nudge_card(rules, net, desk, deal, hand, choices, best, balance)
    return best


@inner
def _learn_bid(rules: Record, net: Record, desk: Record, deals: Array, ratings: Array) -> None:
    """Move the hand's appraisal toward the tricks that it takes, and toward how its nil fares."""
    deal, seat = deals[0], deals[0].turn
    hand = deal.hands[seat]
    tricks, nil_chance = bidding.appraise(rules, net, deal, hand)
    contracts = rules.scoring == layout.CONTRACTS
    number = (
        min(max(1, int(tricks)), rules.hand_size) if contracts else bidding.usual_bid(rules, net, deal, hand)
    )
    for nil in range(1 + contracts):
        deals[1] = deal
        bid(rules, deals[1], 0 if nil else number)
        finish(rules, net, deals[1], ratings)
        taken = deals[1].tricks[seat]
        error = (taken == 0) - nil_chance if nil else taken - tricks
        for suit in range(4):
            bank = layout.NIL_BANKS if nil else bidding.tricks_bank(rules)
            note(desk, SITUATION, bidding.suit_features(rules, deal, hand, suit))
            nudge(net, desk, bank + (rules.suits[suit] == rules.trumps), error)


@entry
def practise(
    rules: Record, net: Record, desk: Record, match: Array, deals: Array, walk: Record, ratings: Array
) -> None:
    """Deal the cards into `deals[0]` and play them, adding what is learnt to `desk.slope`."""
    deal, chosen = deals[0], 0
    deal_out(rules, deal, walk)

    while deal.phase == BIDDING:
        _learn_bid(rules, net, desk, deals, ratings)
        hand = deal.hands[deal.turn]
        tricks = bidding.usual_bid(rules, net, deal, hand)
        # Some odd bids and bold nils, so that the policy learns to play those too.
        odd = max(0, tricks + draw(walk, 3) - 1) if tricks else 1
        if not draw(walk, 4) and legal_bids(rules, deal, hand) >> odd & 1:
            tricks = odd
        bid(rules, deal, tricks)

    if deal.phase == PASSING:
        for seat in range(rules.players):
            deal.turn, desk.passes[seat] = seat, 0
            desk.passes[seat] = complete_pass(rules, net, deal, deal.hands[seat], desk.passes[seat], ratings)
        deal.turn = seat = draw(walk, rules.players)
        deals[2] = deal
        _try(rules, net, desk, deals[2], desk.passes[seat], ratings)
        for _ in range(rules.pass_count):
            choices = deal.hands[seat] & ~chosen & ~rules.unpassable
            chosen |= 1 << _learn_choice(rules, net, desk, match, deals, walk, chosen, choices, ratings)
        desk.passes[seat], chosen = chosen, 0
        exchange(rules, deal, desk.passes)

    strayed = True
    while deal.left:
        if strayed:
            deals[2] = deal
            finish(rules, net, deals[2], ratings)
        choices = distinct(rules, deal, legal_cards(rules, deal, deal.hands[deal.turn]))
        card = first(choices)
        if count(choices) > 1:
            card = _learn_choice(rules, net, desk, match, deals, walk, chosen, choices, ratings)
        played = card if draw(walk, 25) else first(draw_card(walk, choices))
        strayed = played != card
        play(rules, deal, played)
