"""Games to test with, played in memory."""

from domain.commands import MakeMove
from domain.creation import Plan, Setup, first_event
from domain.decide import decide, open_game
from domain.events import Occupant, Recorded
from domain.moves import Bid, Blind, Call, Discard, Pass, Play
from domain.refusals import Invalid
from domain.turns import legal
from domain.variants import VARIANTS

START = 1_769_850_300_000


class Table:
    """A game and its log. Seat `n` holds the player `pn`."""

    def __init__(self, variant="spades", players=None, options=None, seed="seed", setup=None, **plan):
        players = players or VARIANTS[variant].usual_players
        plan.setdefault("seats", tuple(Occupant("human", f"p{seat}") for seat in range(players)))
        plan = Plan(variant, "p0", options=options or {}, setup=setup or Setup(), **plan)
        self.now = START
        self.log = []
        self._record(*open_game(first_event(plan, seed, "invite"), self.now))

    def _record(self, game, events):
        self.game = game
        self.log += [Recorded(seq, self.now, event) for seq, event in enumerate(events, len(self.log) + 1)]
        return events

    def do(self, command):
        self.now += 1000
        return self._record(*decide(self.game, command, self.now))

    def move(self, seat, move, **details):
        return self.do(MakeMove(seat, move, **details))

    def move_at_random(self, rng):
        seat = rng.choice(self.game.to_move)
        return self.move(seat, random_move(legal(self.game, seat), rng))

    def play_out(self, rng):
        while not self.game.ended:
            self.move_at_random(rng)
        return self


def random_move(choice, rng):
    match choice.type:
        case "bid":
            return Bid(rng.choice(choice.bids[:5]))
        case "blind":
            return Blind(rng.random() < 0.3)
        case "call":
            return Call(choice.calls[0] if rng.random() < 0.6 else rng.choice(choice.calls))
        case "discard":
            return Discard(tuple(rng.sample(choice.cards, choice.count)))
        case "pass":
            return Pass(tuple(rng.sample(choice.cards, choice.count)))
    return Play(rng.choice(choice.cards))


def random_options(variant, players, rng, **fixed):
    """A valid set of options, about half of them off their defaults."""
    while True:
        options = {}
        for option in VARIANTS[variant].options:
            if rng.random() < 0.5:
                continue
            if option.type == "integer":
                options[option.name] = rng.randint(option.minimum, option.maxima.get(players, option.maximum))
            else:
                options[option.name] = rng.choice(option.choices or (not option.default,))
        try:
            return VARIANTS[variant].read_options(options | fixed, players)
        except Invalid:
            continue
