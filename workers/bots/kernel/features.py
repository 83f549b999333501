"""What the policy notices in every game, and which family's features it takes for the rest."""

from workers.bots.kernel import contract_features as contract
from workers.bots.kernel import penalty_features as penalty
from workers.bots.kernel import trump_features as trump
from workers.bots.kernel.compiling import inlined
from workers.bots.kernel.contract_features import Features, above, below, but_lowest
from workers.bots.kernel.instructions import count, last
from workers.bots.kernel.layout import CONTRACTS, HOLDINGS, PENALTIES, Record


@inlined
def situation(rules: Record, deal: Record, hand: int) -> tuple[int, Features]:
    """The bank that makes this kind of decision, and the state of the deal."""
    if rules.scoring == CONTRACTS:
        return contract.situation(rules, deal, hand)
    if rules.scoring == PENALTIES:
        return penalty.situation(rules, deal, hand)
    return trump.situation(rules, deal, hand)


@inlined
def holding(rules: Record, deal: Record, hand: int, suit: int) -> tuple[int, Features]:
    """A suit's part in the strength of the whole hand. Each kind and length of suit has slots of its own."""
    cards = rules.suits[suit]
    held, out = hand & cards, deal.live & ~hand & cards
    special = rules.trumps | rules.penalties & ~rules.heavy
    kind = max(2 * (cards & deal.live & rules.heavy != 0), cards & special != 0)
    return HOLDINGS + 3 * (6 * kind + min(count(held), 5)), (
        4 * min(above(held, out), 3) + min(above(held & held - 1, out), 3),
        4 * min(below(held, out), 3) + min(below(but_lowest(held), out) >> 1, 3),
        count(out),
    )


@inlined
def of_suit(rules: Record, deal: Record, hand: int, suit: int) -> Features:
    if rules.scoring == PENALTIES:
        return penalty.suit_features(rules, deal, hand, suit)
    return contract.suit_features(rules, deal, hand, suit)


@inlined
def _signal(shown: int, out: int) -> int:
    lowest = min(count(out >> (last(shown) & 63)), 3)
    return 4 * min(above(shown, out) + 1 >> 1, 2) + lowest if shown else 15


@inlined
def signals(rules: Record, deal: Record, hand: int, suit: int) -> Features:
    """How high and how low three other seats have played in a suit, which hints at what they have left."""
    cards, me, players = rules.suits[suit], deal.turn, rules.players
    out = deal.live & ~hand & cards
    return (
        _signal(deal.shown[me + 1 - players * (me + 1 >= players)] & cards, out),
        _signal(deal.shown[me + 2 - players * (me + 2 >= players)] & cards, out),
        _signal(deal.shown[me - 1 + players * (me == 0)] & cards, out),
    )


@inlined
def of_card(rules: Record, deal: Record, hand: int, card: int, choices: int, winning: int) -> Features:
    if rules.scoring == PENALTIES:
        return penalty.card_features(rules, deal, hand, card, choices, winning)
    return contract.card_features(rules, deal, hand, card, choices, winning)
