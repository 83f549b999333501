"""Oh Hell: hands that change size from deal to deal, and a bonus for taking exactly the tricks bid."""

from collections.abc import Sequence

from domain.cards import STANDARD_PACK, Card, Hand
from domain.deal import Trick
from domain.events import DealScored, Line, Options
from domain.variants.deal_plan import DealPlan
from domain.variants.options import MAX_DEALS, Option, deals_option
from domain.variants.rules import Rules
from domain.variants.variant import WHAT_A_TRICK_IS, WHAT_TRUMPS_ARE, BotRatings, Variant

_PLAYERS = (3, 4, 5, 6)
_LARGEST_HANDS = {players: len(STANDARD_PACK) // players for players in _PLAYERS}


class OhHellRules(Rules):
    counted = ("contracts_bid", "contracts_made", "tricks_taken")
    size_rule = 'The options "hand_size" and "sequence" set the size of each deal.'

    def __init__(self, players: int, options: Options, revision: int) -> None:
        super().__init__(options, revision, STANDARD_PACK, range(players))
        up = tuple(range(1, int(options["hand_size"]) + 1))
        down = up[::-1]
        sequences = {"down_up": down + up[1:], "down": down, "up": up, "up_down": up + down[1:]}
        self.sizes = sequences[str(options["sequence"])][: self.deals]
        """The size of the hands in each deal."""
        self.deals = len(self.sizes)
        self.hook = bool(options["hook"])
        self.exact_bonus = int(options["exact_bonus"])
        self.missed_scores_tricks = bool(options["missed_scores_tricks"])

    def plan(self, deal: int) -> DealPlan:
        size = self.sizes[deal - 1]
        return DealPlan(size, turned_at=min(size * self.players, len(self.pack) - 1), bidding=True)

    def legal_bids(self, seat: int, hand: Hand, bids: Sequence[int | None]) -> tuple[int, ...]:
        made = [bid for bid in bids if bid is not None]
        hooked = len(hand) - sum(made) if self.hook and len(made) == self.players - 1 else None
        return tuple(bid for bid in range(len(hand) + 1) if bid != hooked)

    def bid_rule(self, hand: Hand) -> str:
        return f"The hook: the dealer may not make the bids add up to {len(hand)}."

    def score(
        self, tricks: Sequence[Trick], bids: Sequence[int], blind: Sequence[int], bags: Sequence[int]
    ) -> tuple[list[Line], tuple[int, ...]]:
        lines = []
        for seat, (bid, taken) in enumerate(zip(bids, self.tricks_taken(tricks), strict=True)):
            if taken == bid or self.missed_scores_tricks:
                lines.append(Line(seat, seat, "tricks", taken))
            if taken == bid:
                lines.append(Line(seat, seat, "exact_bid", self.exact_bonus))
        return lines, ()

    def counts(self, taken: Sequence[Sequence[Card]], scored: DealScored) -> list[tuple[int, ...]]:
        """Every bid is a contract, and is made only by exactly its tricks."""
        return [(1, bid == tricks, tricks) for bid, tricks in zip(scored.bids, scored.tricks, strict=True)]


# fmt: off
_OPTIONS = (
    Option("hand_size", "Largest hand", 10,
           "How many cards each player has in the largest deal. If no card is left over to turn, the "
           "dealer's last is turned.",
           1, max(_LARGEST_HANDS.values()), defaults={6: 8}, maxima=_LARGEST_HANDS),
    Option("sequence", "Hand sizes", "down_up",
           "The hands change by one card each deal. Down goes from the largest to one card, and Up from one "
           "card to the largest. The other two go there and back again.",
           choices=("down_up", "down", "up", "up_down")),
    Option("hook", "The hook", True,
           "The dealer, who bids last, may not make the bids add up to the number of tricks."),
    Option("exact_bonus", "Exact bid", 10,
           "The extra points for taking just as many tricks as you bid.", 0, 100),
    Option("missed_scores_tricks", "A missed bid scores its tricks", True,
           "If off, a player who takes more or fewer tricks than the bid scores nothing."),
    deals_option(MAX_DEALS),
)
# fmt: on

OH_HELL = Variant(
    name="oh_hell",
    title="Oh Hell",
    description="Bid your tricks and take exactly that many. A turned card sets trumps, "
    "and the hands change size each deal.",
    players=_PLAYERS,
    usual_players=4,
    options=_OPTIONS,
    rules=OhHellRules,
    how_to_play=(
        "Everyone plays alone. You bid the number of tricks that you expect to take, which may be 0, "
        "and then try to take exactly that many.",
        WHAT_A_TRICK_IS,
        f"After the deal the next card is turned up, and its suit is trumps. {WHAT_TRUMPS_ARE}",
        "The dealer bids last, and usually may not make the bids add up to the number of tricks, so that "
        "somebody must miss. The hands usually shrink by a card each deal, down to one, and then grow again.",
    ),
    scoring=(
        "Each trick scores 1, and taking exactly your bid usually scores 10 more. With a bid of 2, "
        "two tricks score 12 and three score 3. The highest score after the last deal wins.",
    ),
    board_choices={"sequence": ("down_up", "down")},
    reasons={"tricks": "Tricks", "exact_bid": "Exact bid"},
    explanations={
        "tricks": "1 for each trick won.",
        "exact_bid": "{exact_bonus} for winning just as many tricks as were bid.",
    },
    bot_ratings=BotRatings(easy=1180, strong=1620),
)
