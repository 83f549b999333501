"""The handlers of jobs. Each is given what a sweeper claimed and until when, or a fair queue."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import redis

from service.feature import Job
from service.game_failures import GameFailed
from service.json_logging import job
from service.store.connection.failures import log_failure
from service.store.errors import NewerFormat, Unavailable
from service.store.jobs.fair_queues import FairQueue
from service.store.jobs.schedule import LEASE_MS
from workers import bots
from workers.jobs.hints import suggest
from workers.jobs.installed_levels import MOVE_SECONDS, InstalledLevel
from workers.jobs.replays import do_replay
from workers.jobs.results import beyond_their_share
from workers.jobs.turns import MovingLane, Turns
from workers.runtime.context import JobContext

log = logging.getLogger(__name__)

Claimed = dict[str, int]

LEAST_EFFORT = 0.1
_HINT = "hint-"
"""In a fair queue, before the id of a game for which one is wanted."""


def take_all_turns(context: JobContext, claimed: Claimed) -> None:
    _play(context, claimed, "turns")


def queue_hints(context: JobContext, claimed: Claimed) -> None:
    with _attempt(context, "hints", claimed):
        games = context.services.store.games.load_many(list(claimed))
        askers = {id_: stored.game.created.creator_id for id_, stored in games.items() if stored}
        _join(context, "awaited", {_HINT + id_: askers.get(id_) or "" for id_ in claimed})


def search(context: JobContext, queue: FairQueue) -> None:
    """For a person who is waiting. Effort goes by how many are, so nobody's own backlog weakens a bot."""
    id_, waiting = _next_in(context, queue)
    if id_ and id_.startswith(_HINT):
        game_id = id_.removeprefix(_HINT)
        with _attempt(context, "hints", _lease(context, "hints", game_id)):
            context.services.aids.make_hint(game_id, suggest)
    elif id_:
        effort = effort_for(waiting and context.services.store.fair_queues.owners(queue))
        _play(context, _lease(context, "games", id_), "search", True, effort, waiting > 0)


def play_unattended(context: JobContext, queue: MovingLane) -> None:
    game_id, waiting = _next_in(context, queue)
    if game_id:
        _play(context, _lease(context, "games", game_id), queue, True, effort_for(waiting), waiting > 0)


def play_installed(level: InstalledLevel, context: JobContext, queue: FairQueue) -> None:
    if game_id := _next_in(context, queue)[0]:
        # It may think for a whole lease, and another worker would then ask for the same move.
        store = context.services.store
        until = store.clock.now() + int(1000 * MOVE_SECONDS) + LEASE_MS
        store.schedule.put_off("games", game_id, until)
        _play(context, {game_id: until}, "turns", True, installed=level)


def _play(
    context: JobContext,
    claimed: Claimed,
    lane: MovingLane,
    its_turn: bool = False,
    effort: float = 1.0,
    crowded: bool = False,
    installed: InstalledLevel | None = None,
) -> None:
    with _attempt(context, "games", claimed):
        deferred = Turns(context.services, bots.choose, effort, crowded, installed).take_all(
            claimed, lane, its_turn, lambda id_: _attempt(context, "games", {id_: claimed[id_]})
        )
        for queue in {move.queue for move in deferred.values()}:
            _join(context, queue, {id_: move.owner for id_, move in deferred.items() if move.queue == queue})


def replay(context: JobContext, claimed: Claimed, its_turn: bool = False) -> None:
    with _attempt(context, "replays", claimed) as replay_id:
        if unfinished := do_replay(context.services, replay_id, its_turn):
            queue, owner = unfinished
            _join(context, queue, {replay_id: owner})


def continue_replay(context: JobContext, queue: FairQueue) -> None:
    if replay_id := _next_in(context, queue)[0]:
        replay(context, {replay_id: 0}, its_turn=True)


def record(context: JobContext, claimed: Claimed) -> None:
    with _attempt(context, "results", claimed):
        bulk = beyond_their_share(context.services.store.games.load_many(list(claimed)).values())
        _join(context, "results", bulk)
        if quick := {id_: until for id_, until in claimed.items() if id_ not in bulk}:
            hand_over(context, quick, "results")


def record_in_turn(context: JobContext, queue: FairQueue) -> None:
    if game_id := _next_in(context, queue)[0]:
        hand_over(context, _lease(context, "results", game_id), "results")


def hand_over(context: JobContext, claimed: Claimed, kind: str = "archive") -> None:
    with _attempt(context, kind, claimed):
        for game_id in context.services.recording.hand_over(claimed):
            context.services.store.schedule.back_off(kind, game_id, claimed[game_id])


def for_a_feature(declared: Job, context: JobContext, claimed: Claimed) -> None:
    with _attempt(context, declared.name, claimed) as id_:
        declared.run(context.services, id_)


def effort_for(backlog: int) -> float:
    """The share of its usual thinking that a strong bot does, so that the whole queue takes about as
    long as four games would."""
    return max(LEAST_EFFORT, min(1.0, 4 / (backlog + 1)))


def _join(context: JobContext, queue: FairQueue, owners: dict[str, str]) -> None:
    if owners:
        context.services.store.fair_queues.join(queue, owners)
        context.queues.offer_slice(queue)


def _next_in(context: JobContext, queue: FairQueue) -> tuple[str | None, int]:
    """Whose turn it is, and how many wait behind. Another worker can begin on those at once."""
    id_, waiting = context.services.store.fair_queues.take(queue)
    if waiting:
        context.queues.offer_slice(queue)
    return id_, waiting


def _lease(context: JobContext, kind: str, id_: str) -> Claimed:
    return {id_: context.services.store.schedule.lease(kind, id_)}


@contextmanager
def _attempt(context: JobContext, kind: str, claimed: Claimed) -> Iterator[str]:
    """Gives the first id. Whatever happens, it stays due. If it keeps failing, it is offered less often."""
    id_, claimed_until = next(iter(claimed.items()))
    job.set(f"{kind}:{id_}")
    try:
        yield id_
    except redis.RedisError as error:  # From the queue, so it is no fault of this entry's.
        log_failure(error)
    except Exception as error:
        if isinstance(error, Unavailable) and not isinstance(error, NewerFormat):
            log.debug("Left %s for later: %s", id_, error)
            return
        if not isinstance(error, GameFailed):
            log.exception("The job for %s %s failed.", kind.removesuffix("s"), id_)
        with suppress(Unavailable):
            context.services.store.schedule.back_off(kind, id_, claimed_until)
