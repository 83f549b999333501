"""Hearts without passing: one `strong` against three of OpenSpiel's `ISMCTSBot`, on duplicate deals.

    python -m benchmarks.ismcts --deals 100 --seed 1

Each deal is played in both engines at once, four times, with `strong` in each seat in turn. OpenSpiel's bot
crashes when it has to pass, and does not play quite the same twice from one seed.
"""

import argparse
import random
import time
from collections import Counter
from importlib.metadata import version

import pyspiel
from rich.console import Console
from rich.progress import track

from benchmarks.openspiel_rules import HEARTS_CARDS, HEARTS_TOTAL, Pair
from domain.creation import Setup
from domain.moves import Play
from domain.visibility import knowledge
from workers import bots
from workers.arena.summary import estimate

SIMULATIONS, SEATS = 1000, 4
# Only in its last deal does `strong` care more for winning than for points, so this is never the last.
OPTIONS = {"pass_direction": "none", "target": 0, "deals": 200}
GAME = pyspiel.load_game("hearts", {"pass_cards": False, "qs_breaks_hearts": False})


def rival(exploration, rng):
    evaluator = pyspiel.RandomRolloutEvaluator(1, rng.getrandbits(31))
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(rng.getrandbits(31), evaluator, exploration, SIMULATIONS, -1, most_visited)


def play(seed, our_seat, exploration, seconds):
    """The points of `strong`, and the others' mean. The CPU time of each choice is added to `seconds`."""
    rng, pair = random.Random(f"{seed}:{our_seat}"), Pair("hearts", OPTIONS, Setup(seed=seed), Counter())
    state, theirs = GAME.new_initial_state(), rival(exploration, rng)
    state.apply_action(0)  # No pass.
    pair.deal(state, HEARTS_CARDS)
    while not state.is_terminal():
        seat, cards = state.current_player(), pair.choice().cards
        pair.agree("legal sets", set(cards), {HEARTS_CARDS[action] for action in state.legal_actions()})
        card = cards[0]
        if len(cards) > 1:
            began = time.process_time()
            if seat == our_seat:
                card = bots.choose("strong", knowledge(pair.ours, seat), rng).card
            else:
                card = HEARTS_CARDS[theirs.step(state)]
            seconds[seat != our_seat].append(time.process_time() - began)
        pair.move(Play(card), HEARTS_CARDS.index(card))
    points = list(pair.ours.scores)
    pair.agree("scores", points, [HEARTS_TOTAL - reward for reward in state.returns()])
    return points.pop(our_seat), sum(points) / len(points)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=100, help="each is played four times")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--exploration", type=float, default=10, help="ISMCTS's uct_c, in points")
    given, seconds, errors = parser.parse_args(), ([], []), Console(stderr=True)
    if given.deals < 2:
        parser.error("an interval needs 2 deals or more")
    bots.warm_up()
    rounds = [
        [play(f"{given.seed}:{number}", seat, given.exploration, seconds) for seat in range(SEATS)]
        for number in track(range(given.deals), "Playing", console=errors, disable=not errors.is_terminal)
    ]
    margins = [sum(theirs - ours for ours, theirs in plays) for plays in rounds]
    margin, (low, high) = estimate(margins, [SEATS] * given.deals)
    print(f"OpenSpiel {version('open_spiel')}, uct_c {given.exploration:g}, seed {given.seed}")
    print(f"margin a deal: {margin:+.2f}, 95% interval {low:+.2f} to {high:+.2f} (goal: 2 or more)")
    for bot, name in enumerate(("strong", "ISMCTS")):
        points = sum(scores[bot] for plays in rounds for scores in plays) / (SEATS * given.deals)
        each = 1000 * sum(seconds[bot]) / len(seconds[bot])
        print(f"{name}: {points:.2f} points a deal, {each:.1f} ms of CPU for each move with a choice")


if __name__ == "__main__":
    main()
