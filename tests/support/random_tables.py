"""Every variant at every number of players, each with seeded random options and starting scores."""

import random

from domain.creation import Setup
from domain.variants import VARIANTS, rules_for
from tests.support.tables import Table, random_options

# A variant with more options has more ways to combine them, so it gets more games.
CASES = [
    (variant.name, players, seed)
    for variant in VARIANTS.values()
    for players in variant.players
    for seed in range(len(variant.options) * 3 // len(variant.players))
]


def random_table(variant, players, seed, deals=2):
    """The table, and the generator to play it with."""
    rng = random.Random(f"{variant} {players} {seed}")
    fixed = {"deals": deals}
    # Chance alone would seldom offer blind nil, least of all with bids that tell of the hidden hand.
    if seed % 3 == 0 and any(option.name == "blind_nil" for option in VARIANTS[variant].options):
        fixed |= {"blind_nil": True, "bidding": "whiz" if seed % 2 else "free"}
        fixed["blind_nil_deficit"] = (100, 0, 50)[seed // 3 % 3]
    # Nor would it often come to a nil's exchange.
    if seed % 5 == 0 and any(option.name == "nil_exchange" for option in VARIANTS[variant].options):
        fixed["nil_exchange"] = 1 + seed // 5 % 4
    # Nor would it often land a score on the target.
    if seed == 0 and any(option.name == "exact_target" for option in VARIANTS[variant].options):
        fixed |= {"exact_target": True, "target": 100, "moon": "best"}
    # Few tables of each size are drawn, which might leave out a sequence of hands or a way of bidding.
    for option in VARIANTS[variant].options:
        if option.name == "sequence" or (option.name == "bidding" and seed % 3 == 1):
            fixed[option.name] = option.choices[seed % len(option.choices)]
    options = random_options(variant, players, rng, **fixed)
    scores = [rng.randint(-120, 80) for _ in range(rules_for(variant, players, options).sides)]
    if "blind_nil" in fixed:
        scores[rng.randrange(len(scores))] -= 300
    if "exact_target" in fixed:
        scores = [100 - rng.randrange(2) for _ in scores]
    setup = Setup(scores=tuple(scores))
    return Table(variant, players, options, seed=str(rng.random()), setup=setup), rng
