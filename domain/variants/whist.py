"""Whist: two partnerships, no bids, and trumps from the dealer's last card."""

from collections.abc import Sequence

from domain.cards import STANDARD_PACK
from domain.deal import Trick
from domain.events import Line, Options
from domain.variants.deal_plan import DealPlan
from domain.variants.options import Option, deals_option
from domain.variants.rules import Rules
from domain.variants.variant import WHAT_A_TRICK_IS, WHAT_TRUMPS_ARE, BotRatings, Variant

_BOOK = 6


class WhistRules(Rules):
    def __init__(self, players: int, options: Options, revision: int) -> None:
        super().__init__(options, revision, STANDARD_PACK, side_of=(0, 1, 0, 1))

    def plan(self, deal: int) -> DealPlan:
        return DealPlan(hand_size=13, turned_at=len(self.pack) - 1)

    def score(
        self, tricks: Sequence[Trick], bids: Sequence[int], blind: Sequence[int], bags: Sequence[int]
    ) -> tuple[list[Line], tuple[int, ...]]:
        takers = [self.side_of[trick.winner] for trick in tricks]
        side = max(takers, key=takers.count)
        return [Line(side, None, "tricks", takers.count(side) - _BOOK)], ()


WHIST = Variant(
    name="whist",
    title="Whist",
    description="Take tricks with your partner: each above six scores 1. The dealer's last card sets trumps.",
    players=(4,),
    usual_players=4,
    options=(
        Option("target", "Winning score", 5, "The first side to reach this score wins.", 1, 100),
        deals_option(100),
    ),
    rules=WhistRules,
    how_to_play=(
        "You and the partner opposite try to take more of the 13 tricks than the other pair.",
        WHAT_A_TRICK_IS,
        f"The dealer's last card is shown to everyone, and its suit is trumps. {WHAT_TRUMPS_ARE}",
    ),
    scoring=("The pair with more tricks scores 1 for each above six.", "The first to 5 usually wins."),
    reasons={"tricks": "Tricks over six"},
    explanations={"tricks": "Only the pair with more tricks scores: 1 for each beyond its first six."},
    bot_ratings=BotRatings(easy=1380, strong=1580),
)
