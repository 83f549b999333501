"""Which tables the policy practises at, and how its weights follow the lessons."""

import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from domain.cards import RANKS, STANDARD_PACK
from domain.variants import VARIANTS, rules_for
from domain.variants.rules import Rules
from workers.bots.kernel import layout
from workers.bots.kernel.layout import Record
from workers.bots.kernel.tables import tables_for
from workers.bots.position import opening
from workers.bots.training.gradient import DESK, LEAST_SQUARE, adam
from workers.bots.training.lessons import practise

_DEALS_A_STEP = 256


def _contract_table(rng: random.Random) -> Rules:
    changes: list[dict[str, bool | int | str]] = [
        {"partners": False},
        {"bag_limit": 0},
        {"must_break": False, "jokers": "deuces"},
        {"nil_tricks_help": True, "jokers": "high"},
        {"bidding": "suicide"},
        {"bidding": "whiz"},
    ]
    return rules_for("spades", 4, {"target": 2000} | (rng.choice(changes) if rng.random() < 0.4 else {}))


def _penalty_table(rng: random.Random) -> Rules:
    variant = VARIANTS[rng.choices(("hearts", "black_maria", "dirty_lady"), (4, 1, 1))[0]]
    players = rng.choice(variant.players) if rng.random() < 0.3 else variant.usual_players
    changes: list[dict[str, bool | int | str]] = [
        {"jack_of_diamonds": True},
        {"moon": rng.choice(("off", "subtract", "add"))},
        {"pass_direction": "rotate", "pass_count": rng.randint(1, 4)},
    ]
    return rules_for(
        variant.name, players, {"target": 0} | (rng.choice(changes) if rng.random() < 0.3 else {})
    )


def _oh_hell_table(rng: random.Random) -> Rules:
    players = rng.choice((3, 4, 4, 5, 6))
    largest = (len(STANDARD_PACK) - 1) // players
    size = rng.randint(1, largest if rng.random() < 0.5 else min(largest, 10))
    return rules_for("oh_hell", players, {"hand_size": size})


def _whist_table(_rng: random.Random) -> Rules:
    return rules_for("whist", 4, {"target": 100})


def new_deal(rules: Rules, rng: random.Random) -> tuple[Record, Record]:
    """The kernel's rules and the start of a deal. The policy treats all suits alike, so a spade is turned."""
    opener, plan = rng.randrange(rules.players), rules.plan(rng.randint(1, 12) if rules.pass_count else 1)
    turned = () if plan.turned_at is None else (rng.choice(RANKS) + "S",)
    tables = tables_for(rules, plan.hand_size, "S" if turned else plan.trump)
    face_up = turned if plan.holder_of_turned(0, rules.players) is None else ()
    return tables.record, opening(tables, opener, plan.pass_offset, face_up)


@dataclass(frozen=True)
class Course:
    banks: slice
    table: Callable[[random.Random], Rules]
    judged_at: str
    softness: float
    """In points, at the end. It begins three times as great, so that no choice is given up early."""


COURSES = {
    "contract": Course(slice(layout.CONTRACT_BANKS, layout.PENALTY_BANKS), _contract_table, "spades", 0.7),
    "penalty": Course(slice(layout.PENALTY_BANKS, layout.EXACT_BANKS), _penalty_table, "hearts", 0.15),
    "oh_hell": Course(slice(layout.EXACT_BANKS, layout.ODD_TRICK_BANKS), _oh_hell_table, "oh_hell", 0.08),
    "whist": Course(slice(layout.ODD_TRICK_BANKS, layout.BANKS), _whist_table, "whist", 0.02),
}


def train(course: Course, net: Record, deals: int, rate: float, rng: random.Random) -> None:
    """Improve the net's banks for this course. `rate` is Adam's at first, and falls to 0."""
    banks, noise = net["weights"][course.banks], np.random.default_rng(rng.getrandbits(64))
    before = banks.copy()
    for bank in banks:
        # A unit with no weights has no gradient either.
        unused = np.flatnonzero(~bank.any(axis=(0, 1)))
        bank[: layout.OUTPUT, :, unused] = noise.normal(0, 12, (layout.OUTPUT, layout.VALUES, len(unused)))
        bank[layout.OUTPUT, 0, unused] = np.resize([25, -25], len(unused))
    desk, walk, ratings = layout.new(DESK), layout.new(layout.WALK), np.zeros(layout.CARDS)
    rounded, slope = banks.reshape(-1), desk["slope"][course.banks].reshape(-1)
    weights, mean, square = rounded.astype(np.float32), np.zeros_like(slope), np.zeros_like(slope)
    match, table = np.zeros(2, layout.MATCH), np.zeros(3, layout.DEAL)
    match["deals_left"], walk["seed"] = 100, rng.getrandbits(64)

    steps = -(-deals // _DEALS_A_STEP)
    for step in range(steps):
        to_go = 1 - step / steps
        desk["softness"] = course.softness * 3**to_go
        for _ in range(_DEALS_A_STEP // 8):
            rules, start = new_deal(course.table(rng), rng)
            for _ in range(8):
                table[0] = start
                practise(rules, net, desk, match, table, walk, ratings)
        adam(rounded, weights, slope, mean, square, rate * to_go, step + 1)
    unseen = (square.reshape(banks.shape) <= LEAST_SQUARE).all(axis=-1)
    banks[unseen] = before[unseen]  # Rows that no deal has used stay empty, and so compress.
