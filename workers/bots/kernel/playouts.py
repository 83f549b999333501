"""Make a move in a possible world, and play the deal to its end.

A move is a number: a bid, or the set of cards that is played or passed.
"""

from workers.bots.kernel.bidding import usual_bid
from workers.bots.kernel.compiling import entry, inner
from workers.bots.kernel.instructions import first
from workers.bots.kernel.layout import BIDDING, LOOK, PASSING, PENALTIES, TRADING, Array, Record
from workers.bots.kernel.moves import bid, distinct, exchange, legal_cards, play
from workers.bots.kernel.nil_exchange import hand_over, trade
from workers.bots.kernel.policy import complete_pass, rate
from workers.bots.kernel.scoring import worth


@inner
def finish(rules: Record, net: Record, deal: Record, ratings: Array) -> None:
    """Play on from any bid, exchange or play, until nothing is left to score."""
    while deal.phase == BIDDING:
        bid(rules, deal, usual_bid(rules, net, deal, deal.hands[deal.turn]))
    if deal.phase == TRADING:
        trade(rules, net, deal)
    scoring = rules.penalties | rules.bonuses if rules.scoring == PENALTIES else rules.pack
    while deal.played or (deal.left and deal.live & scoring):
        hand = deal.hands[deal.turn]
        choices = distinct(rules, deal, legal_cards(rules, deal, hand))
        card = rate(rules, net, deal, hand, choices, ratings) if choices & choices - 1 else first(choices)
        play(rules, deal, card)


@entry
def retrace(rules: Record, past: Array, moves: Array) -> None:
    """From the start of a deal in `past[0]`, write where it stood after each bid and play."""
    for step in range(len(moves)):
        past[step + 1] = past[step]
        if past[step].phase == BIDDING:
            bid(rules, past[step + 1], moves[step])
        else:
            play(rules, past[step + 1], first(moves[step]))


@entry
def first_thoughts(rules: Record, net: Record, deal: Record, hand: int, choices: int, ratings: Array) -> int:
    """The policy's own bid, or its best of `choices`, with their `ratings`."""
    if deal.phase == BIDDING:
        return usual_bid(rules, net, deal, hand)
    return rate(rules, net, deal, hand, choices, ratings)


@entry
def try_moves(
    rules: Record,
    net: Record,
    match: Array,
    deals: Array,
    worlds: Array,
    moves: Array,
    results: Array,
    passes: Array,
    ratings: Array,
) -> None:
    """Write what each move from `deals[0]` is worth in each world. `deals[1]` and `match[1]` are scratch."""
    start, deal, seat = deals[0], deals[1], deals[0].turn
    for world in range(len(worlds)):
        for each in range(rules.players):
            start.hands[each] = worlds[world, each]
            if start.phase == PASSING and each != seat:
                start.turn, passes[each] = each, 0
                passes[each] = complete_pass(rules, net, start, start.hands[each], passes[each], ratings)
        start.turn = seat
        for place, move in enumerate(moves):
            deals[1] = start
            if start.phase == PASSING:
                passes[seat] = move
                exchange(rules, deal, passes)
            elif start.phase == TRADING:
                hand_over(deal, seat, move)
            elif start.phase != BIDDING:
                play(rules, deal, first(move))
            elif move != LOOK:
                bid(rules, deal, move)
            finish(rules, net, deal, ratings)
            results[world, place] = worth(rules, match[0], deal, rules.side_of[seat], match[1])
