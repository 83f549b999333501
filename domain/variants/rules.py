"""All that `decide` and `evolve` may ask of a game's rules. They never ask which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from domain.cards import BIG_JOKER, LITTLE_JOKER, RANKS, STANDARD_PACK, SUIT_NAMES, SUITS, Card, Hand, Hands
from domain.deal import Deal, Trick
from domain.events import DealScored, Line, Options, TrumpChosen
from domain.variants.deal_plan import DealPlan


class Limit(NamedTuple):
    """A rule that leaves a seat only some of its cards to play, and how to tell a player who breaks it."""

    rule: str
    cards: Hand
    why: str


class Rules(ABC):
    """The rules of one table, with its options applied. Shared between games, so never changed.

    As it stands this is a plain game of tricks. A variant says how it deals and scores, and overrides
    whatever else it does differently.
    """

    trump: str | None = None
    """In the rules that `under` gives, which are those that a deal is played by."""
    lowest_wins = False
    size_rule = ""
    """What to tell somebody whose hands are all of another size, if the options could allow that."""
    counted: tuple[str, ...] = ("tricks_taken",)
    """What a result counts for each seat."""
    top_trumps: Hand = ()
    """The cards that rank above the ace of trumps, high to low."""
    dealer_matters = True
    """Whether who dealt has any bearing on the play. If not, a log need not say."""
    pass_count = 0
    unpassable: frozenset[Card] = frozenset()
    penalties: Mapping[Card, int] = MappingProxyType({})

    def __init__(self, options: Options, revision: int, pack: Iterable[Card], side_of: Iterable[int]) -> None:
        self.options = options
        """All of them, with any that the game's first event leaves out."""
        self.revision = revision
        """A corrected rule applies only from the revision that corrected it."""
        self.side_of = tuple(side_of)
        self.players = len(self.side_of)
        self.sides = len(set(self.side_of))
        self.partners = self.sides < self.players
        self.deals = int(options["deals"])
        self.target = int(options.get("target", 0))
        """0 for none."""
        self.pack = tuple(pack)
        if unknown := set(self.pack).difference(STANDARD_PACK, (BIG_JOKER, LITTLE_JOKER)):
            raise ValueError(f"{unknown.pop()!r} in the pack is not a card.")
        self._under: dict[str | None, Rules] = {None: self}
        self._arrange()

    def under(self, trump: str | None) -> "Rules":
        """The same rules, with the cards in the suits and ranks that they have when this suit is trumps."""
        if trump not in self._under:
            assert trump
            rules = copy(self._under[None])
            rules.trump, rules.top_trumps = trump, rules.top_trumps_for(trump)
            rules._arrange()
            self._under[trump] = rules
        return self._under[trump]

    def _arrange(self) -> None:
        self.suit_of = {card: self.suit(card) for card in self.pack}
        self.rank_of = {card: self.rank(card) for card in self.pack}
        self.pack = tuple(sorted(self.pack, key=lambda c: (SUITS.index(self.suit_of[c]), self.rank_of[c])))
        self._place = {card: place for place, card in enumerate(self.pack)}
        self._follow_suit = {
            suit: f"You must follow suit: {name} were led." for suit, name in SUIT_NAMES.items()
        }
        for card, suit in self.suit_of.items():
            if card[1] in SUITS and card[1] != suit:
                for either in (card[1], suit):
                    self._follow_suit[either] += f" {card} counts as one of the {SUIT_NAMES[suit]}."

    @abstractmethod
    def plan(self, deal: int) -> DealPlan:
        """The size, trumps and phases of a deal. Deals are numbered from 1 to `deals`."""

    @cached_property
    def has_bids(self) -> bool:
        return self.plan(1).bidding

    def trump_for(self, deal: int, turned: Card | None) -> str | None:
        return self.suit_of[turned] if turned else self.plan(deal).trump

    def top_trumps_for(self, trump: str) -> Hand:
        return self.top_trumps

    def suit(self, card: Card) -> str:
        """The suit that a card belongs to in this deal. `suit_of` remembers the answers."""
        return self.trump if self.trump and card in self.top_trumps else card[1]

    def rank(self, card: Card) -> int:
        """Within its suit, the higher card wins. `rank_of` remembers the answers."""
        tops = self.top_trumps[::-1]
        return len(RANKS) + tops.index(card) if card in tops else RANKS.index(card[0])

    def sort(self, cards: Iterable[Card]) -> Hand:
        """By suit, then rank, as they count in this game."""
        return tuple(sorted(cards, key=self._place.__getitem__))

    def first_seat(self, hands: Hands, dealer: int) -> int:
        """Who bids and leads first."""
        return (dealer + 1) % self.players

    def first_leader(self, deal: Deal) -> int:
        """Who leads to the first trick. If that seat sits out, the next one does."""
        return self.first_seat(deal.hands, deal.dealer)

    def caller(self, deal: Deal) -> int | None:
        """Who makes the next call. None once the calls are over, or if there are none."""
        return None

    def legal_calls(self, deal: Deal, seat: int) -> tuple[str, ...]:
        return ()

    def call_title(self, call: str) -> str:
        return call.replace("_", " ").capitalize()

    def call_rule(self, deal: Deal, seat: int) -> str:
        """What a seat should know as it calls. It is shown then, and with a refusal. So are the next two."""
        return ""

    def discard_rule(self, deal: Deal, seat: int) -> str:
        return ""

    def pass_rule(self, deal: Deal, seat: int) -> str:
        return ""

    def choose_trump(self, deal: Deal) -> TrumpChosen | None:
        """What the calls came to, once there is no `caller`. None leaves the deal as it is."""
        return None

    def is_thrown_in(self, deal: Deal) -> bool:
        """Whether the deal ends, with no score, where the first card would be led."""
        return False

    def discard_count(self, deal: Deal, seat: int) -> int:
        return 0

    def discardable(self, deal: Deal, seat: int) -> Hand:
        return deal.hands[seat]

    def pass_rounds(self, deal: Deal) -> list[tuple[int, ...]]:
        """In a deal with a `pass_offset`, who passes in each round. A seat passes at most once."""
        return [deal.seats_from(0)]

    def limit(self, hand: Hand, trick: Hand, first_trick: bool, broken: bool) -> Limit | None:
        """What restricts the play of this hand to this trick. None if any card may be played."""
        if not trick:
            return None
        suit_of, led = self.suit_of, self.suit_of[trick[0]]
        following = tuple([card for card in hand if suit_of[card] == led])
        return Limit("must_follow_suit", following, self._follow_suit[led]) if following else None

    def breaks(self, card: Card) -> bool:
        """Whether the deal is `broken` once this card has been played."""
        return False

    def beats(self, card: Card, best: Card, trump: str | None) -> bool:
        """Whether `card` takes a trick that `best` was winning."""
        if self.suit_of[card] == self.suit_of[best]:
            return self.rank_of[card] > self.rank_of[best]
        return self.suit_of[card] == trump

    def winning_play(self, trick: Sequence[Card], trump: str | None) -> int:
        """The place in the trick of the card that is winning it."""
        best = 0
        for place in range(1, len(trick)):
            if self.beats(trick[place], trick[best], trump):
                best = place
        return best

    def tricks_taken(self, tricks: Iterable[Trick]) -> tuple[int, ...]:
        winners = [trick.winner for trick in tricks]
        return tuple(map(winners.count, range(self.players)))

    def penalties_taken(self, tricks: Iterable[Trick]) -> tuple[int, ...]:
        taken = [0] * self.players
        for trick in tricks:
            for card in trick.cards:
                taken[trick.winner] += self.penalties.get(card, 0)
        return tuple(taken)

    def contracts(self, bids: Sequence[int | None]) -> tuple[int, ...]:
        """Each side's bids so far, added up."""
        totals = [0] * self.sides
        for side, bid in zip(self.side_of, bids, strict=True):
            totals[side] += bid or 0
        return tuple(totals)

    def winners(self, scores: Sequence[int], deals_played: int) -> tuple[int, ...]:
        """The winning sides, or none if play goes on."""
        best = min(scores) if self.lowest_wins else max(scores)
        leaders = tuple(side for side, score in enumerate(scores) if score == best)
        return leaders if deals_played >= self.deals or self.decided(scores) else ()

    def blind_seats(self, scores: Sequence[int]) -> tuple[int, ...]:
        """The seats that are offered blind nil at these scores."""
        return ()

    def legal_bids(self, seat: int, hand: Hand, bids: Sequence[int | None]) -> tuple[int, ...]:
        return ()

    def bid_name(self, bid: int) -> str:
        return str(bid)

    def bid_rule(self, hand: Hand) -> str:
        """A sentence that names the rule at work. Asked for only when `legal_bids` leaves some out."""
        return ""

    def opening_bags(self, given: tuple[int, ...] | None) -> tuple[int, ...]:
        """Each side's bags at the start, from those of a set-up. ValueError if the game cannot start so."""
        if given:
            raise ValueError("This game has no bags. Leave them out.")
        return ()

    def decided(self, scores: Sequence[int]) -> bool:
        """Whether these scores end the game before its last deal."""
        return self.target != 0 and max(scores) >= self.target

    def score(
        self, tricks: Sequence[Trick], bids: Sequence[int], blind: Sequence[int], bags: Sequence[int]
    ) -> tuple[list[Line], tuple[int, ...]]:
        """The lines that a finished deal scores, and each side's bags after it."""
        raise NotImplementedError(f"{type(self).__name__} needs a method score, or settle.")

    def settle(
        self, deal: Deal, scores: Sequence[int], bags: Sequence[int]
    ) -> tuple[list[Line], tuple[int, ...]]:
        """As `score`, for rules that need more: the whole deal, or the scores before it."""
        return self.score(deal.tricks, deal.final_bids, deal.blind, bags)

    def totals(self, lines: Sequence[Line], scores: Sequence[int]) -> tuple[int, ...]:
        """These scores, with the lines added."""
        return tuple(
            score + sum(line.points for line in lines if line.side == side)
            for side, score in enumerate(scores)
        )

    def counts(self, taken: Sequence[Sequence[Card]], scored: DealScored) -> list[tuple[int, ...]]:
        """For each seat, what a deal adds to each of `counted`, given the cards in the tricks it won."""
        return [(tricks,) for tricks in scored.tricks]
