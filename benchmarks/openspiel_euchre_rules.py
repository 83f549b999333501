"""Euchre's part of `openspiel_rules`. OpenSpiel asks about going alone only after the discard."""

import random
from collections import Counter

import pyspiel

from benchmarks.openspiel_pair import Pair
from domain.cards import SUIT_NAMES, SUITS
from domain.creation import Setup
from domain.events import Options
from domain.moves import Call, Discard, Play

CARDS = tuple(rank + suit for rank in "9TJQKA" for suit in SUITS)
PASS, ALONE, WITH_PARTNER = 24, 29, 30
CALLS = dict(enumerate(("pass", *SUIT_NAMES.values()), PASS))


def compare_euchre(deals: int, seed: int = 1) -> Counter[str]:
    """Single deals, with the dealer stuck in every other one."""
    rng, tally = random.Random(seed), Counter[str]()
    games = [pyspiel.load_game("euchre", {"stick_the_dealer": stuck}) for stuck in (False, True)]
    for number in range(deals):
        options: Options = {"deals": 1, "stick_the_dealer": bool(number % 2)}
        pair = Pair("euchre", options, Setup(seed=str(rng.random())), tally)
        deal_both(pair, games[number % 2].new_initial_state())
        _call(pair, rng)
        while not pair.theirs.is_terminal():
            offered = [CARDS[action] for action in pair.theirs.legal_actions()]
            pair.agree("legal sets", set(pair.choice().cards), set(offered))
            card = rng.choice(offered)
            pair.move(Play(card), CARDS.index(card))
        # OpenSpiel takes from one side what it gives to the other.
        pair.agree("scores", list(pair.ours.scores), [max(points, 0) for points in pair.theirs.returns()[:2]])
        pair.agree("ends", pair.ours.ended, True)
        assert pair.ours.last_deal is not None
        tally.update([line.reason for line in pair.ours.last_deal.scored.lines] or ["thrown in"])
    return tally


def deal_both(pair: Pair, theirs: pyspiel.State) -> None:
    deal, pair.theirs = pair.ours.deal, theirs
    assert deal is not None and deal.turned is not None
    theirs.apply_action(deal.dealer)
    for one_each in zip(*(deal.hands[seat] for seat in deal.seats_from(deal.dealer)), strict=True):
        for card in one_each:
            theirs.apply_action(CARDS.index(card))
    theirs.apply_action(CARDS.index(deal.turned))
    pair.tally["deals"] += 1


def _call(pair: Pair, rng: random.Random) -> None:
    theirs, action, alone = pair.theirs, PASS, rng.random() < 0.3
    while action == PASS:
        if theirs.is_terminal():
            return
        offered = theirs.legal_actions()
        calls = [CALLS[each] for each in offered] + [
            f"{CALLS[each]}_alone" for each in offered if each != PASS
        ]
        pair.agree("legal sets", set(pair.choice().calls), set(calls))
        pair.tally["stuck dealers"] += PASS not in offered
        # Mostly passes, or the second round would seldom be finished.
        action = offered[0] if rng.random() < 0.6 else rng.choice(offered)
        pair.move(Call(CALLS[action] + "_alone" * (alone and action != PASS)), action)
    if (offered := theirs.legal_actions()) != [ALONE, WITH_PARTNER]:
        discard = rng.choice(offered)
        if alone and theirs.declarer_partner() == theirs.dealer():
            pair.tally["known: a dealer sits out"] += 1
            theirs.apply_action(discard)
        else:
            pair.agree("legal sets", set(pair.choice().cards), {CARDS[each] for each in offered})
            pair.move(Discard((CARDS[discard],)), discard)
    theirs.apply_action(ALONE if alone else WITH_PARTNER)
    pair.tally["lone hands"] += alone
