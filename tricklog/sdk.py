"""All that an installed game may import. Releases keep these names, which docs/variants.md explains."""

from domain.cards import RANKS, STANDARD_PACK, SUIT_NAMES, SUITS, Card, Hand, Hands
from domain.deal import Deal, Trick
from domain.events import DealScored, Line, Options, TrumpChosen
from domain.variants.deal_plan import DealPlan
from domain.variants.hearts_family import HeartsGame
from domain.variants.options import Needs, Option, deals_option
from domain.variants.rules import Limit, Rules
from domain.variants.variant import WHAT_A_TRICK_IS, WHAT_TRUMPS_ARE, BotRatings, Variant

__all__ = [
    "RANKS",
    "STANDARD_PACK",
    "SUITS",
    "SUIT_NAMES",
    "WHAT_A_TRICK_IS",
    "WHAT_TRUMPS_ARE",
    "BotRatings",
    "Card",
    "Deal",
    "DealPlan",
    "DealScored",
    "Hand",
    "Hands",
    "HeartsGame",
    "Limit",
    "Line",
    "Needs",
    "Option",
    "Options",
    "Rules",
    "Trick",
    "TrumpChosen",
    "Variant",
    "deals_option",
]
