"""A game for two that uses the hooks which no other does, so that the page is seen to assume nothing."""

from tricklog.sdk import STANDARD_PACK, SUIT_NAMES, DealPlan, Line, Rules, TrumpChosen, Variant, deals_option

SUITS = {name: suit for suit, name in SUIT_NAMES.items()}


class MedleyRules(Rules):
    """All discard three at once, vote for trumps and bid. A split vote means no trumps."""

    def __init__(self, players, options, revision):
        super().__init__(options, revision, STANDARD_PACK, side_of=range(players))

    def plan(self, deal):
        return DealPlan(hand_size=5, turned_at=51, bidding=True, order=("discarding", "calling", "bidding"))

    def trump_for(self, deal, turned):
        return None

    def discard_count(self, deal, seat):
        return 3

    def caller(self, deal):
        return len(deal.calls) if len(deal.calls) < self.players else None

    def legal_calls(self, deal, seat):
        return (*SUITS, *(f"abstain_{number}" for number in range(1, 9)))

    def call_title(self, call):
        return f"Vote {call}" if call in SUITS else super().call_title(call)

    def choose_trump(self, deal):
        votes = {call for _seat, call in deal.calls}
        return TrumpChosen(None, SUITS.get(votes.pop()) if len(votes) == 1 else None)

    def legal_bids(self, seat, hand, bids):
        return (0, 1, 2)

    def score(self, tricks, bids, blind, bags):
        return [
            Line(seat, seat, "showing_up", 1 + won) for seat, won in enumerate(self.tricks_taken(tricks))
        ], ()


MEDLEY = Variant(
    name="medley",
    title="Medley",
    description="Discard, vote and bid.",
    players=(2, 6),
    usual_players=2,
    options=(deals_option(1),),
    rules=MedleyRules,
    reasons={"showing_up": "For being here"},
)
