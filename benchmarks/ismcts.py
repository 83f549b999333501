"""`strong` against OpenSpiel's `ISMCTSBot`, in Hearts without passing, Oh Hell or Euchre.

    python -m benchmarks.ismcts [hearts|oh_hell|euchre] --deals 100 --seed 1

Each deal is played in both engines at once, with `strong` on each side in turn. OpenSpiel's bot crashes when
it has to pass cards, and does not play quite the same twice from one seed. In Euchre the hands that it
imagines leave out the real discard and undealt cards, which helps it, and some of them ignore a void.
"""

import argparse
import random
import time
from collections import Counter
from importlib.metadata import version

import pyspiel
from rich.console import Console
from rich.progress import track

from benchmarks import openspiel_euchre_rules as euchre
from benchmarks.openspiel_pair import Pair
from benchmarks.openspiel_rules import FIRST_BID, HEARTS_CARDS, HEARTS_TOTAL, OH_HELL_CARDS
from domain.commands import MakeMove
from domain.creation import Setup
from domain.decide import decide
from domain.moves import Bid, Call, Discard, Play
from domain.variants.euchre import ALONE
from domain.visibility import knowledge
from workers import bots
from workers.arena.summary import Estimate

SIMULATIONS, SEATS, OH_HELL_HAND = 1000, 4, 10


def deal_hearts(seed):
    # Only in its last deal does `strong` care more for winning than for points, so this is never the last.
    pair = Pair("hearts", {"pass_direction": "none", "target": 0, "deals": 200}, Setup(seed=seed), Counter())
    state = pyspiel.load_game("hearts", {"pass_cards": False, "qs_breaks_hearts": False}).new_initial_state()
    state.apply_action(0)  # No pass.
    pair.deal(state, HEARTS_CARDS)
    return pair, HEARTS_CARDS


def deal_oh_hell(seed):
    pair = Pair("oh_hell", {"hand_size": OH_HELL_HAND}, Setup(seed=seed), Counter())
    state = pyspiel.load_game(
        "oh_hell", {"players": SEATS, "num_tricks_fixed": OH_HELL_HAND}
    ).new_initial_state()
    state.apply_action(OH_HELL_HAND)
    state.apply_action(pair.ours.deal.dealer)
    pair.deal(state, OH_HELL_CARDS)
    state.apply_action(OH_HELL_CARDS.index(pair.ours.deal.turned))
    return pair, OH_HELL_CARDS


def deal_euchre(seed):
    pair = Pair("euchre", {}, Setup(seed=seed), Counter())
    euchre.deal_both(pair, pyspiel.load_game("euchre").new_initial_state())
    return pair, euchre.CARDS


GAMES = {"hearts": (deal_hearts, 4, 10), "oh_hell": (deal_oh_hell, 4, 10), "euchre": (deal_euchre, 2, 3)}
"""How to deal, the number of sides, and the exploration constant that suits the scores."""


class Players:
    """Each choice adds its CPU time to `seconds`: the first list for `strong`, the second for its rival."""

    def __init__(self, rng, exploration, seconds):
        evaluator = pyspiel.RandomRolloutEvaluator(1, rng.getrandbits(31))
        policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        self.bot = pyspiel.ISMCTSBot(rng.getrandbits(31), evaluator, exploration, SIMULATIONS, -1, policy)
        self.rng, self.seconds = rng, seconds

    def strong(self, game, seat):
        return self._timed(0, lambda: bots.choose("strong", knowledge(game, seat), self.rng))

    def rival(self, state):
        actions = state.legal_actions()
        return self._timed(1, lambda: self.bot.step(state)) if len(actions) > 1 else actions[0]

    def _timed(self, bot, choose):
        began, choice = time.process_time(), choose()
        self.seconds[bot].append(time.process_time() - began)
        return choice


def settle_trumps(pair, players, our_seats):
    """Euchre's calls and discard, in OpenSpiel's order: its maker says whether it is alone after the discard.

    So a `strong` dealer discards before the rival has said, and the rival's dealer before `strong` has.
    """
    state, dealer, call = pair.theirs, pair.ours.deal.dealer, "pass"
    while call == "pass":
        seat, offered = state.current_player(), {euchre.CALLS[action] for action in state.legal_actions()}
        pair.agree("calls", {each.removesuffix(ALONE) for each in pair.choice().calls}, offered)
        call = (
            players.strong(pair.ours, seat).call if seat in our_seats else euchre.CALLS[players.rival(state)]
        )
        state.apply_action(next(a for a, name in euchre.CALLS.items() if name == call.removesuffix(ALONE)))
        before, pair.ours = pair.ours, decide(pair.ours, MakeMove(seat, Call(call)))[0]
    discard = state.legal_actions()[0]  # A dealer who sits out discards only there, and any card will do.
    if discard < len(euchre.CARDS):
        if dealer not in our_seats:
            discard = players.rival(state)
        elif pair.ours.deal.phase == "discarding":
            discard = euchre.CARDS.index(players.strong(pair.ours, dealer).cards[0])
        state.apply_action(discard)
    if seat not in our_seats and players.rival(state) == euchre.ALONE:
        call += ALONE
        pair.ours = decide(before, MakeMove(seat, Call(call)))[0]
    state.apply_action(euchre.ALONE if call.endswith(ALONE) else euchre.WITH_PARTNER)
    if pair.ours.deal.phase == "discarding":
        pair.ours = decide(pair.ours, MakeMove(dealer, Discard((euchre.CARDS[discard],))))[0]


def play(deal, seed, our_side, exploration, seconds):
    """The points of `strong`, the others' mean, and its lead."""
    players, (pair, cards) = Players(random.Random(f"{seed}:{our_side}"), exploration, seconds), deal(seed)
    state, rules = pair.theirs, pair.ours.rules
    our_seats = [seat for seat, side in enumerate(rules.side_of) if side == our_side]
    if deal is deal_euchre:
        settle_trumps(pair, players, our_seats)
    while not state.is_terminal():
        seat, choice = state.current_player(), pair.choice()
        moves = {a: Play(cards[a]) if a < FIRST_BID else Bid(a - FIRST_BID) for a in state.legal_actions()}
        pair.agree("legal sets", {*map(Play, choice.cards), *map(Bid, choice.bids)}, set(moves.values()))
        if seat in our_seats and len(moves) > 1:
            move = players.strong(pair.ours, seat)
            action = next(each for each in moves if moves[each] == move)
        else:
            action = players.rival(state)
        pair.move(moves[action], action)
    points, returns = list(pair.ours.scores), state.returns()[: rules.sides]
    if rules.lowest_wins:
        returns = [HEARTS_TOTAL - each for each in returns]
    elif deal is deal_euchre:  # There, a side loses what the other wins.
        returns = [max(each, 0) for each in returns]
    pair.agree("scores", points, returns)
    ours, others = points.pop(our_side), sum(points) / len(points)
    return ours, others, others - ours if rules.lowest_wins else ours - others


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("variant", nargs="?", choices=GAMES, default="hearts")
    parser.add_argument("--deals", type=int, default=100, help="each is played once for each side")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--exploration", type=float, help="ISMCTS's uct_c, in points")
    given, seconds, errors = parser.parse_args(), ([], []), Console(stderr=True)
    if given.deals < 2:
        parser.error("an interval needs 2 deals or more")
    bots.warm_up()
    deal, sides, exploration = GAMES[given.variant]
    exploration = exploration if given.exploration is None else given.exploration
    rounds = [
        [play(deal, f"{given.seed}:{number}", side, exploration, seconds) for side in range(sides)]
        for number in track(range(given.deals), "Playing", console=errors, disable=not errors.is_terminal)
    ]
    margins = Estimate()
    for plays in rounds:
        margins.add(sum(lead for *_, lead in plays), sides)
    margin, (low, high) = margins.figures()
    print(f"OpenSpiel {version('open_spiel')}, uct_c {exploration:g}, seed {given.seed}")
    print(f"margin a deal: {margin:+.2f}, 95% interval {low:+.2f} to {high:+.2f}")
    for bot, name in enumerate(("strong", "ISMCTS")):
        points = sum(scores[bot] for plays in rounds for scores in plays) / (sides * given.deals)
        each = 1000 * sum(seconds[bot]) / len(seconds[bot])
        by_side = 1000 * sum(seconds[bot]) / (sides * given.deals * (sides - 1 if bot else 1))
        print(
            f"{name}: {points:.2f} points a deal, {each:.1f} ms of CPU for each move with a choice,", end=" "
        )
        print(f"and {by_side:.1f} ms for a side's deal")


if __name__ == "__main__":
    main()
