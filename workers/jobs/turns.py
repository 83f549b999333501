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
from domain.terms import Level
from domain.timing.schedule import Due, awaited, next_due, when_idle
from domain.variants import VARIANTS
from domain.visibility import Knowledge, knowledge
from service.app.play.drafts import Draft
from service.app.play.games import is_soon
from service.app.services import Services
from service.game_failures import GameFailed, guarded, log_discreetly
from service.store.games.snapshots import StoredGame
from service.store.jobs.fair_queues import PARKED_MS, FairQueue
from service.store.jobs.schedule import LEASE_MS
from workers.bots import at_random, plain, seeded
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


@dataclass(frozen=True)
class Deferred:
    """A bot's move that is due now, and must wait for its turn."""

    queue: FairQueue
    owner: str
    """Whose share it comes out of."""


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
        self, services: Services, choose: Choose, effort: float = 1.0, crowded: bool = False
    ) -> None:
        """It is `crowded` if other work is waiting."""
        self._services = services
        self._choose = choose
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
            elsewhere = due.level == "strong" and lane != "search"
            if (elsewhere or used_up or not its_turn) and (deferred := _deferred(stored.id, draft.game, due)):
                visit.deferred = deferred
                held_ms = LEASE_MS if deferred.queue == "awaited" else PARKED_MS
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

    def _wait_for_package(self, stored: StoredGame) -> None:
        store = self._services.store
        _warn_once(stored.game.created.variant)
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
        known, game_id = knowledge(draft.game, due.seat), draft.stored.id
        seed = draft.game.created.bot_seed
        rng, effort = self._rng if seed is None else seeded(seed, known), self._effort_in(draft.game)
        try:
            draft.decide(MakeMove(due.seat, self._choose(due.level, known, rng, effort), due.what))
            return
        except GameFailed:
            raise
        except Refusal as refusal:
            # Its detail would put a card of a deal in play into the log.
            log.error("A %s bot's move was refused in game %s: %s.", due.level, game_id, refusal.code)
        except Exception as error:
            if seed is not None and isinstance(error, JobTimeoutException):
                raise
            log_discreetly(
                f"A {due.level} bot failed in game {game_id} at version {draft.game.version}.", error
            )
        draft.decide(MakeMove(due.seat, _stand_in(known, rng), due.what))

    def _conclude(self, visit: _Visit) -> None:
        store, stored = self._services.store, visit.draft.stored
        # A game that goes to the `search` lane for a person keeps the lease that it was claimed with.
        if not visit.made and not (visit.deferred and visit.deferred.queue == "awaited"):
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
def _warn_once(variant: str) -> None:
    log.warning("The game %s is not installed, so its tables wait.", variant)


def _deferred(game_id: str, game: Game, due: Due) -> Deferred | None:
    """Where this waits for its turn. None if it need not: it is quick, and a person is waiting."""
    searches, creator_id = due.level == "strong", game.created.creator_id
    if due.what != "bot":
        return None
    if any(seat.kind == "human" and not seat.away for seat in game.seats):
        return Deferred("awaited", creator_id or game_id) if searches else None
    return Deferred("search" if searches else "turns", creator_id or "")
