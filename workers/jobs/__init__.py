"""The functions that RQ calls. Each is given what a sweeper claimed and until when, or a fair queue."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass

import redis

from service.app.services import Services
from service.features.webhooks.delivery import Webhooks
from service.json_logging import job
from service.store.connection.failures import log_failure
from service.store.errors import NewerFormat, Unavailable
from service.store.jobs.fair_queues import FairQueue
from service.store.keys import DueKind
from workers import bots
from workers.jobs.hints import suggest
from workers.jobs.replays import do_replay
from workers.jobs.results import beyond_their_share
from workers.jobs.turns import MovingLane, Turns
from workers.runtime.job_kinds import (
    ARCHIVE,
    BULK_RESULTS,
    FAIR_KINDS,
    JOB_KINDS,
    RESULTS,
    STANDINGS,
    WEBHOOKS,
    JobKind,
)
from workers.runtime.queues import Queues

log = logging.getLogger(__name__)

LEAST_EFFORT = 0.02
_HINT = "hint-"
"""In a fair queue, before the id of a game for which one is wanted."""


@dataclass(frozen=True)
class JobContext:
    services: Services
    queues: Queues
    webhooks: Webhooks | None

    @property
    def kinds(self) -> list[JobKind]:
        """The kinds of job that this deployment has."""
        needs = {
            WEBHOOKS: self.webhooks,
            **dict.fromkeys((RESULTS, BULK_RESULTS, ARCHIVE, STANDINGS), self.services.history),
        }
        return [kind for kind in JOB_KINDS if needs.get(kind, True)]


job_context: ContextVar[JobContext] = ContextVar("job_context")
"""Set by each thread that runs jobs, since RQ passes a job only its arguments."""


def take_all_turns(claimed: dict[str, int]) -> None:
    _play(claimed, "turns")


def take_turns(game_id: str, claimed_until: int) -> None:
    _play({game_id: claimed_until}, "turns")


def queue_hints(claimed: dict[str, int]) -> None:
    with _attempt("hints", *next(iter(claimed.items()))) as context:
        games = context.services.store.games.load_many(list(claimed))
        askers = {id_: stored.game.created.creator_id for id_, stored in games.items() if stored}
        _join("awaited", {_HINT + id_: askers.get(id_) or "" for id_ in claimed})


def search(queue: FairQueue) -> None:
    """For a person who is waiting. Effort goes by how many are, so nobody's own backlog weakens a bot."""
    id_, waiting = _next_in(queue)
    context = job_context.get()
    store = context.services.store
    if id_ and id_.startswith(_HINT):
        game_id = id_.removeprefix(_HINT)
        with _attempt("hints", game_id, store.schedule.lease("hints", game_id)):
            context.services.aids.make_hint(game_id, suggest)
    elif id_:
        effort = effort_for(waiting and store.fair_queues.owners(queue))
        _play({id_: store.schedule.lease("games", id_)}, "search", True, effort, waiting > 0)


def play_unattended(queue: MovingLane) -> None:
    game_id, waiting = _next_in(queue)
    if game_id:
        until = job_context.get().services.store.schedule.lease("games", game_id)
        _play({game_id: until}, queue, True, effort_for(waiting), waiting > 0)


def _play(
    claimed: dict[str, int],
    lane: MovingLane,
    its_turn: bool = False,
    effort: float = 1.0,
    crowded: bool = False,
) -> None:
    with _attempt("games", *next(iter(claimed.items()))) as context:
        turns = Turns(context.services, bots.choose, effort, crowded)
        deferred = turns.take_all(claimed, lane, its_turn, lambda id_: _attempt("games", id_, claimed[id_]))
        for queue in {move.queue for move in deferred.values()}:
            _join(queue, {id_: move.owner for id_, move in deferred.items() if move.queue == queue})


def replay(replay_id: str, claimed_until: int) -> None:
    _replay(replay_id, claimed_until, its_turn=False)


def continue_replay(queue: FairQueue) -> None:
    if replay_id := _next_in(queue)[0]:
        _replay(replay_id, 0, its_turn=True)


def _replay(replay_id: str, claimed_until: int, its_turn: bool) -> None:
    with _attempt("replays", replay_id, claimed_until) as context:
        if unfinished := do_replay(context.services, replay_id, its_turn):
            queue, owner = unfinished
            _join(queue, {replay_id: owner})


def _join(queue: FairQueue, owners: dict[str, str]) -> None:
    if owners:
        context = job_context.get()
        context.services.store.fair_queues.join(queue, owners)
        context.queues.offer_slice(FAIR_KINDS[queue])


def _next_in(queue: FairQueue) -> tuple[str | None, int]:
    """Whose turn it is, and how many wait behind. Another worker can begin on those at once."""
    context = job_context.get()
    id_, waiting = context.services.store.fair_queues.take(queue)
    if waiting:
        context.queues.offer_slice(FAIR_KINDS[queue])
    return id_, waiting


def deliver(webhook_id: str, claimed_until: int) -> None:
    with _attempt("webhooks", webhook_id, claimed_until) as context:
        if context.webhooks:
            context.webhooks.deliver(webhook_id)


def record(claimed: dict[str, int]) -> None:
    with _attempt("results", *next(iter(claimed.items()))) as context:
        bulk = beyond_their_share(context.services.store.games.load_many(list(claimed)).values())
        _join("results", bulk)
        if quick := {id_: until for id_, until in claimed.items() if id_ not in bulk}:
            _hand_over("results", quick)


def record_in_turn(queue: FairQueue) -> None:
    if game_id := _next_in(queue)[0]:
        _hand_over("results", {game_id: job_context.get().services.store.schedule.lease("results", game_id)})


def archive(claimed: dict[str, int]) -> None:
    _hand_over("archive", claimed)


def _hand_over(kind: DueKind, claimed: dict[str, int]) -> None:
    with _attempt(kind, *next(iter(claimed.items()))) as context:
        services = context.services
        for game_id in services.recording.hand_over(claimed) if services.recording else ():
            services.store.schedule.back_off(kind, game_id, claimed[game_id])


def rank(challenge_id: str, claimed_until: int) -> None:
    with _attempt("standings", challenge_id, claimed_until) as context:
        context.services.standings.refresh(challenge_id)


def effort_for(backlog: int) -> float:
    """The share of its usual thinking that a strong bot does, so that the whole queue takes about as
    long as four games would."""
    return max(LEAST_EFFORT, min(1.0, 4 / (backlog + 1)))


@contextmanager
def _attempt(kind: DueKind, id_: str, claimed_until: int) -> Iterator[JobContext]:
    """Whatever happens, the entry stays due. One that keeps failing is offered less and less often."""
    context = job_context.get()
    job.set(f"{kind}:{id_}")
    try:
        yield context
    except redis.RedisError as error:  # From the queue, so it is no fault of this entry's.
        log_failure(error)
    except Exception as error:
        if isinstance(error, Unavailable) and not isinstance(error, NewerFormat):
            log.debug("Left %s for later: %s", id_, error)
            return
        log.exception("The job for %s %s failed.", kind.removesuffix("s"), id_)
        with suppress(Unavailable):
            context.services.store.schedule.back_off(kind, id_, claimed_until)
