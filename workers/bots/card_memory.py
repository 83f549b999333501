"""What a seat can work out for certain from the cards that it has seen."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping

from domain.cards import SUITS, Card, Hand
from domain.moves import NIL
from domain.variants.spades import SpadesRules
from domain.visibility import Knowledge


def plays(knowledge: Knowledge) -> Iterator[tuple[int, Card, tuple[Card, ...]]]:
    """Each play of the deal so far: the seat, its card, and the cards before it in that trick."""
    tricks = [(trick.seats, trick.cards) for trick in knowledge.tricks]
    for seats, cards in (*tricks, (knowledge.trick_seats, knowledge.trick)):
        for place, card in enumerate(cards):
            yield seats[place], card, cards[:place]


def out_of_play(knowledge: Knowledge) -> tuple[Card, ...]:
    """The seat's own discards, and the turned card if it is in nobody's hand."""
    turned = (knowledge.turned,) if knowledge.turned and knowledge.turned_seat is None else ()
    return turned + knowledge.discarded


def equal_cards(knowledge: Knowledge, points: Mapping[Card, int]) -> list[list[Card]]:
    """The legal cards in runs, low to high, within which it cannot matter which card is chosen."""
    rules = knowledge.rules
    gone = {card for _seat, card, _before in plays(knowledge)} | set(out_of_play(knowledge))
    if knowledge.trick:
        gone.remove(knowledge.trick[knowledge.winning_play(knowledge.trick)])
    runs: dict[tuple[int, str, int], list[Card]] = {}
    dividers = 0
    for card in rules.pack:
        if card in knowledge.legal.cards:
            runs.setdefault((dividers, rules.suit_of[card], points.get(card, 0)), []).append(card)
        elif card not in gone:
            dividers += 1
    return list(runs.values())


def lowest_equals(runs: list[list[Card]], cards: Hand) -> Hand:
    """As many cards from each run, but its lowest."""
    return tuple(card for run in runs for card in run[: len(set(run) & set(cards))])


def picks(suits: Iterable[list[Card]], count: int) -> list[Hand]:
    """Every way to take so many cards from the fronts of these suits."""
    ways: list[Hand] = [()]
    for cards in suits:
        ways = [
            (*way, *cards[:more]) for way in ways for more in range(min(count - len(way), len(cards)) + 1)
        ]
    return [way for way in ways if len(way) == count]


def standing_nils(knowledge: Knowledge) -> list[int]:
    """The seats that have bid nil and taken no trick. In other games a bid of 0 is not nil."""
    if not isinstance(knowledge.rules, SpadesRules):
        return []
    taken = knowledge.rules.tricks_taken(knowledge.tricks)
    return [seat for seat, bid in enumerate(knowledge.bids) if bid == NIL and not taken[seat]]


def tricks_needed(knowledge: Knowledge, rules: SpadesRules) -> list[int]:
    """How many more each side must take for its contract. Below 0 once it has bags."""
    needs, taken = list(rules.contracts(knowledge.bids)), rules.tricks_taken(knowledge.tricks)
    for side, bid, tricks in zip(rules.side_of, knowledge.bids, taken, strict=True):
        needs[side] -= tricks if bid != NIL or rules.stakes.nil_tricks_help else 0
    return needs


class CardMemory:
    """Lists of cards here run from low to high."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.rules = rules = knowledge.rules
        self.seat, self.hand_size, self.trump = knowledge.seat, knowledge.hand_size, knowledge.trump
        self.rank = rules.rank_of.__getitem__
        self.suit = rules.suit_of.__getitem__
        self.voids: list[set[str]] = [set() for _ in range(rules.players)]
        seen = {*knowledge.hand, *out_of_play(knowledge)}
        for seat, card, before in plays(knowledge):
            seen.add(card)
            if before and self.suit(card) != self.suit(before[0]):
                self.voids[seat].add(self.suit(before[0]))
        self.mine = self.by_suit(knowledge.hand)
        self.out = self.by_suit(card for card in rules.pack if card not in seen)
        """The cards in the other hands, and any that were not dealt."""
        self.after = knowledge.trick_seats[len(knowledge.trick) + 1 :]
        """The seats that play after this one in the present trick."""

    def by_suit(self, cards: Iterable[Card]) -> dict[str, list[Card]]:
        suits: dict[str, list[Card]] = {suit: [] for suit in SUITS}
        for card in self.rules.sort(cards):
            suits[self.suit(card)].append(card)
        return suits

    def above(self, card: Card) -> int:
        """How many higher cards of its suit the others hold."""
        out = self.out[self.suit(card)]
        return len(out) - bisect(out, self.rank(card), key=self.rank)

    def below(self, card: Card) -> int:
        return len(self.out[self.suit(card)]) - self.above(card)

    def top_trumps(self) -> int:
        """How many of this seat's trumps nothing can beat."""
        return sum(not self.above(card) for card in self.mine.get(self.trump or "", ()))
