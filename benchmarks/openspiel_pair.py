"""One game played move for move in this engine and in OpenSpiel."""

from collections import Counter

import pyspiel

from domain.cards import Card, Hands
from domain.commands import MakeMove
from domain.creation import Plan, Setup, default_seats, first_event
from domain.decide import decide, open_game
from domain.events import Options
from domain.moves import Legal, Move
from domain.state import Game
from domain.turns import legal


class Disagreement(AssertionError):
    pass


class Pair:
    """One game here, and its present deal in OpenSpiel."""

    def __init__(
        self, variant: str, options: Options, setup: Setup, tally: Counter[str], players: int = 4
    ) -> None:
        plan = Plan(variant, "p", default_seats("p", players), options, setup=setup)
        self.ours: Game = open_game(first_event(plan, None))[0]
        self.tally = tally

    def deal(self, theirs: pyspiel.State, cards: tuple[Card, ...]) -> Hands:
        assert self.ours.deal is not None
        self.theirs = theirs
        for one_each in zip(*self.ours.deal.hands, strict=True):
            for card in one_each:
                theirs.apply_action(cards.index(card))
        self.tally["deals"] += 1
        return self.ours.deal.hands

    def choice(self) -> Legal:
        """Our choice for the seat that OpenSpiel has to move."""
        seat = self.theirs.current_player()
        choice = legal(self.ours, seat)
        if choice is None:
            raise Disagreement(f"Seat {seat} is to move there, {self.ours.to_move} here.\n{self.theirs}")
        return choice

    def move(self, move: Move, *actions: int) -> None:
        self.ours = decide(self.ours, MakeMove(self.theirs.current_player(), move))[0]
        for action in actions:
            self.theirs.apply_action(action)

    def agree(self, what: str, ours: object, theirs: object) -> None:
        if ours != theirs:
            raise Disagreement(f"The {what} differ: {ours} here, {theirs} there.\n{self.theirs}")
        self.tally[what] += 1
