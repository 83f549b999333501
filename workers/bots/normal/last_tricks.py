"""Working out the last few tricks, in a handful of the ways in which the unseen cards may lie."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from math import inf

from domain.cards import Card, Hand, Hands
from domain.visibility import Knowledge
from workers.bots.card_memory import CardMemory

LAST_TRICKS = 3
_LAYOUTS = 12

_Seats = tuple[int, ...]
_Trick = tuple[str, Card, int]
"""The suit that was led, the best card so far, and its seat."""
Worth = Callable[[_Seats], float]
"""What the deal is worth to this side, given the seat that takes each of the tricks that are left."""


def work_out(knowledge: Knowledge, recall: CardMemory, cards: list[Card], worth: Worth) -> dict[Card, float]:
    """The mean worth of each of these cards, if all hands were then open and the other sides joined forces.

    The only rule of play that it knows is to follow suit.
    """
    played, seats, trick = knowledge.trick, knowledge.trick_seats, None
    if played:
        place = knowledge.winning_play(played)
        trick = recall.suit(played[0]), played[place], seats[place]
    layouts, means, worth = Counter(_layouts(knowledge, recall)), dict.fromkeys(cards, 0.0), cache(worth)
    for layout, count in layouts.items():
        search = _OpenPlay(knowledge, layout, worth)
        for card in cards:
            result = search.play(card, seats[len(played) :], trick, (), -inf, inf)
            means[card] += result * count / layouts.total()
    return means


def _layouts(knowledge: Knowledge, recall: CardMemory) -> Iterator[Hands]:
    """Every seat's hand, keeping to the voids and the turned card. The same knowledge gives the same ones."""
    rng, seats, players = random.Random(0), knowledge.trick_seats, knowledge.rules.players
    holders = {
        card: [seat for seat in seats if seat != knowledge.seat and suit not in recall.voids[seat]]
        + [players]
        for suit, cards in recall.out.items()
        for card in cards
    }
    if knowledge.turned in holders and knowledge.turned_seat is not None:
        holders[knowledge.turned] = [knowledge.turned_seat]
    # The last pile is the cards that nobody holds.
    sizes = [0] * (players + 1)
    for place, seat in enumerate(seats):
        sizes[seat] = (len(knowledge.hand) - (place < len(knowledge.trick))) * (seat != knowledge.seat)
    sizes[players] = len(holders) - sum(sizes)
    hardest_first = sorted(holders, key=lambda card: len(holders[card]))
    for _ in range(_LAYOUTS):
        piles: list[Hand] = [knowledge.hand * (seat == knowledge.seat) for seat in range(players + 1)]
        for card in hardest_first:
            if not (places := [s for s in holders[card] for _ in range(sizes[s] - len(piles[s]))]):
                break
            piles[rng.choice(places)] += (card,)
        else:
            yield tuple(piles[:players])


class _OpenPlay:
    """A minimax search of one layout, with alpha-beta pruning."""

    def __init__(self, knowledge: Knowledge, layout: Hands, worth: Worth) -> None:
        rules, seats = knowledge.rules, knowledge.trick_seats
        self.suit_of, self.beats, self.trump = rules.suit_of, rules.beats, knowledge.trump
        self.hands, self.worth = [list(hand) for hand in layout], worth
        self.order = {seat: seats[place:] + seats[:place] for place, seat in enumerate(seats)}
        self.ours = [side == rules.side_of[knowledge.seat] for side in rules.side_of]

    def play(
        self, card: Card, to_play: _Seats, trick: _Trick | None, won: _Seats, low: float, high: float
    ) -> float:
        """The worth of this card from the first of the seats that are still `to_play` to the trick."""
        seat, to_play = to_play[0], to_play[1:]
        led, best, winner = trick or (self.suit_of[card], card, seat)
        if trick and self.beats(card, best, self.trump):
            best, winner = card, seat
        trick, hand = (led, best, winner), self.hands[seat]
        hand.remove(card)
        if not to_play:
            to_play, trick, won = self.order[winner], None, (*won, winner)
        if not trick and len(hand) == 1:
            result = self.worth((*won, self._last_winner(to_play)))
        else:
            ours, held = self.ours[to_play[0]], self.hands[to_play[0]]
            for reply in [each for each in held if trick and self.suit_of[each] == led] or held[:]:
                result = self.play(reply, to_play, trick, won, low, high)
                if ours and result > low:
                    low = result
                elif not ours and result < high:
                    high = result
                if low >= high:
                    break
            result = low if ours else high
        hand.append(card)
        return result

    def _last_winner(self, seats: _Seats) -> int:
        winner = seats[0]
        for seat in seats[1:]:
            if self.beats(self.hands[seat][0], self.hands[winner][0], self.trump):
                winner = seat
        return winner
