"""Play the arena's deals and games, through the real rules."""

import multiprocessing
import random
import signal
import time
from collections import Counter
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import fmean

from domain.commands import MakeMove
from domain.competition.results import counts_of
from domain.creation import Plan, Setup, first_event
from domain.decide import decide, open_game
from domain.events import DealStarted, Event, Occupant, Recorded
from domain.evolve import fold
from domain.logs.moves import in_words
from domain.parsing import one_of
from domain.refusals import Refusal
from domain.state import Game
from domain.terms import LEVELS
from domain.variants import VARIANTS, rules_for
from domain.variants.hearts_family import HeartsRules
from domain.variants.rules import Rules
from domain.variants.spades import SpadesRules
from domain.visibility import knowledge
from workers import bots
from workers.arena.habit_counts import count_habits
from workers.arena.outside import PREFIX, OutsideBot
from workers.arena.saving import saved_line


@dataclass(frozen=True)
class Contest:
    """One side of `levels[0]` against `levels[1]` everywhere else. Each is a level, or `exec:COMMAND`."""

    variant: str
    levels: tuple[str, str]
    players: int
    options: Mapping[str, object] = field(default_factory=dict)
    seed: str = "1"
    whole_games: bool = False
    effort: float = 1.0
    saved: bool = False
    """Whether each round brings its games' `lines`."""

    @property
    def rules(self) -> Rules:
        """Raises `Invalid` for options that the variant does not have."""
        options = VARIANTS[self.variant].read_options(self.options, self.players)
        return rules_for(self.variant, self.players, options)

    def opening(self, number: int) -> list[Recorded]:
        """A round's first events."""
        seats = tuple(Occupant("human", f"seat-{seat}") for seat in range(self.players))
        rules, options = self.rules, self.options
        if isinstance(rules, HeartsRules) and not self.whole_games:
            # Every round is a first deal, so a rotating pass has to be turned here.
            ways = {self.players // 2: "across", 0: "none", 1: "left", self.players - 1: "right"}
            options = {**options, "pass_direction": ways[rules.plan(number + 1).pass_offset]}
        plan = Plan(self.variant, seats=seats, options=options, setup=Setup(seed=f"{self.seed}:{number}"))
        _, events = open_game(first_event(plan, None))
        if not self.whole_games:
            events = [replace(e, unseen=()) if isinstance(e, DealStarted) else e for e in events]
        return _recorded(events, 0)

    def game(self, number: int) -> Game:
        return fold(self.opening(number))


OutsideBots = Mapping[tuple[int, int], OutsideBot]
"""By their place in the contest's `levels`, and their seat."""


@dataclass
class Round:
    """One shuffle, played once for each side. The tallies are of the first bot and of the second."""

    plays: int = 0
    deals: int = 0
    margin: float = 0.0
    wins: float = 0.0
    tallies: tuple[Counter[str], Counter[str]] = field(default_factory=lambda: (Counter(), Counter()))
    lines: list[bytes] = field(default_factory=list)


def play_rounds(
    contest: Contest, rounds: int, processes: int, prepare: Callable[[], object] | None = None
) -> Generator[Round, None, None]:
    """In order, and the same for any number of processes. With an outside bot, they are played in one.

    Each new process first calls `prepare`.
    """
    if "strong" in contest.levels:
        bots.warm_up()  # Once here, so that the processes find it compiled.
    play = partial(play_round, contest)
    if processes == 1 or any(level.startswith(PREFIX) for level in contest.levels):
        with ExitStack() as stack:
            outside = {
                (bot, seat): stack.enter_context(closing(OutsideBot(level, seat)))
                for bot, level in enumerate(contest.levels)
                if level.startswith(PREFIX)
                for seat in range(contest.players)
            }
            yield from (play(number, outside) for number in range(rounds))
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _begin, (prepare,))
    try:
        batch = 64 * processes
        for start in range(0, rounds, batch):
            yield from pool.map(play, range(start, min(start + batch, rounds)))
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(prepare: Callable[[], object] | None) -> None:
    # Ctrl-C is for the parent alone, which then drops the rounds that have not begun.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if prepare:
        prepare()


def play_round(contest: Contest, number: int, outside: OutsideBots | None = None) -> Round:
    if "strong" in contest.levels:
        bots.warm_up()
    opening, result = contest.opening(number), Round()
    for side in range(fold(opening).rules.sides):
        _play(contest, list(opening), side, number, result, outside or {})
    return result


def _play(
    contest: Contest, log: list[Recorded], side: int, number: int, result: Round, outside: OutsideBots
) -> None:
    game = fold(log)
    rules, game_id = game.rules, f"{number + 1}-{side + 1}"
    rngs = [random.Random(f"bot:{contest.seed}:{number}:{seat}") for seat in range(rules.players)]
    while not game.ended and (contest.whole_games or game.last_deal is None):
        seat = game.to_move[0]
        known, bot = knowledge(game, seat), rules.side_of[seat] != side
        program = outside.get((bot, seat))
        clock = time.perf_counter_ns if program else time.thread_time_ns
        began = clock()
        if program:
            move = program.choose(game_id, game, log)
        else:
            move = bots.choose(one_of(contest.levels[bot], LEVELS), known, rngs[seat], contest.effort)
        if known.legal.type != "play" or len(known.legal.cards) > 1:
            result.tallies[bot].update(decisions=1, nanoseconds=clock() - began)
            count_habits(result.tallies[bot], known, move)
        try:
            game, events = decide(game, MakeMove(seat, move), log[0].at)
        except Refusal as refusal:
            if program:
                program.fail(f"made an illegal move: {in_words(move, game.rules)}. {refusal.detail}")
            raise
        log += _recorded(events, len(log))

    if contest.saved:
        result.lines.append(
            saved_line(game_id, log, [contest.levels[each != side] for each in rules.side_of])
        )
    deals, counts = counts_of(game, [recorded.event for recorded in log])
    result.deals += deals
    for each in range(rules.sides):
        result.tallies[each != side].update(_tally(game, counts, each), deals=deals)
    standing = [-float(score) if rules.lowest_wins else float(score) for score in game.scores]
    if isinstance(rules, SpadesRules) and rules.bag_limit and not contest.whole_games:
        # A lone deal seldom reaches the limit, so each bag is charged its share of the penalty.
        share = rules.stakes.bag_penalty / rules.bag_limit
        standing = [score - share * bags for score, bags in zip(standing, game.bags, strict=True)]
    result.plays += 1
    result.margin += standing.pop(side) - fmean(standing)
    result.wins += 1 / len(game.winners) if side in game.winners else 0


def _recorded(events: list[Event], after: int) -> list[Recorded]:
    now = time.time_ns() // 10**6
    return [Recorded(seq, now, event) for seq, event in enumerate(events, after + 1)]


def _tally(game: Game, counts: list[dict[str, int]], side: int) -> dict[str, int]:
    """What the game counted for a side. Partners share all that the report shows but their nils."""
    seats = [seat for seat, each in zip(counts, game.rules.side_of, strict=True) if each == side]
    nils = {name: sum(seat.get(name, 0) for seat in seats) for name in ("nils_bid", "nils_made")}
    return seats[0] | nils | {"points": game.scores[side]}
