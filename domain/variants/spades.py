"""Spades and its house rules. The scoring is in `spades_scoring`."""

from collections.abc import Sequence

from domain.cards import STANDARD_PACK, Card, Hand
from domain.deal import Deal, Trick
from domain.events import DealScored, Line, Options
from domain.moves import NIL
from domain.variants.deal_plan import DealPlan
from domain.variants.guarded import GuardedRules
from domain.variants.options import Needs, Option, deals_option
from domain.variants.spades_scoring import EXPLANATIONS, REASONS, USUAL_STAKES, Stakes, score_side
from domain.variants.variant import WHAT_A_TRICK_IS, WHAT_TRUMPS_ARE, BotRatings, Variant

_EVERY_DEAL = DealPlan(hand_size=13, trump="S", bidding=True)
_WITH_EXCHANGE = DealPlan(hand_size=13, trump="S", bidding=True, pass_offset=2, order=("bidding", "passing"))

# The cards that leave the pack, and the trumps above the ace, high to low.
_JOKERS: dict[str, tuple[Hand, Hand]] = {
    "none": ((), ()),
    "high": (("2C", "2D"), ("BJ", "LJ")),
    "deuces": (("2C", "2H"), ("BJ", "LJ", "2D", "2S")),
}
_BID_RULES = {
    "whiz": "Whiz: you must bid nil or the number of spades that you hold.",
    "mirror": "Mirror: you must bid the number of spades that you hold.",
    "suicide": "Suicide: exactly one of two partners must bid nil.",
}


class SpadesRules(GuardedRules):
    guarded_suit = "S"
    counted = ("contracts_bid", "contracts_made", "nils_bid", "nils_made", "bags")

    def __init__(self, players: int, options: Options, revision: int) -> None:
        left_out, self.top_trumps = _JOKERS[str(options["jokers"])]
        pack = {*STANDARD_PACK, *self.top_trumps} - set(left_out)
        super().__init__(options, revision, pack, (0, 1, 0, 1) if options["partners"] else range(players))
        self.floor = int(options["floor"])
        self.blind_nil = bool(options["blind_nil"])
        self.blind_nil_deficit = int(options["blind_nil_deficit"])
        self.min_team_bid = int(options["min_team_bid"])
        self.bidding = str(options["bidding"])
        self.pass_count = int(options["nil_exchange"])
        self.only_blind_exchange = options["nil_exchange_for"] == "blind"
        self.bag_limit = int(options["bag_limit"])
        self.stakes = Stakes(
            nil_points=int(options["nil_points"]),
            bag_limit=self.bag_limit,
            bag_penalty=int(options["bag_penalty"]),
            nil_tricks_help=bool(options["nil_tricks_help"]),
            ten_for_200=bool(options["ten_for_200"]),
        )

    def plan(self, deal: int) -> DealPlan:
        return _WITH_EXCHANGE if self.pass_count else _EVERY_DEAL

    def pass_rounds(self, deal: Deal) -> list[tuple[int, ...]]:
        """Each nil in the order of the bids passes to its partner, who then passes back."""
        rounds: list[tuple[int, ...]] = []
        for seat in deal.seats_from(deal.dealer + 1):
            exchanges = seat in deal.blind if self.only_blind_exchange else deal.bids[seat] == NIL
            if exchanges and (seat,) not in rounds:
                rounds += [(seat,), ((seat + 2) % 4,)]
        return rounds

    def pass_rule(self, deal: Deal, seat: int) -> str:
        if deal.passed[(seat + 2) % 4]:
            return "Nil exchange: pass back cards that will help your partner to take no trick."
        return "Nil exchange: pass the cards that endanger your nil. Your partner passes as many back."

    def suit(self, card: Card) -> str:
        return "S" if card in self.top_trumps else super().suit(card)

    def opening_bags(self, given: tuple[int, ...] | None) -> tuple[int, ...]:
        if given is None:
            return (0,) * self.sides
        if len(given) != self.sides:
            raise ValueError(f"Expected {self.sides} counts of bags, one for each side.")
        if min(given) < 0 or (self.bag_limit and max(given) >= self.bag_limit):
            highest = f"to {self.bag_limit - 1}" if self.bag_limit else "up"
            raise ValueError(f"Expected counts from 0 {highest}.")
        return given

    def blind_seats(self, scores: Sequence[int]) -> tuple[int, ...]:
        if not self.blind_nil:
            return ()
        behind = [max(scores) - scores[side] for side in self.side_of]
        return tuple(seat for seat, deficit in enumerate(behind) if deficit >= self.blind_nil_deficit)

    def legal_bids(self, seat: int, hand: Hand, bids: Sequence[int | None]) -> tuple[int, ...]:
        if self.bidding in ("whiz", "mirror"):
            spades = sum(self.suit_of[card] == "S" for card in hand)
            return (NIL, spades) if self.bidding == "whiz" and spades else (spades,)
        lowest = NIL
        if self.partners and (partners_bid := bids[(seat + 2) % 4]) is not None:
            if self.bidding == "suicide" and partners_bid != NIL:
                return (NIL,)
            lowest = 1 if self.bidding == "suicide" else max(NIL, self.min_team_bid - partners_bid)
        return tuple(range(lowest, _EVERY_DEAL.hand_size + 1))

    def bid_name(self, bid: int) -> str:
        return "nil" if bid == NIL else str(bid)

    def bid_rule(self, hand: Hand) -> str:
        lowest = f"Lowest contract: your bid and your partner's must add up to {self.min_team_bid} or more."
        return _BID_RULES.get(self.bidding, lowest)

    def score(
        self, tricks: Sequence[Trick], bids: Sequence[int], blind: Sequence[int], bags: Sequence[int]
    ) -> tuple[list[Line], tuple[int, ...]]:
        taken, lines, bags_after = self.tricks_taken(tricks), [], []
        for side in range(self.sides):
            seats = [seat for seat in range(self.players) if self.side_of[seat] == side]
            result = score_side(
                bids=[bids[seat] for seat in seats],
                tricks=[taken[seat] for seat in seats],
                bags=bags[side],
                blind=[player for player, seat in enumerate(seats) if seat in blind],
                stakes=self.stakes,
            )
            whole_side = None if self.partners else seats[0]
            for player, reason, points in result.lines:
                lines.append(Line(side, whole_side if player is None else seats[player], reason, points))
            bags_after.append(result.bags)
        return lines, tuple(bags_after)

    def counts(self, taken: Sequence[Sequence[Card]], scored: DealScored) -> list[tuple[int, ...]]:
        """Partners share their contract and their bags. A nil is its bidder's alone."""
        counts: list[tuple[int, ...]] = []
        for side, bid, tricks in zip(self.side_of, scored.bids, scored.tricks, strict=True):
            points = {line.reason: line.points for line in scored.lines if line.side == side}
            made, missed = "contract_made" in points, "contract_missed" in points
            counts.append(
                (made or missed, made, bid == NIL, bid == NIL and not tricks, points.get("bags", 0))
            )
        return counts

    def decided(self, scores: Sequence[int]) -> bool:
        reached = max(scores) >= self.target or (self.floor != 0 and min(scores) <= self.floor)
        return reached and scores.count(max(scores)) == 1


# fmt: off
_OPTIONS = (
    Option("target", "Winning score", 500,
           "The best side wins once it has this score. If the best are level, play goes on.", 50, 2000),
    deals_option(100),
    Option("floor", "Losing score", 0,
           "A side at or below this score ends the game, unless the best are level. 0 for none.", -2000, 0),
    Option("nil_points", "Nil", USUAL_STAKES.nil_points,
           "A nil is a bid to take no trick. It scores this many points if kept, and costs as many if not.",
           0, 500),
    Option("bag_limit", "Bag limit", USUAL_STAKES.bag_limit,
           "A bag is a trick that a side takes beyond what it bid. Bags add up from deal to deal, and this "
           "many cost the bag penalty. 0 turns the penalty off.", 0, 100),
    Option("bag_penalty", "Bag penalty", USUAL_STAKES.bag_penalty,
           "What a side loses each time its bags, or surplus tricks, reach the bag limit.", 0, 1000),
    Option("nil_tricks_help", "Failed nil helps", USUAL_STAKES.nil_tricks_help,
           "The tricks of a failed nil count toward the partner's bid, instead of all being bags."),
    Option("must_break", "Spades must be broken", True,
           "A spade may not be led before one has been played, unless the leader has nothing else."),
    Option("blind_nil", "Blind nil", False,
           "A player whose side is far enough behind may bid nil (no tricks) before seeing the hand, "
           "for twice the nil points either way.",
           needs=(Needs("bidding", ("free", "whiz")), Needs("min_team_bid", (0,)))),
    Option("blind_nil_deficit", "Blind nil from", 100,
           "How far behind the best other side a side must be to be offered blind nil. "
           "0 offers it always, to a side that is ahead too.", 0, 2000),
    Option("min_team_bid", "Lowest contract", 0,
           "Two partners' bids must add up to at least this, so the second to bid may have to bid more. "
           "0 for no such rule; 4 is known as board.", 0, 13,
           needs=(Needs("bidding", ("free",)), Needs("partners", (True,)))),
    Option("bidding", "Bidding", "free",
           "Free allows any bid. In Whiz you bid nil or the number of spades that you hold, and in Mirror "
           "always that number. In Suicide, exactly one of each pair of partners bids nil.",
           choices=("free", "whiz", "mirror", "suicide"),
           needs=(Needs("partners", (True,), when=("suicide",)),)),
    Option("ten_for_200", "Ten for 200", USUAL_STAKES.ten_for_200,
           "A side that bids 10 or more tricks, and takes them, scores 200 for it."),
    Option("jokers", "Jokers", "none",
           "With High, the big and little jokers replace 2♣ and 2♦, and rank above A♠. With Deuces, they "
           "replace 2♣ and 2♥, and the top trumps are big joker, little joker, 2♦, 2♠, A♠.",
           choices=tuple(_JOKERS)),
    Option("partners", "Partners", True, "Opposite seats play as one side. If off, each plays alone."),
    Option("nil_exchange", "Nil exchange", 0,
           "After the bids, a player who bid nil passes this many cards to the partner, who sees them and "
           "passes as many back. 0 for no exchange.", 0, 4,
           needs=(Needs("partners", (True,)),)),
    Option("nil_exchange_for", "Nil exchange for", "any",
           "Whether any nil gets the exchange, or only a blind one.",
           choices=("any", "blind"),
           needs=(Needs("blind_nil", (True,)),)),
)
# fmt: on

SPADES = Variant(
    name="spades",
    title="Spades",
    description="Bid your tricks, then take them. Spades are trumps; the highest score wins.",
    players=(4,),
    usual_players=4,
    options=_OPTIONS,
    rules=SpadesRules,
    how_to_play=(
        "You usually play with the partner opposite. Each player bids the number of the 13 tricks that they "
        "expect to take, and your two bids together are your contract. A bid of nil promises to take none.",
        WHAT_A_TRICK_IS,
        f"Spades are trumps. {WHAT_TRUMPS_ARE} A spade usually may not be led until one has been played.",
    ),
    scoring=(
        "Take at least your contract to score 10 for each trick bid. Take fewer, and you lose that much.",
        "Each trick beyond the contract is a bag. It scores 1, but every tenth bag usually costs 100.",
        "A nil usually scores 100 if its bidder takes no trick, and costs 100 otherwise.",
        "The first side to 500 usually wins.",
    ),
    # One deal never reaches the usual limit of bags, so each bag costs its share of the usual penalty.
    board_defaults={"bag_limit": 1, "bag_penalty": 10},
    reasons=REASONS,
    explanations=EXPLANATIONS,
    bot_ratings=BotRatings(easy=1180, strong=1710),
)
