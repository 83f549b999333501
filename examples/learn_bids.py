r"""Learn to bid at Spades from `normal`, by least squares, and take that to the arena.

    tricklog arena spades normal normal --deals 300 --save games.jsonl.gz
    tricklog replay games.jsonl.gz --decisions | python examples/learn_bids.py fit weights.json
    tricklog arena spades "exec:python examples/learn_bids.py play weights.json" \
        "exec:python examples/bot.py --arena"

It plays its cards as bot.py does, so that match measures the bids alone. It never bids nil.
"""

import argparse
import json
import sys
from pathlib import Path

import numpy as np
from first_bot.high_card import Json, choose


def features(view: Json) -> list[float]:
    hand = view["hand"]
    side_suits = [[card[0] for card in hand if card[1] == suit] for suit in "CDH"]
    spades = len(hand) - sum(map(len, side_suits))
    return [
        *(f"{rank}S" in hand for rank in "AKQJT"),
        *(spades >= length for length in range(8)),  # The first is always true, and so is the constant.
        *(sum(rank in suit for suit in side_suits) for rank in "AKQ"),
        *(min(spades, 4) * sum(len(suit) == length for suit in side_suits) for length in range(3)),
        sum(seat["bid"] - 3 for seat in view["seats"] if seat["bid"] is not None),
    ]


def fit(path: Path) -> None:
    seen, made = [], []
    for row in map(json.loads, sys.stdin):
        if (row["view"]["variant"], row["level"], row["move"]["type"]) == ("spades", "normal", "bid"):
            seen.append(features(row["view"]))
            made.append(row["move"]["bid"])
    if len(made) < 40:
        sys.exit(f"That is only {len(made)} of normal's bids at Spades. Save more deals.")
    # The arena plays each deal twice running, so rows held out at random would have twins among the rest.
    x, y, cut = np.array(seen, float), np.array(made), len(made) // 40 * 32
    learnt = y[:cut] > 0
    weights = np.linalg.lstsq(x[:cut][learnt], y[:cut][learnt])[0]
    path.write_text(json.dumps(weights.tolist()))
    miss = abs((x[cut:] @ weights).round().clip(1, 13) - y[cut:])
    same, near = np.mean(miss == 0), np.mean(miss <= 1)
    print(f"Of {len(miss)} bids held out, {same:.0%} match and {near:.0%} are within one.")


def play(path: Path) -> None:
    weights = np.array(json.loads(path.read_text()))
    for line in sys.stdin:
        view = json.loads(line)["view"]
        move = choose(view, [])
        if move["type"] == "bid":
            tricks = max(weights @ features(view), 1)
            move["bid"] = min(view["legal"]["bids"], key=lambda bid: abs(bid - tricks))
        print(json.dumps(move), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fit a model to normal's bids at Spades, or play with one.")
    parser.add_argument("step", choices=["fit", "play"])
    parser.add_argument("weights", type=Path, help="the file that fit writes and play reads")
    given = parser.parse_args()
    (fit if given.step == "fit" else play)(given.weights)
