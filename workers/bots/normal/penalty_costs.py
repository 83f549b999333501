"""What a card is likely to cost in a game of penalties: in this trick, in the later ones, and in a moon.

The weights were fitted to what the search makes of each card in some 80,000 positions.
"""

from collections.abc import Sequence
from math import exp, fsum, prod, tanh

from domain.cards import Card
from workers.bots.card_memory import equal_cards
from workers.bots.normal.penalty_odds import Holding
from workers.bots.normal.penalty_outlook import Outlook


def cheapest(outlook: Outlook, cards: Sequence[Card]) -> Card:
    """Of equal cards, the highest."""
    runs = equal_cards(outlook.knowledge, {**outlook.rules.penalties, **outlook.rules.bonuses})
    choices = [run[-1] for run in runs if run[-1] in cards] or cards
    if len(choices) == 1:
        return choices[0]
    return min(reversed(choices), key=lambda card: _Trial(outlook, card).cost())


class _Trial:
    """One card played, and the hand that it leaves."""

    def __init__(self, outlook: Outlook, card: Card) -> None:
        self.outlook, self.card, recall = outlook, card, outlook.recall
        self.suit = suit = recall.suit(card)
        self.held, self.out, self.rounds = recall.mine[suit], recall.out[suit], outlook.rounds(suit)
        self.mine = recall.mine | {suit: [each for each in self.held if each != card]}
        self.had, self.kept = outlook.suits[suit], outlook.holding(suit, self.mine[suit])
        self.suits = outlook.suits | {suit: self.kept}
        self.hand = Holding._make(map(fsum, zip(*self.suits.values(), strict=True)))
        self.wins, self.tops = outlook.chances(card)
        self.points, self.clean = outlook.in_the_trick(card)
        self.rest = outlook.total - outlook.taken - outlook.on_table - outlook.points(card)
        self.each_trick = self.rest / len(outlook.knowledge.hand)
        self.below, self.above = recall.below(card), recall.above(card)
        self.height = self.below / len(self.out) if self.out else 1
        self.surplus = max(len(self.held) - self.rounds, 0)
        """The cards of the suit that will be left when the others have none."""
        self.scarce = 0.7 ** len(self.out)

    def cost(self) -> float:
        outlook, bonuses = self.outlook, self.outlook.rules.bonuses
        cost = self._winning() + self._spending() + self._keeping()
        cost += 0 if outlook.knowledge.trick else self._leading()
        takes = 0.7 * self.wins + 0.3 * self.tops
        # A seat that lets a clean trick go must still get the lead back for its moon.
        alive = takes + (1 - takes) * self.clean / 3
        if outlook.may_shoot:
            gain = alive * (0.9 * outlook.total + cost) - 0.62 * outlook.dumps[self.suit]
            cost -= self._own_moon() * (gain + self.hand.undrawn * (2.6 - 0.72 * self.surplus))
        elif outlook.taker == outlook.recall.seat:
            cost += alive * self._own_moon() * outlook.total  # This moon would lose the game.
        elif outlook.taker is not None:
            cost += self._their_moon()
        # Nobody ducks a bonus, and one in hand may be won later.
        prizes = sum(bonuses.get(each, 0) for each in (*outlook.knowledge.trick, self.card))
        return cost + 1.3 * self.tops * prizes - 0.7 * bonuses.get(self.card, 0)

    def _winning(self) -> float:
        """The trick's points, and the lead. The worst fate is to be on lead with no way to lose it."""
        recall, wins = self.outlook.recall, self.wins
        cost = self.points * (wins * (1 + 0.32 * self.kept.exits) + 0.21 * self.tops)
        cost += 0.24 * wins * self.rest * prod(1 - each.exit for each in self.suits.values())
        cost += self.each_trick * (2.2 * wins * (not self.out) - 0.24 * self.tops * (not recall.after))
        # A void is of use only while another seat leads.
        voids = sum(bool(recall.out[suit]) for suit, held in self.mine.items() if not held)
        return cost + voids * (0.39 * self.tops + 0.18 * self.each_trick * wins)

    def _spending(self) -> float:
        """Low cards are precious, and high ones are best spent while the others must follow."""
        outlook, kept, had, length = self.outlook, self.kept, self.had, len(self.held)
        guards = self.held.index(self.card)
        needed = 0.031 * self.rest + kept.forced * (0.61 - 0.28 * guards) - 0.13 * self.hand.catches
        cost = 0.5**self.below * needed
        if not self.below:
            cost += 21 * 0.5**self.above * had.forced + 7.6 * kept.exit * kept.trapped
        cost += 0.22 * (had.exits - kept.exits) * self.surplus
        cost += 0.83 * (had.forced - kept.forced) * (len(outlook.holders[self.suit]) == 1)
        shortage = 0 if outlook.may_shoot else max(self.rounds - length + 1, 0)
        cost -= self.height * (0.68 * shortage + 0.15 * self.hand.masters)
        # A heavy card needs its guards for as long as the others can lead the suit.
        followed = min(1, self.rounds / length)
        cost += followed * (1.8 * kept.heavy * 0.5**length - 0.31 * (guards == length - 1))
        return cost + 0.026 * length * outlook.heavy_out[self.suit]

    def _keeping(self) -> float:
        """The tricks that the rest of the hand must win, above all in suits with no low card."""
        hand, size = self.hand, len(self.outlook.knowledge.hand)
        cost = self.rest * (hand.trapped * (0.12 + 0.095 * exp(-hand.exits)) - 0.047 * self.kept.trapped)
        stranded = fsum(each.trapped * len(self.mine[suit]) for suit, each in self.suits.items()) / size
        cost += stranded * self.rounds * (0.34 + 3.7 * self.scarce)
        return cost + 0.41 * self.each_trick * hand.forced_points + 0.34 * hand.catches + 0.1 * hand.heavy

    def _leading(self) -> float:
        """It smokes out the heavy cards, and gives up the lead in a suit while it still can."""
        outlook, kept = self.outlook, self.kept
        cost = self.height * (1.3 + 0.34 * kept.penalty_losers) - 0.22 * outlook.dumps[self.suit]
        cost -= outlook.heavy_out[self.suit] * (0.17 + 0.067 * self.surplus)
        cost -= kept.trapped * (0.34 * self.surplus + 3.2 * self.scarce)
        return cost - 2 * 0.5**self.above * (not self.below)

    def _own_moon(self) -> float:
        """The chance that the cards that are kept take all the rest of the penalties."""
        outlook, hand, trick = self.outlook, self.hand, self.outlook.knowledge.trick
        gone = 1 - self.rest / outlook.total
        evidence = 2.1 * exp(-hand.exits) + 0.023 * hand.heavy * hand.light - 0.91 * hand.penalty_losers
        evidence -= hand.plain_losers * (0.54 - 0.043 * hand.light - 0.21 * self.scarce)
        # Penalties that cannot be drawn will be thrown on other seats' tricks.
        undrawn = hand.undrawn * (0.81 - 0.21 * self.rounds + 0.46 * outlook.points(self.card))
        evidence += gone * (1 - undrawn)
        # Losers are best given up while the tricks are clean.
        follows = bool(trick) and outlook.recall.suit(trick[0]) == self.suit
        losing = hand.exits / len(outlook.knowledge.hand)
        return _chance(evidence + follows * (1 - self.height) - 2.1 * self.clean * losing)

    def _their_moon(self) -> float:
        """The cost of the chance that the lone taker gets by this trick, and then by the rest."""
        outlook, takes = self.outlook, self.outlook.taker_wins(self.card)
        evidence = 9.6 * outlook.taken / outlook.total + 0.3 * outlook.points(self.card) - 7.2
        evidence -= 3 * self.hand.stoppers + 0.47 * self.hand.forced + 0.4 * 0.5**self.hand.light
        # With only two to stop it, a moon is never far off.
        risk = 0.62 * outlook.total * _chance(evidence) + 3 * (outlook.rules.players == 3)
        # The card that is kept to stop it will take points.
        stopper = 2.6 * self.hand.stoppers * outlook.taken / outlook.total
        return (takes + (1 - takes) * self.clean) * risk + stopper


def _chance(evidence: float) -> float:
    return (1 + tanh(evidence / 2)) / 2
