"""Games such as an author might write, which between them use every hook of `Rules`."""

from call_break import CALL_BREAK

from tricklog.sdk import (
    STANDARD_PACK,
    SUIT_NAMES,
    DealPlan,
    Limit,
    Line,
    Rules,
    TrumpChosen,
    Variant,
    deals_option,
)

SUIT_CALLED = {name: suit for suit, name in SUIT_NAMES.items()}
SHORT_PACK = [card for card in STANDARD_PACK if card[0] not in "2345"]


class Tricks(Rules):
    """A point for each trick."""

    tables, cards, every_deal = (4,), SHORT_PACK, DealPlan(6)

    def __init__(self, players, options, revision):
        super().__init__(options, revision, self.cards, range(players))

    def plan(self, deal):
        return self.every_deal

    def points(self, deal, seat, tricks):
        return tricks

    def settle(self, deal, scores, bags):
        taken = enumerate(self.tricks_taken(deal.tricks))
        return [Line(seat, seat, "tricks", self.points(deal, seat, tricks)) for seat, tricks in taken], ()


class NoTricks(Tricks):
    """The highest score wins, and a trick costs a point. The holder of the lowest card leads."""

    pass_count, every_deal = 2, DealPlan(6, pass_offset=1)

    def first_leader(self, deal):
        return min(range(self.players), key=lambda seat: self.pack.index(deal.hands[seat][0]))

    def points(self, deal, seat, tricks):
        return -tricks


class Tens(Tricks):
    """Only tens score. For two, who need not follow suit with a lone card of it."""

    tables, every_deal = (2,), DealPlan(8, trump="H")

    def limit(self, hand, trick, first_trick, broken):
        following = super().limit(hand, trick, first_trick, broken)
        return following if following and len(following.cards) > 1 else None

    def points(self, deal, seat, tricks):
        return sum(card[0] == "T" for trick in deal.tricks if trick.winner == seat for card in trick.cards)


class Survivors(Tricks):
    """After the first deal, whoever took most tricks calls trumps, and a seat that took none sits out."""

    tables = (2, 5)

    def plan(self, deal):
        return DealPlan(max(7 - deal, 1), turned_at=35 if deal == 1 else None)

    def caller(self, deal):
        tricks = deal.previous.tricks if deal.previous and not deal.calls else None
        return tricks and tricks.index(max(tricks))

    def legal_calls(self, deal, seat):
        return tuple(SUIT_CALLED)

    def choose_trump(self, deal):
        if not deal.calls:
            return None
        out = tuple(seat for seat, tricks in enumerate(deal.previous.tricks) if not tricks)
        return TrumpChosen(None, SUIT_CALLED[deal.calls[0].call], out[: self.players - 2])


class SecretBids(Tricks):
    """All discard three cards at once, whose suits add up to the tricks that they must take."""

    tables, every_deal = (3,), DealPlan(12, trump="D")

    def discard_count(self, deal, seat):
        return 3

    def points(self, deal, seat, tricks):
        return tricks + 20 * (tricks == sum("DSHC".index(card[1]) for card in deal.discarded[seat]))


class Everything(Tricks):
    """Passes in turn, a call of a suit that is held, the turned card taken, and a bid of one's trumps."""

    pass_count, tables = 1, (4,)
    every_deal = DealPlan(
        5, turned_at=20, pass_offset=1, bidding=True, order=("passing", "calling", "discarding", "bidding")
    )

    def trump_for(self, deal, turned):
        return None

    def pass_rounds(self, deal):
        return [(seat,) for seat in deal.seats_from(deal.dealer)]

    def caller(self, deal):
        is_over = len(deal.calls) == self.players or any(call != "fold" for _seat, call in deal.calls)
        return None if is_over else (deal.dealer + 1 + len(deal.calls)) % self.players

    def legal_calls(self, deal, seat):
        return (*dict.fromkeys(SUIT_NAMES[card[1]] for card in deal.hands[seat]), "fold")

    def choose_trump(self, deal):
        seat, call = deal.calls[-1]
        return None if call == "fold" else TrumpChosen(seat, SUIT_CALLED[call], taken_by=seat)

    def is_thrown_in(self, deal):
        return deal.maker is None

    def discard_count(self, deal, seat):
        return len(deal.hands[seat]) - deal.hand_size

    def legal_bids(self, seat, hand, bids):
        return tuple(sorted({0, sum(self.suit_of[card] == self.trump for card in hand)}))

    def limit(self, hand, trick, first_trick, broken):
        trumps = tuple(card for card in hand if self.suit_of[card] == self.trump)
        if first_trick and not trick and trumps:
            return Limit("must_lead_trumps", trumps, "You must lead a trump.")
        return super().limit(hand, trick, first_trick, broken)

    def points(self, deal, seat, tricks):
        made = deal.bids[seat] * (1 if tricks >= deal.bids[seat] else -1)
        return tricks + made - 4 * (seat == deal.maker and tricks < 2)


class Auction(Tricks):
    """The calls go round until somebody names a suit."""

    tables, every_deal = (2,), DealPlan(4)

    def caller(self, deal):
        return None if deal.calls and deal.calls[-1].call != "pass" else len(deal.calls) % self.players

    def legal_calls(self, deal, seat):
        return (*SUIT_CALLED, "pass")

    def choose_trump(self, deal):
        return TrumpChosen(deal.calls[-1].seat, SUIT_CALLED[deal.calls[-1].call])


def _variant(rules):
    name, options = rules.__name__.lower(), (deals_option(2),)
    return Variant(
        name, name, "", rules.tables, rules.tables[-1], options, rules, reasons={"tricks": "Tricks"}
    )


GAMES = {
    variant.name: variant
    for variant in (CALL_BREAK, *map(_variant, (NoTricks, Tens, Survivors, SecretBids, Everything, Auction)))
}
