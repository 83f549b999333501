"""What the games of the Hearts family share: passing, penalty cards and the moon."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from domain.cards import RANKS, STANDARD_PACK, SUIT_NAMES, Card, Hand, Hands
from domain.deal import Deal, Trick
from domain.events import DealScored, Line, Options
from domain.parsing import either
from domain.variants.deal_plan import DealPlan
from domain.variants.guarded import GuardedRules
from domain.variants.options import Option, deals_option
from domain.variants.rules import Limit
from domain.variants.variant import USUAL_BOT_RATINGS, WHAT_A_TRICK_IS, BotRatings, Variant

_TWOS_LEFT_OUT: dict[int, Hand] = {3: ("2C",), 4: (), 5: ("2C", "2D"), 6: ("2C", "2D", "2H", "2S")}
_JACK_OF_DIAMONDS = {"JD": -10}
_REASONS = {
    "penalty_cards": "Penalty cards",
    "moon": "Moon",
    "jack_of_diamonds": "Jack of diamonds",
    "exact_target": "Exactly on the ending score",
}
_EXPLANATIONS = {
    "moon": "One player took every penalty card. Their total goes to the others, or off that player's score.",
    "jack_of_diamonds": "10 off for taking it.",
    "exact_target": "A score of exactly {target} is halved.",
}
_MOONS = {
    "off": "earns nothing in this game: the cards count against you as ever",
    "subtract": "takes their total off your score",
    "add": "scores you nothing, and gives their total to each other player",
}


@dataclass(frozen=True, kw_only=True)
class HeartsGame:
    """One game of the family: its fixed rules, then the defaults of its options."""

    name: str
    title: str
    description: str
    penalties: Mapping[Card, int]
    aliases: tuple[str, ...] = ()
    left_out: Mapping[int, Hand] = field(default_factory=_TWOS_LEFT_OUT.copy)
    """For each number of players that it can have, the cards that leave the pack to make the hands even."""
    usual_players: int = 3
    unpassable: tuple[Card, ...] = ()
    lowest_club_leads: bool = False

    pass_direction: str
    moon: str
    must_break: bool = False
    first_trick_points: bool = True
    deals: int | None = None
    """None for twice the number of players."""
    target: int = 0
    bot_ratings: BotRatings = USUAL_BOT_RATINGS

    def variant(self) -> Variant:
        # fmt: off
        options = (
            Option("pass_count", "Cards to pass", 3,
                   "Before play, everyone gives this many cards to another player, face down.", 1, 4),
            Option("pass_direction", "Passing", self.pass_direction,
                   "Who gets the cards that you pass. Across needs an even number of players. Rotate "
                   "goes left, right, across and none in turn, with no across for an odd number.",
                   choices=("left", "right", "none", "rotate", "across"),
                   objection=_nobody_across),
            Option("moon", "Shooting the moon", self.moon,
                   "When one player takes every penalty card. Off scores the cards as usual. Subtract takes "
                   "their total off that player's score, and Add gives it to everyone else. Best adds, but "
                   "subtracts if adding would end the game without that player among the winners.",
                   choices=("off", "subtract", "add", "best")),
            Option("must_break", "Hearts must be broken", self.must_break,
                   "A heart may not be led before one has been played, unless the leader has nothing else."),
            Option("queen_breaks", "The queen breaks hearts", False,
                   "Hearts may be led once Q♠ has been played, as they may once a heart has."),
            Option("first_trick_points", "Points on the first trick", self.first_trick_points,
                   "If off, only a player with nothing else may discard a penalty card on the first trick."),
            Option("jack_of_diamonds", "Jack of diamonds", False, "J♦ scores -10 for whoever takes it."),
            deals_option(self.deals or 2, per_player=self.deals is None),
            Option("target", "Ending score", self.target,
                   "The game ends after the deal in which someone reaches this score. 0 for none.", 0, 2000),
            Option("exact_target", "Exact score is halved", False,
                   "A score that lands exactly on the ending score is halved, rounding down, and so does "
                   "not end the game. It needs an ending score.",
                   objection=_no_target),
        )
        # fmt: on
        rules = partial(HeartsRules, self)
        return Variant(
            self.name,
            self.title,
            self.description,
            tuple(self.left_out),
            self.usual_players,
            options,
            rules,
            self.aliases,
            self._how_to_play(),
            self._scoring(),
            reasons=_REASONS,
            bot_ratings=self.bot_ratings,
            explanations={"penalty_cards": self._card_values(), **_EXPLANATIONS},
        )

    def _card_values(self) -> str:
        """Such as "QS 13, AH 5, other hearts 1 each.": most of a suit at one value is named as the suit."""
        alike = Counter((card[1], points) for card, points in self.penalties.items())
        values = {}
        for card, points in sorted(self.penalties.items(), key=lambda penalty: -penalty[1]):
            count = alike[card[1], points]
            suit = count > len(RANKS) // 2 and "other " * (count < len(RANKS)) + SUIT_NAMES[card[1]]
            values[suit or card] = f"{points} each" if suit else str(points)
        return ", ".join(f"{name} {value}" for name, value in values.items()) + "."

    def _how_to_play(self) -> tuple[str, ...]:
        rotates = self.pass_direction == "rotate"
        way = "a different way each deal" if rotates else f"to the {self.pass_direction}"
        leader = "The lowest club" if self.lowest_club_leads else "The player on the dealer's left"
        play = [f"There are no trumps. {leader} leads first. With none of the suit led, play any card."]
        if not self.first_trick_points:
            play.append("Penalty cards usually may not be thrown on the first trick.")
        if self.must_break:
            play.append("A heart usually may not be led until one has been played.")
        return (
            "Everyone plays alone, and tries not to take the tricks that hold penalty cards. "
            f"Before play, each usually passes three unwanted cards {way}.",
            WHAT_A_TRICK_IS,
            " ".join(play),
        )

    def _scoring(self) -> tuple[str, ...]:
        end = f"when someone reaches {self.target}" if self.target else "once everyone has dealt twice"
        return (
            f"You score the penalty cards in the tricks that you take. {self.description}",
            f"Taking every penalty card is called shooting the moon. It usually {_MOONS[self.moon]}.",
            f"The game usually ends {end}, and the lowest score wins.",
        )


def _nobody_across(options: Options, players: int) -> str | None:
    if options["pass_direction"] == "across" and players % 2:
        return f"Passing across needs an even number of players, not {players}."
    return None


def _no_target(options: Options, _players: int) -> str | None:
    if options["exact_target"] and not options["target"]:
        return "Halving an exact score needs an ending score of 1 or more."
    return None


class HeartsRules(GuardedRules):
    lowest_wins = True
    guarded_suit = "H"
    counted = ("penalty_points", "queens_taken", "moons")

    def __init__(self, game: HeartsGame, players: int, options: Options, revision: int) -> None:
        super().__init__(
            options,
            revision,
            [card for card in STANDARD_PACK if card not in game.left_out[players]],
            range(players),
        )
        self.penalties = {card: points for card, points in game.penalties.items() if card in self.pack}
        self.bonuses = _JACK_OF_DIAMONDS if options["jack_of_diamonds"] else {}
        self.unpassable = frozenset(game.unpassable)
        lowest_club = next(card for card in self.pack if self.suit_of[card] == "C")
        self.opening_card = lowest_club if game.lowest_club_leads else None
        self.dealer_matters = self.opening_card is None
        self.queen_breaks = bool(options["queen_breaks"])
        if self.queen_breaks:
            self.broken_by = "a heart or QS"
        self.exact_target = bool(options["exact_target"])
        self.pass_count = int(options["pass_count"])
        self.first_trick_points = bool(options["first_trick_points"])
        self.moon = str(options["moon"])
        left, right, across = 1, players - 1, players // 2
        rotation = (left, right, 0) if players % 2 else (left, right, across, 0)
        passes = {"left": (left,), "right": (right,), "across": (across,), "none": (0,), "rotate": rotation}
        self._passes = passes[str(options["pass_direction"])]

    def plan(self, deal: int) -> DealPlan:
        passed = self._passes[(deal - 1) % len(self._passes)]
        return DealPlan(hand_size=len(self.pack) // self.players, pass_offset=passed)

    def pass_rule(self, deal: Deal, seat: int) -> str:
        kept = [card for card in deal.hands[seat] if card in self.unpassable]
        return f"In this game, whoever is dealt {either(kept)} must keep it." if kept else ""

    def first_seat(self, hands: Hands, dealer: int) -> int:
        holders = (seat for seat, hand in enumerate(hands) if self.opening_card in hand)
        return next(holders, super().first_seat(hands, dealer))

    def limit(self, hand: Hand, trick: Hand, first_trick: bool, broken: bool) -> Limit | None:
        if first_trick and not trick and self.opening_card:
            why = f"You must lead {self.opening_card} to the first trick."
            return Limit("must_lead_card", (self.opening_card,), why)
        usual = super().limit(hand, trick, first_trick, broken)
        if usual or not (first_trick and trick) or self.first_trick_points:
            return usual
        harmless = tuple(card for card in hand if card not in self.penalties)
        why = "You may not discard a penalty card on the first trick."
        return Limit("no_points_on_first_trick", harmless, why) if harmless else None

    def breaks(self, card: Card) -> bool:
        return super().breaks(card) or (self.queen_breaks and card == "QS")

    def settle(
        self, deal: Deal, scores: Sequence[int], bags: Sequence[int]
    ) -> tuple[list[Line], tuple[int, ...]]:
        return self.lines_for(deal.tricks, scores, deal.number), ()

    def lines_for(self, tricks: Sequence[Trick], scores: Sequence[int], deal: int) -> list[Line]:
        """What these tricks would score in the deal with this number, after these scores."""
        lines = self._lines(tricks, "add" if self.moon == "best" else self.moon)
        taken, total = self.penalties_taken(tricks), sum(self.penalties.values())
        if self.moon == "best" and total in taken:
            winners = self.winners([*map(self.after_exact_target, self.totals(lines, scores))], deal)
            if winners and taken.index(total) not in winners:
                lines = self._lines(tricks, "subtract")
        return lines + [
            Line(seat, seat, "exact_target", change)
            for seat, score in enumerate(self.totals(lines, scores))
            if (change := self.after_exact_target(score) - score)
        ]

    def after_exact_target(self, score: int) -> int:
        return score // 2 if self.exact_target and score == self.target else score

    def _lines(self, tricks: Sequence[Trick], moon: str) -> list[Line]:
        taken, total = self.penalties_taken(tricks), sum(self.penalties.values())
        if moon == "off" or total not in taken:
            lines = [Line(seat, seat, "penalty_cards", points) for seat, points in enumerate(taken)]
        elif moon == "subtract":
            lines = [Line(seat, seat, "moon", -points) for seat, points in enumerate(taken)]
        else:
            lines = [Line(seat, seat, "moon", total - points) for seat, points in enumerate(taken)]
        for trick in tricks:
            for card in self.bonuses.keys() & trick.cards:
                lines.append(Line(trick.winner, trick.winner, "jack_of_diamonds", self.bonuses[card]))
        return lines

    def counts(self, taken: Sequence[Sequence[Card]], scored: DealScored) -> list[tuple[int, ...]]:
        """The points are those of the cards taken, before any moon or jack."""
        points = [sum(self.penalties.get(card, 0) for card in cards) for cards in taken]
        moon = None if self.moon == "off" else sum(points)
        return [(own, "QS" in cards, own == moon) for own, cards in zip(points, taken, strict=True)]
