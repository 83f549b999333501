"""Play seeded random deals in this engine and in OpenSpiel, comparing every turn, legal set and score.

    python -m benchmarks.openspiel_rules --deals 10000

Where OpenSpiel is known to play another rule, its answer is corrected from its own record of the deal,
never from our state, and the case is counted. Any other difference is a `Disagreement`.
"""

import argparse
import random
from collections import Counter
from importlib.metadata import version
from itertools import cycle

import pyspiel

from benchmarks.openspiel_euchre_rules import compare_euchre
from benchmarks.openspiel_pair import Pair
from domain.cards import RANKS, STANDARD_PACK, SUITS, Card, Hands
from domain.creation import Setup
from domain.events import Options
from domain.moves import Bid, Move, Pass, Play

HEARTS_CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)
SPADES_CARDS = STANDARD_PACK
OH_HELL_CARDS = tuple(rank + suit for rank in RANKS for suit in "CDSH")
FIRST_BID = 52
HEARTS_TOTAL = 26
# OpenSpiel's number for each direction, in the order in which ours rotate.
DIRECTIONS = {"left": 1, "right": 3, "across": 2, "none": 0}


def compare_hearts(deals: int, seed: int = 1) -> Counter[str]:
    """Games of four deals, one for each direction of the pass, under the options that both engines have."""
    rng, tally = random.Random(seed), Counter[str]()
    while tally["deals"] < deals:
        jack, must_break, first_trick_points, queen_breaks = (rng.random() < 0.5 for _ in range(4))
        options: Options = {"target": 0, "deals": 4, "jack_of_diamonds": jack, "must_break": must_break}
        options |= {"first_trick_points": first_trick_points, "queen_breaks": queen_breaks}
        parameters = {"qs_breaks_hearts": queen_breaks, "jd_bonus": jack, "must_break_hearts": must_break}
        game = pyspiel.load_game("hearts", parameters | {"no_pts_on_first_trick": not first_trick_points})
        pair = Pair("hearts", options, Setup(seed=str(rng.random())), tally)
        for direction in list(DIRECTIONS.values())[: deals - tally["deals"]]:
            theirs = game.new_initial_state()
            theirs.apply_action(direction)
            pair.deal(theirs, HEARTS_CARDS)
            _play_hearts(pair, rng)
    return tally


def compare_default_hearts(deals: int, seed: int = 1) -> Counter[str]:
    """Single deals of OpenSpiel's Hearts with no parameter set, which is ours with `queen_breaks`."""
    rng, tally, game = random.Random(seed), Counter[str](), pyspiel.load_game("hearts")
    for _ in range(deals):
        direction = rng.choice(list(DIRECTIONS))
        options: Options = {"deals": 1, "queen_breaks": True, "pass_direction": direction}
        pair, theirs = Pair("hearts", options, Setup(seed=str(rng.random())), tally), game.new_initial_state()
        theirs.apply_action(DIRECTIONS[direction])
        pair.deal(theirs, HEARTS_CARDS)
        _play_hearts(pair, rng)
        tally[f"passes: {direction}"] += 1
    return tally


def _play_hearts(pair: Pair, rng: random.Random) -> None:
    before = pair.ours.scores
    while not pair.theirs.is_terminal():
        choice = pair.choice()
        pair.agree("legal sets", set(choice.cards), {HEARTS_CARDS[a] for a in pair.theirs.legal_actions()})
        cards = rng.sample(choice.cards, choice.count or 1)
        pair.move(
            Pass(tuple(cards)) if choice.type == "pass" else Play(*cards), *map(HEARTS_CARDS.index, cards)
        )
    points = [after - score for after, score in zip(pair.ours.scores, before, strict=True)]
    pair.agree("scores", points, [HEARTS_TOTAL - reward for reward in pair.theirs.returns()])
    assert pair.ours.last_deal is not None
    reasons = {line.reason for line in pair.ours.last_deal.scored.lines}
    pair.tally["moons"] += "moon" in reasons
    pair.tally["moons with the jack of diamonds"] += {"moon", "jack_of_diamonds"} <= reasons


def compare_spades(deals: int, seed: int = 1) -> Counter[str]:
    """Single deals, from random scores that end in their bags, since OpenSpiel reads the bags from there."""
    rng, tally, game = random.Random(seed), Counter[str](), pyspiel.load_game("spades")
    for _ in range(deals):
        scores = (rng.randrange(500), rng.randrange(500))
        setup = Setup(seed=str(rng.random()), dealer=3, scores=scores, bags=(scores[0] % 10, scores[1] % 10))
        pair = Pair("spades", {"nil_tricks_help": True, "deals": 1}, setup, tally)
        hands = pair.deal(game.new_initial_state(), SPADES_CARDS)
        pair.theirs.set_current_scores(scores)
        _bid_spades(pair, rng)
        _play_spades(pair, hands, rng)
        pair.agree("scores", list(pair.ours.scores), list(pair.theirs.get_current_scores()))
        assert pair.ours.last_deal is not None
        for line in pair.ours.last_deal.scored.lines:
            tally[line.reason] += 1
    return tally


def _bid_spades(pair: Pair, rng: random.Random) -> None:
    bids: list[int] = []
    for seat in range(4):
        offered = [action - FIRST_BID for action in pair.theirs.legal_actions()]
        over_13 = list(range(14 - bids[seat - 2], 14)) if seat >= 2 else []
        pair.tally["known: a side may not bid over 13"] += bool(over_13)
        pair.agree("legal sets", list(pair.choice().bids), offered + over_13)
        # Mostly low bids, or hardly a contract would be made.
        bids.append(rng.choice(offered[:5] if rng.random() < 0.9 else offered))
        pair.move(Bid(bids[-1]), FIRST_BID + bids[-1])


def _play_spades(pair: Pair, hands: Hands, rng: random.Random) -> None:
    played: list[Card] = []
    while not pair.theirs.is_terminal():
        offered = [SPADES_CARDS[action] for action in pair.theirs.legal_actions()]
        expected = set(offered)
        if len(played) % 4 == 0 and any(card[1] == "S" for card in played):
            expected |= {c for c in hands[pair.theirs.current_player()] if c[1] == "S" and c not in played}
            pair.tally["known: spades never break"] += len(expected) > len(offered)
        pair.agree("legal sets", set(pair.choice().cards), expected)
        played.append(rng.choice(offered))
        pair.move(Play(played[-1]), SPADES_CARDS.index(played[-1]))


def compare_oh_hell(deals: int, seed: int = 1) -> Counter[str]:
    """Games for three to six players in turn, each going down from the largest hand to one card."""
    rng, tally = random.Random(seed), Counter[str]()
    for players in cycle(range(3, 7)):
        largest = (len(OH_HELL_CARDS) - 1) // players
        options: Options = {"hand_size": largest, "sequence": "down"}
        pair = Pair("oh_hell", options, Setup(seed=str(rng.random())), tally, players)
        game = pyspiel.load_game("oh_hell", {"players": players})
        for _ in range(largest):
            if tally["deals"] == deals:
                return tally
            deal, theirs = pair.ours.deal, game.new_initial_state()
            assert deal is not None
            theirs.apply_action(deal.hand_size)
            theirs.apply_action(deal.dealer)
            pair.deal(theirs, OH_HELL_CARDS)
            theirs.apply_action(OH_HELL_CARDS.index(deal.turned))
            _play_oh_hell(pair, deal.hand_size, rng)
            tally[f"deals of {players} players"] += 1
    return tally


def _play_oh_hell(pair: Pair, hand_size: int, rng: random.Random) -> None:
    while not pair.theirs.is_terminal():
        choice = pair.choice()
        moves: dict[int, Move] = {FIRST_BID + bid: Bid(bid) for bid in choice.bids}
        moves |= {OH_HELL_CARDS.index(card): Play(card) for card in choice.cards}
        pair.agree("legal sets", sorted(moves), sorted(pair.theirs.legal_actions()))
        pair.tally["hooked dealers"] += len(choice.bids) == hand_size
        # Mostly low bids, or the dealer would seldom be hooked.
        action = rng.choice(sorted(moves)[: 4 if choice.bids and rng.random() < 0.9 else None])
        pair.move(moves[action], action)
    assert pair.ours.last_deal is not None
    scored = pair.ours.last_deal.scored
    pair.agree("scores", list(scored.points), pair.theirs.returns())
    pair.tally["exact bids"] += sum(line.reason == "exact_bid" for line in scored.lines)


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the rules with OpenSpiel's on random deals.")
    parser.add_argument("--deals", type=int, default=10_000, help="of each game")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    print(f"OpenSpiel {version('open_spiel')}, seed {arguments.seed}")
    for name, compare in (
        ("Hearts", compare_hearts),
        ("OpenSpiel's default Hearts", compare_default_hearts),
        ("Spades", compare_spades),
        ("Oh Hell", compare_oh_hell),
        ("Euchre", compare_euchre),
    ):
        tally = compare(arguments.deals, arguments.seed)
        print(f"{name}: no unexplained difference")
        for what, count in sorted(tally.items()):
            print(f"{count:>11,}  {what}")


if __name__ == "__main__":
    main()
