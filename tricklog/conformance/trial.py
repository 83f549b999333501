"""Play one table at random, and run every check on it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random

from domain import events as ev
from domain.commands import EndGame, MakeMove
from domain.competition.results import result_of
from domain.decide import decide
from domain.evolve import step
from domain.moves import Bid, Call, Legal, Move
from domain.soundness import Unsound, require_sound
from domain.state import Game
from tricklog.conformance import cards, choices, records, scores, secrecy, twins
from tricklog.conformance.failure import Failure
from tricklog.conformance.tables import Table, random_move

MOVES_IN_A_DEAL = 500
"""A deal that needs more is taken never to end."""
_MOVES_IN_A_GAME = 600
"""After so many, the game is stopped at the next deal."""
_LOOKS, _FEW_LOOKS = 12, 3
"""How many positions of each phase of a game get the costly checks."""
_SEEING_ALL = ("calling", "discarding")
"""Their hooks are given every hand, so a leak is likeliest there."""
_FEWEST_TWINS = 5


@dataclass
class Tally:
    """How much has been checked."""

    deals: int = 0
    moves: int = 0
    sought: Counter[str] = field(default_factory=Counter)
    twins: Counter[str] = field(default_factory=Counter)
    """By phase, how many of those `sought` were found and compared."""

    @property
    def unproven(self) -> list[str]:
        """The phases with too few twins for a leak to have been likely to show."""
        return [phase for phase, n in self.sought.items() if self.twins[phase] < max(_FEWEST_TWINS, n / 4)]


class Trial:
    def __init__(self, rng: Random, tally: Tally) -> None:
        self._rng, self._tally = rng, tally
        self._frames: list[twins.Frame] = []
        self._deals: list[int] = []
        """Where in the frames each deal starts."""
        self._at: Game | None = None

    @property
    def place(self) -> str:
        if self._at is None or self._at.deal is None:
            return "at the start"
        return f"after event {self._at.version}, in deal {self._at.deal.number}"

    def run(self, table: Table) -> None:
        """Plays the table to its end. Raises a `Failure`, or whatever the rules raise."""
        turns, rng, seats = self._play(table), self._rng, range(len(table.game.seats))
        self._at = table.game
        result_of(table.game, [recorded.event for recorded in table.log])
        for phase, games in turns.items():
            for game in self._some(games, _LOOKS):
                self._at = game
                for seat in (rng.choice(game.to_move), rng.choice(seats)):
                    choices.check_legal_is_accepted(game, seat, rng)
            for game in self._some(games, _LOOKS if phase in _SEEING_ALL else _FEW_LOOKS):
                self._at = game
                for viewer in (rng.choice(game.to_move), rng.choice((None, *seats))):
                    self._check_secrecy(phase, game, viewer)
            self._at = rng.choice(games)
            records.check_resumed(table.log, self._at)
            choices.check_bot(self._at)
        self._at = table.game
        records.check_stored(table.log, table.game)
        if fault := records.fault_in_export(table.log):
            raise Failure("log", fault)

    def _play(self, table: Table) -> dict[str, list[Game]]:
        """Gives each position in which somebody was to move, by phase."""
        turns, moves, number, in_deal, mood = defaultdict[str, list[Game]](list), 0, 0, 0, 0.0
        self._follow(table)
        while not (game := table.game).ended:
            assert game.deal
            if game.deal.number != number:
                number, in_deal, mood = game.deal.number, 0, self._rng.random()
                if moves > _MOVES_IN_A_GAME:
                    table.do(EndGame(()))
                    break
            if in_deal == MOVES_IN_A_DEAL:
                raise Failure("ending", f"the deal is still {game.deal.phase} after {in_deal} moves.")
            turns[str(game.deal.phase)].append(game)
            seat = self._rng.choice(game.to_move)
            command = MakeMove(seat, self._move(choices.choice_of(game, seat), mood))
            if table.do(command) != decide(game, command, table.now)[1]:
                raise Failure("determinism", "the same move, made twice, led to different events.")
            self._follow(table)
            moves, in_deal = moves + 1, in_deal + 1
        self._tally.moves += moves
        return turns

    def _move(self, choice: Legal, mood: float) -> Move:
        """In some deals all make their first call, or their last, or any bid, which chance seldom gives."""
        if choice.calls and mood < 0.25:
            return Call(choice.calls[0 if mood < 0.15 else -1])
        if choice.bids and mood < 0.25:
            return Bid(self._rng.choice(choice.bids))
        return random_move(choice, self._rng)

    def _follow(self, table: Table) -> None:
        """Checks the new events one at a time."""
        new = table.log[len(self._frames) :]
        try:
            require_sound(table.game, (recorded.event for recorded in new))
        except Unsound as fault:
            self._at = table.game
            raise Failure("soundness", f"a server would stop this table. {fault}") from None
        for recorded in new:
            before, event = self._at, recorded.event
            self._at = game = step(before, recorded)
            if isinstance(event, ev.DealStarted):
                self._deals.append(len(self._frames))
            self._frames.append((recorded, game))
            if game.deal:
                dealt = self._frames[self._deals[-1]][0].event
                assert isinstance(dealt, ev.DealStarted)
                cards.check_cards(game.deal, dealt)
                if dealt.deal > game.rules.deals:
                    raise Failure("ending", f"the game goes on past its {game.rules.deals} deals.")
            if before and isinstance(event, ev.DealScored):
                scores.check_score(before, event)
                scores.check_counts(before, event)
                self._tally.deals += 1
        if self._at != table.game:
            raise Failure("determinism", "the move's events, applied again, give another state.")

    def _check_secrecy(self, phase: str, game: Game, viewer: int | None) -> None:
        assert game.deal
        start = self._deals[game.deal.number - 1]
        frames = self._frames[start : game.version]
        if len(set(twins.hidden_places(frames, viewer).values())) < 2:
            return  # The viewer can tell where every card is.
        self._tally.sought[phase] += 1
        if twin := twins.twin_of(self._frames[start - 1][1], frames, viewer, self._rng):
            secrecy.check_twin(self._frames[0][0], frames, twin, viewer)
            self._tally.twins[phase] += 1

    def _some(self, games: list[Game], count: int) -> list[Game]:
        return self._rng.sample(games, min(count, len(games)))
