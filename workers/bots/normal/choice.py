"""What a player notices about one card that it may play, and the maxims by which it judges that card."""

from collections.abc import Callable, Mapping
from math import fsum, prod

from domain.cards import Card
from workers.bots import habits
from workers.bots.card_memory import equal_cards
from workers.bots.nil_safety import decent_cards
from workers.bots.normal.last_tricks import LAST_TRICKS, Worth, work_out
from workers.bots.normal.trick_sense import TrickSense

Maxims = Mapping[str, float]
"""Rules of thumb, each with how strongly it speaks for a card. Below 0, it speaks against."""


def weigh(maxims: Maxims) -> float:
    return fsum(maxims.values())


class Choice:
    def __init__(self, sense: TrickSense, card: Card) -> None:
        knowledge, recall = sense.knowledge, sense.recall
        self.sense, self.card, self.suit = sense, card, recall.suit(card)
        held = recall.mine[self.suit]
        self.trump, self.length, self.out = self.suit == sense.trump, len(held), len(recall.out[self.suit])
        self.above = recall.above(card)
        self.master, self.below = not self.above, self.out - self.above
        self.extra = self.length - self.out / 3
        """How many more of the suit this hand has than the usual other one."""
        self.high, self.low = 0.6**self.above, 0.6**self.below
        """Each is 1 for a card with none beyond it, and falls toward 0."""
        self.tops = [recall.above(each) for each in reversed(held)]
        """How many cards are out above each of the suit, from its best down."""
        self.highest, self.lowest = self.above == self.tops[0], self.above == self.tops[-1]
        self.sequence = self.tops.count(self.above) > 1
        self.cost = sense.promise[self.suit] - sense.tricks_in([each for each in held if each != card])
        """The later tricks that are given up with it."""
        self.ruffed = 1 - prod(1 - sense.ruffs(seat, self.suit) for seat in sense.opponents)
        self.partner_ruffs = sense.ruffs(sense.partner, self.suit)

        self.led = recall.suit((*knowledge.trick, card)[0])
        self.best = card if not sense.best or knowledge.beats(card, sense.best) else sense.best
        self.wins = self.best == card
        stands = prod(1 - sense.can_beat(seat, self.best, self.led) for seat in sense.rivals)
        self.holds = stands * (self.wins or sense.ours)
        """The chance that the trick is then this side's, with no help from the partner."""
        helped = 0.0 if sense.helper is None else sense.can_beat(sense.helper, self.best, self.led)
        self.takes = self.holds + (1 - self.holds) * helped * (0.3 + 0.7 * stands if sense.best else 0.5)
        """The same with its help."""

    def forces(self, seat: int | None) -> float:
        """The chance that a nil at this seat is left winning the trick, so far as this card decides."""
        sense = self.sense
        if seat is not None and seat in sense.recall.after:
            return sense.must_beat(seat, self.best, self.led)
        return float(seat is not None and seat == sense.winner and not self.wins)


def best_card(
    sense: TrickSense, bad_habits: "habits.Habits", worth: Callable[[Choice], float], ending: Worth
) -> Card:
    """The card of most `worth` that lets down no nil and shows no bad habit.

    Between two sides, what the last tricks come to by `ending` is added to its worth.
    """
    knowledge, decent = sense.knowledge, decent_cards(sense.knowledge)
    foolish = {card for shown in habits.chances(bad_habits, knowledge).values() for card in shown}
    cards = [run[0 if sense.best else -1] for run in equal_cards(knowledge, {}) if run[0] in decent]
    cards = [card for card in cards if card not in foolish] or cards
    if len(cards) == 1:
        return cards[0]
    near_end = sense.left <= LAST_TRICKS and knowledge.rules.sides == 2
    ends = work_out(knowledge, sense.recall, cards, ending) if near_end else {}
    return max(cards, key=lambda card: worth(Choice(sense, card)) + ends.get(card, 0))
