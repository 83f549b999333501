"""Small games that use the hooks in ways that no built-in game does. The checks must pass them all."""

from tricklog.sdk import STANDARD_PACK, SUITS, DealPlan, Line, Rules, TrumpChosen, Variant, deals_option


def variant(rules, players=(4,), deals=3):
    return Variant(
        "trial", "Trial", "", players, players[0], (deals_option(deals),), rules, reasons={"tricks": "Tricks"}
    )


class Plain(Rules):
    def __init__(self, players, options, revision):
        super().__init__(options, revision, STANDARD_PACK, range(players))

    def plan(self, deal):
        return DealPlan(hand_size=3)

    def score(self, tricks, bids, blind, bags):
        return [Line(seat, seat, "tricks", n) for seat, n in enumerate(self.tricks_taken(tricks))], ()


class KnockOut(Plain):
    """Only the first deal turns a card. Then the best player calls trumps, and the trickless are out."""

    def __init__(self, players, options, revision):
        super().__init__(players, options, revision)
        self.deals = min(self.deals, 7)

    def plan(self, deal):
        return DealPlan(8 - deal, turned_at=7 * self.players if deal == 1 else None)

    def caller(self, deal):
        taken = deal.previous and deal.previous.tricks
        return taken.index(max(taken)) if taken and not deal.calls else None

    def legal_calls(self, deal, seat):
        return tuple(SUITS)

    def choose_trump(self, deal):
        if not deal.calls:
            return None
        return TrumpChosen(*deal.calls[0], tuple(s for s, n in enumerate(deal.previous.tricks) if not n))


class NinetyNine(Plain):
    """All discard three at once, whose suits are a secret bid. The last deal's result sets trumps."""

    def __init__(self, players, options, revision):
        pack = [card for card in STANDARD_PACK if card[0] in "6789TJQKA"]
        Rules.__init__(self, options, revision, pack, range(players))

    def plan(self, deal):
        return DealPlan(hand_size=12)

    def choose_trump(self, deal):
        return deal.previous and TrumpChosen(None, "DSHC"[sum(p >= 10 for p in deal.previous.points)])

    def discard_count(self, deal, seat):
        return 3

    def settle(self, deal, scores, bags):
        bids = [sum("DSHC".index(card[1]) for card in cards) for cards in deal.discarded]
        taken = self.tricks_taken(deal.tricks)
        return [Line(s, s, "tricks", n + 10 * (n == bids[s])) for s, n in enumerate(taken)], ()


class Everything(Plain):
    """Every phase, a lead that tells of a hand, and a deal that is thrown in if nobody holds an ace."""

    pass_count = 2

    def plan(self, deal):
        order = ("passing", "calling", "discarding", "bidding")
        return DealPlan(4, turned_at=30, pass_offset=1, bidding=True, order=order)

    def pass_rounds(self, deal):
        return [(0,), tuple(range(1, self.players))]

    def top_trumps_for(self, trump):
        return ("QC", "J" + trump)

    def caller(self, deal):
        return None if deal.calls else self.first_seat(deal.hands, deal.dealer)

    def legal_calls(self, deal, seat):
        return tuple(sorted({card[1] for card in deal.hands[seat]}))

    def choose_trump(self, deal):
        maker, suit = deal.calls[0]
        return TrumpChosen(maker, suit, ((maker + 1) % self.players,) * (self.players > 3), taken_by=maker)

    def discard_count(self, deal, seat):
        return len(deal.hands[seat]) - 3

    def legal_bids(self, seat, hand, bids):
        return (0, 1, 2, 3)

    def first_seat(self, hands, dealer):
        return next((seat for seat, hand in enumerate(hands) if "2C" in hand), dealer)

    def is_thrown_in(self, deal):
        return not any(card[0] == "A" for hand in deal.hands for card in hand)
