"""Euchre: five cards each from a pack of 24, and trumps that a player calls."""

from collections.abc import Sequence

from domain.cards import STANDARD_PACK, SUIT_NAMES, Card, Hand, read_suit
from domain.deal import Deal
from domain.events import DealScored, Line, Options, TrumpChosen
from domain.variants.deal_plan import DealPlan
from domain.variants.options import Option, deals_option
from domain.variants.rules import Rules
from domain.variants.variant import WHAT_A_TRICK_IS, WHAT_TRUMPS_ARE, BotRatings, Variant

PASS, ALONE = "pass", "_alone"
_SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}
_EVERY_DEAL = DealPlan(hand_size=5, turned_at=20)
_ROUND = 4


class EuchreRules(Rules):
    counted = ("contracts_bid", "contracts_made", "marches", "opponents_euchred", "tricks_taken")

    def __init__(self, players: int, options: Options, revision: int) -> None:
        pack = [card for card in STANDARD_PACK if card[0] in "9TJQKA"]
        super().__init__(options, revision, pack, side_of=(0, 1, 0, 1))
        self.stick_the_dealer = bool(options["stick_the_dealer"])
        self.partner_must_go_alone = bool(options["partner_must_go_alone"])

    def plan(self, deal: int) -> DealPlan:
        return _EVERY_DEAL

    def trump_for(self, deal: int, turned: Card | None) -> None:
        """The turned card only proposes a suit."""

    def top_trumps_for(self, trump: str) -> Hand:
        return "J" + trump, "J" + _SAME_COLOUR[trump]

    def caller(self, deal: Deal) -> int | None:
        is_over = len(deal.calls) == 2 * _ROUND or any(call != PASS for _seat, call in deal.calls)
        return None if is_over else (deal.dealer + 1 + len(deal.calls)) % 4

    def legal_calls(self, deal: Deal, seat: int) -> tuple[str, ...]:
        turned = _turned_suit(deal)
        if len(deal.calls) < _ROUND:
            only_alone = self.partner_must_go_alone and seat == _partner(deal.dealer)
            return (PASS, turned + ALONE) if only_alone else (PASS, turned, turned + ALONE)
        others = tuple(suit + how for suit in SUIT_NAMES.values() if suit != turned for how in ("", ALONE))
        return others if self.stick_the_dealer and seat == deal.dealer else (PASS, *others)

    def call_rule(self, deal: Deal, seat: int) -> str:
        turned, calls = _turned_suit(deal), self.legal_calls(deal, seat)
        if len(deal.calls) >= _ROUND:
            stuck = "" if PASS in calls else " As the dealer you are stuck, and may not pass twice."
            return f"In the second round the turned suit, {turned}, may not be named.{stuck}"
        if turned not in calls:
            return "Only the turned suit may be named, and as the dealer's partner only alone."
        taker = {deal.dealer: "you take", _partner(deal.dealer): "your partner takes"}.get(seat)
        unless = ", unless you go alone" * (seat == _partner(deal.dealer))
        then = f"{taker or 'an opponent takes'} the turned card{unless}"
        return f"Only the turned suit may be named. If you order it up, {then}."

    def choose_trump(self, deal: Deal) -> TrumpChosen | None:
        maker, call = deal.calls[-1]
        if call == PASS:
            return None
        sitting_out = (_partner(maker),) if call.endswith(ALONE) else ()
        is_taken = len(deal.calls) <= _ROUND and deal.dealer not in sitting_out
        trump = read_suit(call.removesuffix(ALONE))
        return TrumpChosen(maker, trump, sitting_out, taken_by=deal.dealer if is_taken else None)

    def is_thrown_in(self, deal: Deal) -> bool:
        return deal.maker is None

    def discard_count(self, deal: Deal, seat: int) -> int:
        return len(deal.hands[seat]) - deal.hand_size

    def discardable(self, deal: Deal, seat: int) -> Hand:
        return tuple(card for card in deal.hands[seat] if card != deal.turned)

    def discard_rule(self, deal: Deal, seat: int) -> str:
        return "You must keep the turned card."

    def settle(
        self, deal: Deal, scores: Sequence[int], bags: Sequence[int]
    ) -> tuple[list[Line], tuple[int, ...]]:
        assert deal.maker is not None
        makers = self.side_of[deal.maker]
        taken = sum(self.side_of[trick.winner] == makers for trick in deal.tricks)
        if taken < 3:
            line = Line(1 - makers, None, "euchred", 2)
        elif taken < 5:
            line = Line(makers, None, "made", 1)
        else:
            line = (
                Line(makers, None, "march_alone", 4) if deal.sitting_out else Line(makers, None, "march", 2)
            )
        return [line], ()

    def counts(self, taken: Sequence[Sequence[Card]], scored: DealScored) -> list[tuple[int, ...]]:
        """Partners share all but their tricks."""
        counts: list[tuple[int, ...]] = []
        for side, tricks in zip(self.side_of, scored.tricks, strict=True):
            ours = {line.reason for line in scored.lines if line.side == side}
            theirs = {line.reason for line in scored.lines if line.side != side}
            made, marched = bool(ours - {"euchred"}), bool(ours & {"march", "march_alone"})
            counts.append((made or "euchred" in theirs, made, marched, "euchred" in ours, tricks))
        return counts


def _partner(seat: int) -> int:
    return (seat + 2) % 4


def _turned_suit(deal: Deal) -> str:
    assert deal.turned
    return SUIT_NAMES[deal.turned[1]]


# fmt: off
_OPTIONS = (
    Option("target", "Winning score", 10, "The first side to reach this score wins.", 1, 100),
    Option("stick_the_dealer", "Stick the dealer", True,
           "The dealer may not pass a second time. If off, a deal in which everyone passes twice scores "
           "nothing, and the next player deals."),
    Option("partner_must_go_alone", "Dealer's partner goes alone", False,
           "The dealer's partner may name the turned suit only alone."),
    deals_option(100),
)
# fmt: on

EUCHRE = Variant(
    name="euchre",
    title="Euchre",
    description="Call trumps, and take three of the five tricks with your partner. Two jacks rank highest.",
    players=(4,),
    usual_players=4,
    options=_OPTIONS,
    rules=EuchreRules,
    how_to_play=(
        "You play with the partner opposite, with five cards each from the nines to the aces. One more card "
        "is turned up. In turn, you pass or order it up: its suit is then trumps, and the dealer takes it "
        "and discards another. If all pass, you may name any other suit, and the dealer usually must.",
        "Whoever names trumps is the maker, whose side must take three tricks. A maker may go alone, as a "
        "loner, and the partner then sits out.",
        WHAT_A_TRICK_IS,
        "The jack of trumps, or right bower, is the highest trump. The other jack of its colour, the left "
        f"bower, is the next, and counts as a trump in every way. {WHAT_TRUMPS_ARE}",
    ),
    scoring=(
        "The makers score 1 for three or four tricks, and 2 for all five, which is a march. A march made "
        "alone scores 4.",
        "With fewer than three they are euchred, and the other side scores 2.",
        "The first to 10 usually wins.",
    ),
    reasons={
        "made": "Made",
        "march": "March",
        "march_alone": "March, alone",
        "euchred": "Euchred the makers",
    },
    explanations={
        "made": "1 to the side that named trumps, for three or four tricks.",
        "march": "2 to the side that named trumps, for all five tricks.",
        "march_alone": "4 for naming trumps and winning all five tricks with no partner.",
        "euchred": "2 for holding the side that named trumps to fewer than three tricks.",
    },
    bot_ratings=BotRatings(easy=1220, strong=1570),
)
