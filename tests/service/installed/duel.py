"""A short game for two, as a stranger might write it: the rules choose trumps, then both discard at once."""

from tricklog.sdk import BotRatings, DealPlan, Line, Rules, TrumpChosen, Variant, deals_option


class DuelRules(Rules):
    counted = ("sweeps", "tricks_taken")

    def __init__(self, players, options, revision):
        super().__init__(options, revision, [rank + suit for rank in "JQKA" for suit in "HS"], range(players))

    def plan(self, deal):
        return DealPlan(hand_size=3)

    def choose_trump(self, deal):
        return TrumpChosen(None, "H")

    def discard_count(self, deal, seat):
        return 1

    def score(self, tricks, bids, blind, bags):
        return [Line(seat, seat, "tricks", taken) for seat, taken in enumerate(self.tricks_taken(tricks))], ()

    def counts(self, taken, scored):
        return [(tricks == 2, tricks) for tricks in scored.tricks]


DUEL = Variant(
    "duel", "Duel", "Two tricks.", (2,), 2, (deals_option(1),), DuelRules, bot_ratings=BotRatings(1111, 1999)
)
