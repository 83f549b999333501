"""What cards, bids, players and sides are called."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from domain.cards import BIG_JOKER, LITTLE_JOKER, SUIT_NAMES, SUIT_SIGNS, Card
from domain.events import TrumpChosen
from domain.state import Game
from domain.variants import VARIANTS
from domain.variants.rules import Rules
from tricklog.transcript.layout import printable

_NAME_LENGTH = 40


def signed(card: Card) -> str:
    """
    >>> signed("TS"), signed("BJ")
    ('10♠', 'BJ')
    """
    return card if card in (BIG_JOKER, LITTLE_JOKER) else card[0].replace("T", "10") + SUIT_SIGNS[card[1]]


def listed(cards: Iterable[Card]) -> str:
    return " ".join(map(signed, cards))


def fanned(hand: Iterable[Card], rules: Rules) -> str:
    """A sorted hand, with a gap between its suits."""
    return "   ".join(listed(suit) for _, suit in groupby(hand, rules.suit_of.get))


def trumps(suit: str | None) -> str:
    return f"{SUIT_NAMES[suit]} are trumps" if suit else "there are no trumps"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _in_a_sentence(title: str) -> str:
    return title[:1].lower() + title[1:]


class Cast:
    """The names at one table, by seat and by side. No two seats share one."""

    def __init__(self, game: Game, names: Mapping[str, str]) -> None:
        self._names, self._rules = names, game.rules
        self._reasons = VARIANTS[game.created.variant].reasons
        given = [self.player(seat.player_id) for seat in game.seats]
        self.seats = [
            (name if given.count(name) == 1 else f"{name} ({number})")
            if name
            else f"{'Bot' if seat.kind == 'bot' else 'Seat'} {number}"
            for number, (seat, name) in enumerate(zip(game.seats, given, strict=True))
        ]
        bots: dict[str, list[str]] = {}
        for name, seat in zip(self.seats, game.seats, strict=True):
            if seat.kind == "bot" and seat.level:
                bots.setdefault(printable(seat.level), []).append(name)
        self.levels = "; ".join(f"{level} ({', '.join(seats)})" for level, seats in bots.items())
        """Each level of bot, with its seats. Empty if there is no bot."""
        self.sides = [
            " & ".join(name for name, its in zip(self.seats, game.rules.side_of, strict=True) if its == side)
            for side in range(game.rules.sides)
        ]

    def player(self, player_id: str | None) -> str:
        """Empty if the log gives no name."""
        return printable(self._names.get(player_id or "", ""))[:_NAME_LENGTH]

    def bid(self, bid: int, blind: bool = False) -> str:
        return "blind " * blind + self._rules.bid_name(bid)

    def call(self, call: str) -> str:
        return _in_a_sentence(self._rules.call_title(call))

    def reason(self, reason: str) -> str:
        return _in_a_sentence(self._reasons.get(reason, reason.replace("_", " ")))

    def turning(self, deal: int, turned: Card | None) -> str:
        """A sentence to follow that of the deal, if it has a turned card or trumps of its own."""
        rules = self._rules
        trump = rules.trump_for(deal, turned)
        if turned is None:
            is_fixed = all(rules.plan(number + 1).trump == trump for number in range(rules.deals))
            return "" if is_fixed else f" {trumps(trump).capitalize()}."
        return f" {signed(turned)} is turned{f': {trumps(trump)}' if trump else ''}."

    def choice(self, chosen: TrumpChosen) -> str:
        maker = "" if chosen.seat is None else f", and {self.seats[chosen.seat]} is the maker"
        taken = "" if chosen.taken_by is None else f" {self.seats[chosen.taken_by]} takes the turned card."
        out = "".join(f" {self.seats[seat]} sits out." for seat in chosen.sitting_out)
        return f"{trumps(chosen.trump).capitalize()}{maker}.{taken}{out}"

    def plays(self, seats: Sequence[int], cards: Sequence[Card]) -> str:
        return ", ".join(
            f"{self.seats[seat]} {signed(card)}" for seat, card in zip(seats, cards, strict=False)
        )

    def standings(self, scores: Sequence[int], bags: Sequence[int]) -> str:
        notes = [f" ({counted(count, 'bag')})" for count in bags] or [""] * len(scores)
        return ", ".join(f"{n} {s}{note}" for n, s, note in zip(self.sides, scores, notes, strict=True))
