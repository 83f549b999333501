"""How the weights should change, for an output to rise."""

import numpy as np

from workers.bots.kernel import features
from workers.bots.kernel.compiling import entry, inner
from workers.bots.kernel.contract_features import Features
from workers.bots.kernel.layout import (
    CARD,
    CARDS,
    NET,
    OUTPUT,
    SEATS,
    SIGNALS,
    SITUATION,
    SLOTS,
    STEPS,
    SUIT,
    VALUES,
    WIDTH,
    Array,
    Record,
)
from workers.bots.kernel.moves import winners

_DECAY = 0.03
LEAST_SQUARE = np.float32(1e-20)
DESK = np.dtype(
    [
        ("slope", "f4", NET["weights"].shape),
        ("layer", "f4", (WIDTH,)),
        ("softness", "f8"),
        ("passes", "i8", (SEATS,)),
        ("chances", "f8", (CARDS,)),
        ("gains", "f8", (CARDS,)),
        ("noted", "i8"),
        ("rows", "i8", (SLOTS, 2)),
    ]
)
"""`softness` is the difference in points that makes one choice e times as likely as another."""


@inner
def note(desk: Record, slot: int, values: Features) -> None:
    """These features are among the inputs of the next `nudge`."""
    for place in range(len(values)):
        desk.rows[desk.noted, 0] = slot + place
        desk.rows[desk.noted, 1] = min(max(values[place], 0), VALUES - 1)
        desk.noted += 1


@inner
def nudge(net: Record, desk: Record, bank: int, push: float) -> None:
    """Add to `desk.slope` the gradient of one output, times `push`."""
    layer, weights, slope, scale = desk.layer, net.weights, desk.slope, np.float32(push / STEPS)
    for unit in range(WIDTH):
        layer[unit] = 0
    for row in range(desk.noted):
        slot, value = desk.rows[row, 0], desk.rows[row, 1]
        for unit in range(WIDTH):
            layer[unit] += np.float32(weights[bank, slot, value, unit])
    for unit in range(WIDTH):
        slope[bank, OUTPUT, 0, unit] += scale * max(layer[unit], np.float32(0))
        layer[unit] = scale * np.float32(weights[bank, OUTPUT, 0, unit] * (layer[unit] > 0))
    for row in range(desk.noted):
        slot, value = desk.rows[row, 0], desk.rows[row, 1]
        for unit in range(WIDTH):
            slope[bank, slot, value, unit] += layer[unit]
    desk.noted = 0


@inner
def nudge_card(
    rules: Record, net: Record, desk: Record, deal: Record, hand: int, choices: int, card: int, push: float
) -> None:
    """As `nudge`, for the rating that `rate` gives a card."""
    bank, situation = features.situation(rules, deal, hand)
    note(desk, SITUATION, situation)
    for suit in range(4):
        slot, holding = features.holding(rules, deal, hand, suit)
        note(desk, slot, holding)
    note(desk, SUIT, features.of_suit(rules, deal, hand, rules.suit_of[card]))
    note(desk, SIGNALS, features.signals(rules, deal, hand, rules.suit_of[card]))
    note(desk, CARD, features.of_card(rules, deal, hand, card, choices, winners(rules, deal)))
    nudge(net, desk, bank, push)


@entry
def adam(
    rounded: Array, weights: Array, slope: Array, mean: Array, square: Array, rate: float, step: int
) -> None:
    """One step of AdamW on `weights`, which the net holds `rounded`."""
    forget = np.float32(max(0.002, 1 / step))
    for at in range(len(weights)):
        mean[at] += np.float32(0.1) * (slope[at] - mean[at])
        square[at] += forget * (slope[at] * slope[at] - square[at])
        # Numbers too near zero for the processor's fast path would slow this loop many times over.
        mean[at] = mean[at] if abs(mean[at]) > np.float32(1e-12) else np.float32(0)
        square[at] = max(square[at], LEAST_SQUARE)
        weights[at] *= np.float32(1 - rate * _DECAY)
        weights[at] += np.float32(rate * STEPS) * mean[at] / (np.sqrt(square[at]) + np.float32(1e-4))
        rounded[at], slope[at] = np.rint(weights[at]), 0
