"""Games that are played in memory, and the random options and moves to play them with."""

from collections.abc import Mapping
from random import Random
from typing import Any

from domain.commands import Command, MakeMove
from domain.creation import Plan, Setup, first_event
from domain.decide import decide, open_game
from domain.events import Event, Occupant, Options, Recorded
from domain.moves import Bid, Blind, Call, Discard, Legal, Move, Pass, Play
from domain.refusals import Invalid
from domain.state import Game
from domain.turns import legal
from domain.variants import VARIANTS

START = 1_769_850_300_000


class Table:
    """A game and its log. Seat `n` holds the player `pn`, unless `plan` has other `seats`."""

    def __init__(
        self,
        variant: str = "spades",
        players: int | None = None,
        options: Mapping[str, object] | None = None,
        seed: str = "seed",
        setup: Setup | None = None,
        **plan: Any,
    ) -> None:
        players = players or VARIANTS[variant].usual_players
        plan.setdefault("seats", tuple(Occupant("human", f"p{seat}") for seat in range(players)))
        asked = Plan(variant, "p0", options=options or {}, setup=setup or Setup(), **plan)
        self.now = START
        self.log: list[Recorded] = []
        self._record(*open_game(first_event(asked, seed, "invite"), self.now))

    def _record(self, game: Game, events: list[Event]) -> list[Event]:
        self.game = game
        self.log += [Recorded(seq, self.now, event) for seq, event in enumerate(events, len(self.log) + 1)]
        return events

    def do(self, command: Command) -> list[Event]:
        self.now += 1000
        return self._record(*decide(self.game, command, self.now))

    def move(self, seat: int, move: Move, **details: Any) -> list[Event]:
        return self.do(MakeMove(seat, move, **details))

    def move_at_random(self, rng: Random) -> list[Event]:
        seat = rng.choice(self.game.to_move)
        choice = legal(self.game, seat)
        assert choice
        return self.move(seat, random_move(choice, rng))

    def play_out(self, rng: Random) -> "Table":
        while not self.game.ended:
            self.move_at_random(rng)
        return self


def random_move(choice: Legal, rng: Random) -> Move:
    """Bids are low and most calls are the first, or few contracts would be made and few rounds finished."""
    match choice.type:
        case "bid":
            return Bid(rng.choice(choice.bids[:5]))
        case "blind":
            return Blind(rng.random() < 0.3)
        case "call":
            return Call(choice.calls[0] if rng.random() < 0.6 else rng.choice(choice.calls))
        case "discard":
            return Discard(tuple(rng.sample(choice.cards, choice.count or 0)))
        case "pass":
            return Pass(tuple(rng.sample(choice.cards, choice.count or 0)))
    return Play(rng.choice(choice.cards))


def random_options(variant: str, players: int, rng: Random, **fixed: object) -> Options:
    """A valid set of options, about half of them off their defaults. Raises `Invalid` if it finds none."""
    tries_left = 1000
    while True:
        options: dict[str, object] = {}
        for option in VARIANTS[variant].options:
            if rng.random() < 0.5:
                continue
            if option.type == "integer":
                most = option.maxima.get(players, option.maximum)
                options[option.name] = rng.randint(option.minimum or 0, most or 0)
            else:
                options[option.name] = rng.choice(option.choices or (not option.default,))
        try:
            return VARIANTS[variant].read_options(options | fixed, players)
        except Invalid:
            if not (tries_left := tries_left - 1):
                raise
