"""Cards and counts, as people say them."""

from collections.abc import Iterable

from domain.cards import BIG_JOKER, LITTLE_JOKER, RANKS, SUIT_NAMES, Card
from domain.variants.euchre import EuchreRules
from domain.variants.rules import Rules

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
_JOKERS = {BIG_JOKER: "the big joker", LITTLE_JOKER: "the little joker"}


def named(rules: Rules, card: Card) -> str:
    if isinstance(rules, EuchreRules) and card in rules.top_trumps:
        return "the right bower" if card[1] == rules.trump else "the left bower"
    return _JOKERS.get(card) or f"the {_RANKS[card[0]]} of {SUIT_NAMES[card[1]]}"


def rank_named(rules: Rules, card: Card) -> str:
    """For a card whose suit has just been named."""
    return named(rules, card) if card in rules.top_trumps else named(rules, card).partition(" of ")[0]


def one_of(rules: Rules, suit: str) -> str:
    """Such as `heart`. Trumps are called so, since a bower or a joker is not of the suit that it shows."""
    return "trump" if suit == rules.trump else SUIT_NAMES[suit].removesuffix("s")


def counted(number: int, noun: str) -> str:
    """
    >>> counted(0, "trump"), counted(1, "more trick")
    ('no trumps', '1 more trick')
    """
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def listed(parts: Iterable[str]) -> str:
    *most, last = parts
    return f"{', '.join(most)} and {last}" if most else last
