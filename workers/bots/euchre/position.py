"""One decision of Euchre, as the search sees it."""

import random
from functools import cache

import numpy as np

from domain.cards import Card
from domain.moves import Call, Discard, Move, Play
from domain.variants.euchre import ALONE
from domain.visibility import Knowledge
from workers.bots.card_memory import equal_cards, plays
from workers.bots.euchre.kernel import DEAL, DISCARD, UNDEALT, WALK, sample, try_moves
from workers.bots.euchre.levels import normal
from workers.bots.euchre.numbering import moves_so_far, number_of, opening, printed, scores_after
from workers.bots.euchre.rules import make, need
from workers.bots.kernel import layout
from workers.bots.kernel.compiling import load
from workers.bots.kernel.layout import Array
from workers.bots.normal.prospects import chance_of_winning

_SETTLING_STEPS = 100
_UNUSUAL = -3.0
"""The leaning toward any move but `normal`'s."""
_LEADS = (0, 1, 2, 3, 4, -4, -3, -2, -1)
"""So ordered that a lead is its own index."""
_SPREAD, _PACE = 1.8, 0.9
_GAME, _POINT = 35.0, 0.05
"""Together they make a point in an even game count as it does in the other games' search."""


@cache
def load_kernel() -> None:
    """Compile the kernel or read it from the cache, once."""
    deals, numbers, table = np.zeros(2, DEAL), np.zeros(1, np.int64), np.zeros((1, 1), np.int64)
    load(sample, deals, numbers, layout.new(WALK), numbers, 0, table)
    load(try_moves, deals, table, numbers, table)


class EuchrePosition:
    """The `Searchable` of Euchre, for any move but a last card."""

    playouts = 8000

    def __init__(self, knowledge: Knowledge, rng: random.Random, to_win: bool) -> None:
        load_kernel()
        self.knowledge, self._deal, moves = knowledge, opening(knowledge, to_win), moves_so_far(knowledge)
        past = [tuple(vars(self._deal).values())]
        for move in moves:
            make(self._deal, move)
            past.append(tuple(vars(self._deal).values()))
        self._past, self._moves = np.array(past, DEAL), np.array(moves, np.int64)
        self._worth = np.array([self.game_worth(lead) if to_win else lead for lead in _LEADS], float)
        self._deal_hidden_cards(rng)
        self.worlds(1, _SETTLING_STEPS)

    def game_worth(self, lead: int) -> float:
        """Almost wholly the chance of winning the game, so that points beyond the target count for little."""
        scores = scores_after(self.knowledge, self.knowledge.seat % 2, lead)
        return _GAME * chance_of_winning(self.knowledge, scores, _SPREAD, _PACE) + _POINT * lead

    def _deal_hidden_cards(self, rng: random.Random) -> None:
        """At random, since the walk gives no world until it has found one that fits the voids."""
        knowledge = self.knowledge
        shown = [(knowledge.seat, card) for card in knowledge.hand]
        shown += [(DISCARD, card) for card in knowledge.discarded]
        shown += [(seat, card) for seat, card, _before in plays(knowledge)]
        place_of = {card: place for place, card in shown if card != knowledge.turned}
        hands = [[card for card in place_of if place_of[card] == place] for place in range(UNDEALT + 1)]
        hidden = [card for card in knowledge.rules.pack if card not in place_of and card != knowledge.turned]
        rng.shuffle(hidden)
        sizes = [5, 5, 5, 5, 0, 3]
        if self._deal.taken and knowledge.legal.type == "play":
            sizes[knowledge.dealer], sizes[DISCARD] = 4, 1
        self._places = np.array(
            [place for place, size in enumerate(sizes) if len(hands[place]) < size], np.int64
        )
        self._walk = walk = layout.new(WALK)
        walk["movable"], walk["seed"] = printed(hidden), rng.getrandbits(64)
        walk["world"] = [
            printed(hand + [hidden.pop() for _ in range(size - len(hand))])
            for hand, size in zip(hands, sizes, strict=True)
        ]

    def candidates(self) -> dict[Move, float]:
        """No lone hand is tried when a march with the partner would win the game as well."""
        usual = normal(self.knowledge)
        if isinstance(usual, Call):
            calls, is_near = self.knowledge.legal.calls, need(self._deal, self.knowledge.seat) <= 2
            idle = {call + ALONE for call in calls if is_near}
            return {Call(call): _UNUSUAL * (call != usual.call) for call in calls if call not in idle}
        if isinstance(usual, Discard):
            return {Discard((run[0],)): _UNUSUAL * (usual.cards[0] not in run) for run in self._thrifty()}
        assert isinstance(usual, Play)
        return {Play(run[-1]): _UNUSUAL * (usual.card not in run) for run in self._thrifty()}

    def _thrifty(self) -> list[list[Card]]:
        """The runs of equal cards, less those that would throw a card away and keep a lower of its suit."""
        known, trick, runs = self.knowledge, self.knowledge.trick, self.equivalents()
        lowest = {known.rules.suit_of[run[0]]: run for run in reversed(runs)}.values()
        if known.legal.type == "discard":
            return [run for run in runs if run in lowest]
        return [run for run in runs if run in lowest or known.winning_play((*trick, run[0])) == len(trick)]

    def equivalents(self) -> list[list[Card]]:
        return equal_cards(self.knowledge, {})

    def worlds(self, count: int, steps: int) -> Array:
        worlds = np.zeros((count, UNDEALT + 1), np.int64)
        sample(self._past, self._moves, self._walk, self._places, steps, worlds)
        return worlds

    def results(self, worlds: Array, moves: list[Move]) -> Array:
        leads = np.zeros((len(worlds), len(moves)), np.int64)
        numbers = np.array([number_of(move, self._deal.trump) for move in moves], np.int64)
        try_moves(self._past[[-1, -1]], worlds, numbers, leads)
        return self._worth[leads]
