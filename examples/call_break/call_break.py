"""Call Break: everyone bids alone, spades are trumps, and a player who can beat the trick must."""

from collections.abc import Sequence

from tricklog.sdk import (
    STANDARD_PACK,
    WHAT_A_TRICK_IS,
    DealPlan,
    DealScored,
    Hand,
    Limit,
    Line,
    Options,
    Rules,
    Trick,
    Variant,
    deals_option,
)


class CallBreakRules(Rules):
    counted = ("contracts_bid", "contracts_made", "overtricks")

    def __init__(self, players: int, options: Options, revision: int) -> None:
        super().__init__(options, revision, STANDARD_PACK, side_of=range(players))

    def plan(self, deal: int) -> DealPlan:
        return DealPlan(hand_size=13, trump="S", bidding=True)

    def legal_bids(self, seat: int, hand: Hand, bids: Sequence[int | None]) -> tuple[int, ...]:
        return tuple(range(1, 14))

    def limit(self, hand: Hand, trick: Hand, first_trick: bool, broken: bool) -> Limit | None:
        if not trick:
            return None
        following = super().limit(hand, trick, first_trick, broken)
        best = trick[self.winning_play(trick, self.trump)]
        cards = following.cards if following else hand
        if winning := tuple(card for card in cards if self.beats(card, best, self.trump)):
            why = "follow suit, and beat" if following else "play a trump that beats"
            return Limit("must_beat", winning, f"You must {why} {best}.")
        return following

    def score(
        self, tricks: Sequence[Trick], bids: Sequence[int], blind: Sequence[int], bags: Sequence[int]
    ) -> tuple[list[Line], tuple[int, ...]]:
        lines = []
        for seat, (bid, taken) in enumerate(zip(bids, self.tricks_taken(tricks), strict=True)):
            if taken >= bid:
                lines += [Line(seat, seat, "bid_made", 10 * bid), Line(seat, seat, "overtricks", taken - bid)]
            else:
                lines.append(Line(seat, seat, "bid_missed", -10 * bid))
        return lines, ()

    def counts(self, taken: Sequence[Sequence[str]], scored: DealScored) -> list[tuple[int, ...]]:
        over = [tricks - bid for bid, tricks in zip(scored.bids, scored.tricks, strict=True)]
        return [(1, extra >= 0, max(extra, 0)) for extra in over]


CALL_BREAK = Variant(
    name="call_break",
    title="Call Break",
    description="Bid your tricks, then take them. Spades are trumps, and you must win if you can.",
    players=(4,),
    usual_players=4,
    options=(deals_option(5),),
    rules=CallBreakRules,
    how_to_play=(
        "Everyone plays alone, and bids from 1 to 13 tricks. Spades are trumps.",
        WHAT_A_TRICK_IS,
        "You must beat the best card so far if you can do so in the suit led. With none of that suit, you "
        "must play a spade that wins the trick if you have one, and otherwise any card.",
    ),
    scoring=(
        "A bid that is made scores 10 for each trick bid, and 1 for each trick over. One that is missed "
        "loses 10 for each trick bid. The highest score after five deals wins.",
    ),
    reasons={"bid_made": "Bid made", "overtricks": "Tricks over", "bid_missed": "Bid missed"},
)
