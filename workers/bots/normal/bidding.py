"""Counting tricks, and choosing a bid."""

from math import fsum
from typing import cast

from domain.cards import RANKS
from domain.moves import NIL
from domain.variants.spades import SpadesRules
from domain.visibility import Knowledge
from workers.bots.card_memory import CardMemory
from workers.bots.normal.contract_endgame import bid_to_win, may_end
from workers.bots.normal.nil import nil_chance, sheddings

# How often a side suit's first, second and third rounds escape a ruff, by the cards held in it.
_STANDS = {
    1: (0.98,),
    2: (0.97, 0.9),
    3: (0.95, 0.8, 0.4),
    4: (0.93, 0.7, 0.25),
    5: (0.88, 0.5, 0.1),
    6: (0.8, 0.3),
}
# The chance of a ruff with each spare trump, by the cards held in a side suit.
_RUFFS = {0: (0.95, 0.8, 0.45), 1: (0.8, 0.45), 2: (0.45,)}


def choose_bid(knowledge: Knowledge) -> int:
    rules, recall = cast(SpadesRules, knowledge.rules), CardMemory(knowledge)
    usual = _usual_bid(knowledge, recall)
    # In suicide the first partner's bid also decides the second's.
    if not may_end(knowledge) or (rules.bidding == "suicide" and _partners_bid(knowledge) is None):
        return usual
    tricks = max(expected_tricks(recall), recall.top_trumps())
    return bid_to_win(knowledge, usual, tricks, _covered_nil_chance(knowledge, recall))


def _usual_bid(knowledge: Knowledge, recall: CardMemory) -> int:
    rules, bids = cast(SpadesRules, knowledge.rules), knowledge.legal.bids
    partners_bid = _partners_bid(knowledge)
    tricks, counts = expected_tricks(recall), [bid for bid in bids if bid != NIL]
    if not counts:
        return NIL
    tricks = max(tricks, recall.top_trumps())
    wanted = max(round(_worth_bidding(knowledge, recall, tricks)), recall.top_trumps())
    wanted = min(wanted, knowledge.hand_size - (partners_bid or 0))
    bid = min(counts, key=lambda count: abs(count - wanted))
    if NIL not in bids:
        return bid
    if rules.bidding == "suicide":
        # One of us must bid nil, and the partner's unseen hand makes it less than half the time.
        return NIL if partners_bid is None and nil_chance(recall) > 0.2 and tricks < 3.5 else bid
    chance = _covered_nil_chance(knowledge, recall)
    return NIL if (2 * chance - 1) * rules.stakes.nil_points > 12 * tricks - 15 else bid


def _worth_bidding(knowledge: Knowledge, recall: CardMemory, tricks: float) -> float:
    """The bare count of `tricks` makes too much of short suits, and too little of honours and trumps."""
    plain = [held for suit, held in recall.mine.items() if suit != recall.trump]
    honours = sum(recall.rank(card) >= RANKS.index("J") for held in plain for card in held)
    shortness = sum(max(2 - len(held), 0) for held in plain)
    worth = 0.7 * tricks + 0.15 * (honours + len(recall.mine[recall.trump or ""]) - shortness - 1)
    side_of = knowledge.rules.side_of
    for seat, bid in enumerate(knowledge.bids):
        # What the others have bid, above or below an even share, is not ours to take.
        if bid is not None:
            share = 0.26 if side_of[seat] == side_of[knowledge.seat] else 0.1
            worth += 0.4 if bid == NIL else share * (3 - bid)
    return worth


def _covered_nil_chance(knowledge: Knowledge, recall: CardMemory) -> float:
    rules = cast(SpadesRules, knowledge.rules)
    chance, partners_bid = nil_chance(recall), _partners_bid(knowledge)
    if not rules.partners or partners_bid == NIL:
        return 0.7 * chance
    if rules.pass_count and not rules.only_blind_exchange:
        chance = sheddings(recall)[0][1]
    chance **= 0.7  # The partner will cover some of the risks.
    return min(max(chance + 0.03 * ((partners_bid or 3) - 3) * (chance > 0), 0.0), 1.0)


def goes_blind(knowledge: Knowledge) -> bool:
    """A blind nil mostly fails, so it is kept for a game that is otherwise lost."""
    rules = cast(SpadesRules, knowledge.rules)
    best = max(knowledge.scores)
    deficit, swing = best - knowledge.scores[rules.side_of[knowledge.seat]], 2 * rules.stakes.nil_points
    last_chance = knowledge.deal == rules.deals or best + 50 >= rules.target
    worth_it = last_chance and not knowledge.for_lead and 0.7 * swing <= deficit <= swing + 50
    return worth_it and _partners_bid(knowledge) != NIL


def expected_tricks(recall: CardMemory) -> float:
    trumps = recall.mine[recall.trump or ""]
    # A high trump wins if it has a low one to spare for each higher card that is out.
    sure = guards = 0
    for place, card in enumerate(reversed(trumps)):
        if (above := recall.above(card)) <= min(len(trumps) - 1 - place, max(3 - place, 0)):
            sure, guards = sure + 1, above
    # A trump that guards a higher one cannot also ruff, and jokers give the others more trumps too.
    added = len(trumps) + len(recall.out[recall.trump or ""]) - recall.hand_size
    tricks, ruffs = sure - 0.27 * guards - 0.055 * added * min(len(trumps), 5), list[float]()
    for suit, cards in recall.mine.items():
        if suit == recall.trump:
            continue
        ruffs += _RUFFS.get(len(cards), ())
        stands = _STANDS.get(len(cards), (0.6,))
        for place, card in enumerate(reversed(cards)):
            above = recall.above(card)
            if place + above < min(len(cards), len(stands)):
                tricks += stands[place + above] * (0.8 if above else 1)
    ruffs += [0.9] * (len(trumps) - 4) + [0.6] * (len(trumps) > 3)
    return tricks + fsum(sorted(ruffs, reverse=True)[: len(trumps) - sure])


def _partners_bid(knowledge: Knowledge) -> int | None:
    side_of = knowledge.rules.side_of
    for seat, bid in enumerate(knowledge.bids):
        if seat != knowledge.seat and side_of[seat] == side_of[knowledge.seat]:
            return bid
    return None
