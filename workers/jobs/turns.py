"""Doing what is due in a game: bots' moves, the clock, starting, abandoning and tidying away."""

import logging
import random
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from rq.timeouts import JobTimeoutException

from domain.commands import AbandonIdle, EndGame, MakeMove, StartWithBots
from domain.moves import Move
from domain.refusals import Refusal
from domain.state import Game
from domain.terms import LEVELS, Level
from domain.timing.schedule import Due, awaited, next_due, when_idle
from domain.variants import VARIANTS
from domain.visibility import Knowledge, knowledge
from service.app.play.drafts import Draft
from service.app.play.games import is_soon
from service.app.services import Services
from service.game_failures import GameFailed, guarded, log_discreetly
from service.store.games.snapshots import StoredGame
from service.store.jobs.fair_queues import PARKED_MS
from service.store.jobs.schedule import LEASE_MS
from workers.bots import at_random, plain, seeded
from workers.jobs.deferring import Deferred, deferral
from workers.jobs.installed_levels import InstalledLevel
from workers.jobs.timers import time_for

log = logging.getLogger(__name__)

MovingLane = Literal["turns", "search"]
# One slice. After this many a game waits for another turn, so that a table of bots cannot hog a worker.
MOVES_A_JOB: dict[MovingLane, int] = {"turns": 24, "search": 6}
NOT_INSTALLED_MS = 15_000
"""How often a game that is due is looked at while its package is missing."""
_ROUNDS = 3

Attempt = Callable[[str], AbstractContextManager[object]]
Choose = Callable[[Level, Knowledge, random.Random, float], Move]


@dataclass
class _Visit:
    """What one job finds to do in one game."""

    draft: Draft
    made: list[Due] = field(default_factory=list)
    deferred: Deferred | None = None
    next_at: int = 0
    """When to look again, if nothing was made."""


class Turns:
    """A job may run twice or late, so it reads the game and does what is due now, or nothing."""

    def __init__(
        self,
        services: Services,
        choose: Choose,
        effort: float = 1.0,
        crowded: bool = False,
        installed: InstalledLevel | None = None,
    ) -> None:
        """It is `crowded` if other work is waiting. It moves for no installed level but `installed`."""
        self._services = services
        self._choose, self._installed = choose, installed
        self._effort, self._crowded = effort, crowded
        self._rng = random.Random()  # Never from a game's seed, which a bot's play would then betray.

    def take(self, game_id: str, lane: MovingLane) -> Deferred | None:
        return self.take_all([game_id], lane, its_turn=True).get(game_id)

    def take_all(
        self, game_ids: Iterable[str], lane: MovingLane, its_turn: bool, attempt: Attempt = nullcontext
    ) -> dict[str, Deferred]:
        """Strong bots, and those of a game that no person is playing, move only if it is `its_turn`.

        The work on each game is done within `attempt`.
        """
        games, waiting, left = self._services.store.games, list(game_ids), dict[str, Deferred]()
        for _ in range(_ROUNDS):
            found = games.load_many(waiting)
            visits: dict[str, _Visit] = {}
            over: dict[str, StoredGame | None] = {}
            for game_id in waiting:
                with attempt(game_id):
                    # One that cannot be read is read again, to raise the cause.
                    stored = found[game_id] if game_id in found else games.load(game_id, archived=False)
                    if stored is None or stored.game.ended:
                        over[game_id] = stored
                    elif stored.game.created.variant not in VARIANTS:
                        self._wait_for_package(stored)
                    else:
                        visits[game_id] = self._visit(stored, lane, its_turn)
            # The moves go first, since people are waiting for them.
            written = self._services.games.store_all([visit.draft for visit in visits.values() if visit.made])
            for game_id, visit in visits.items():
                with attempt(game_id):
                    if written.get(game_id, not visit.made):
                        self._conclude(visit)
                        left |= {game_id: visit.deferred} if visit.deferred else {}
            for game_id, stored in over.items():
                with attempt(game_id):
                    if stored:
                        self._services.retention.tidy(stored)
                    else:
                        games.reschedule(game_id, "", None)
            if not (waiting := [game_id for game_id, was_stored in written.items() if not was_stored]):
                break
        return left

    def _visit(self, stored: StoredGame, lane: MovingLane, its_turn: bool) -> _Visit:
        draft = Draft(stored, self._services.store.clock.now())
        visit = _Visit(draft)
        while due := next_due(draft.game):
            if (at := time_for(self._services.store, draft, due)) > draft.now:
                visit.next_at = at
                break
            used_up = len(visit.made) == self._slice(stored.game, lane)
            elsewhere = not self._moves_here(due.level, lane, first=not visit.made)
            if (elsewhere or used_up or not its_turn) and (deferred := deferral(stored.id, draft.game, due)):
                visit.deferred = deferred
                held_ms = LEASE_MS if deferred.awaited else PARKED_MS
                visit.next_at = draft.held_until = draft.now + held_ms
                break
            if used_up:
                break
            try:
                with guarded(stored.id, stored.game.created):
                    self._carry_out(draft, due)
            except GameFailed:
                if visit.made:
                    break
                due = when_idle(draft.game)  # A table that can go no further is as good as idle.
                if time_for(self._services.store, draft, due) > draft.now:
                    raise
                self._carry_out(draft, due)
            visit.made.append(replace(due, at=at))
        return visit

    def _moves_here(self, level: str, lane: MovingLane, first: bool) -> bool:
        """An installed bot may be slow, so it has one move a slice, and no other waits unstored meanwhile."""
        if level in LEVELS:
            return level != "strong" or lane == "search"
        return first and self._installed is not None and self._installed.name == level

    def _wait_for_package(self, stored: StoredGame) -> None:
        store = self._services.store
        _warn_once(f"The game {stored.game.created.variant} is not installed, so its tables wait.")
        store.uptime.pause(stored.id)
        store.games.reschedule(stored.id, stored.commit, store.clock.now() + NOT_INSTALLED_MS)

    def _effort_in(self, game: Game) -> float:
        """With a seed or a rating, the move must not depend on how busy the workers are."""
        return 1.0 if game.created.rated or game.created.bot_seed is not None else self._effort

    def _slice(self, game: Game, lane: MovingLane) -> int:
        """While others wait, a search gives way after one move's worth of thinking."""
        if lane == "search" and self._crowded:
            return min(MOVES_A_JOB[lane], int(1 / self._effort_in(game)))
        return MOVES_A_JOB[lane]

    def _carry_out(self, draft: Draft, due: Due) -> None:
        if due.what == "start":
            draft.decide(StartWithBots())
            return
        if due.what == "abandon":
            draft.decide(EndGame() if _awaits_in_vain(draft) else AbandonIdle())
            return
        if due.what == "bot" and (move := self._installed_move(draft, due)):
            draft.decide(MakeMove(due.seat, move, "bot"))
            return
        level: Level = next((known for known in LEVELS if known == due.level), "normal")
        known, game_id = knowledge(draft.game, due.seat), draft.stored.id
        seed = draft.game.created.bot_seed
        rng, effort = self._rng if seed is None else seeded(seed, known), self._effort_in(draft.game)
        try:
            draft.decide(MakeMove(due.seat, self._choose(level, known, rng, effort), due.what))
            return
        except GameFailed:
            raise
        except Refusal as refusal:
            # Its detail would put a card of a deal in play into the log.
            log.error("A %s bot's move was refused in game %s: %s.", level, game_id, refusal.code)
        except Exception as error:
            if seed is not None and isinstance(error, JobTimeoutException):
                raise
            log_discreetly(f"A {level} bot failed in game {game_id} at version {draft.game.version}.", error)
        draft.decide(MakeMove(due.seat, _stand_in(known, rng), due.what))

    def _installed_move(self, draft: Draft, due: Due) -> Move | None:
        """None for a built-in level, and where `normal` must move for an installed one."""
        store, seated = self._services.store, draft.game.seats[due.seat].level
        if seated and seated != due.level:
            _warn_once(
                f"The bot {seated} is not installed for {draft.game.created.variant}, so normal plays."
            )
            store.metrics.failed(seated, "not_installed")
        if self._installed is None or self._installed.name != due.level:
            return None
        move = self._installed.choose(store, draft.stored, due.seat)
        draft.now = max(draft.now, store.clock.now())  # Or its thinking would cost the next player time.
        return move

    def _conclude(self, visit: _Visit) -> None:
        store, stored = self._services.store, visit.draft.stored
        # A game that waits in a fair queue for a person keeps the lease that it was claimed with.
        if not visit.made and not (visit.deferred and visit.deferred.awaited):
            store.games.reschedule(
                stored.id, stored.commit, visit.next_at, is_soon(visit.next_at, visit.draft.now)
            )
        for due in visit.made:
            if due.what in ("bot", "clock"):
                since = max(due.at, stored.game.updated_at)
                store.metrics.moved(due.what, due.level, max(store.clock.now() - since, 0))


def _stand_in(known: Knowledge, rng: random.Random) -> Move:
    """For a bot that has failed. The plain bot may be that bot, and asks the rules about made-up deals."""
    with suppress(Exception):
        return plain.choose(known)
    return at_random.choose(known, rng)


def _awaits_in_vain(draft: Draft) -> bool:
    """Whether the game's own code fails a player's move. They must not forfeit for not having made it."""
    try:
        with guarded(draft.stored.id, draft.game.created):
            for seat in awaited(draft.game):
                move = at_random.choose(knowledge(draft.game, seat), random.Random(0))
                replace(draft, steps=list(draft.steps)).decide(MakeMove(seat, move))
    except GameFailed:
        return True
    return False


@cache
def _warn_once(message: str) -> None:
    log.warning(message)
