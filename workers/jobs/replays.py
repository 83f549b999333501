"""Doing a replay, in slices. If its worker dies, its hold runs out, and another goes on from the last one."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from domain.events import DealStarted, GameAbandoned, GameFinished, Recorded
from domain.evolve import fold
from domain.logs import Log, export_log, log_from
from domain.refusals import Refusal
from service.app.services import Services
from service.game_failures import guarded, log_discreetly
from service.store import keys
from service.store.errors import Unavailable
from service.store.jobs.fair_queues import PARKED_MS, FairQueue
from service.store.replays.progress import Cursor, Part
from service.store.replays.repository import Replay
from service.store.store import Store
from workers.analysis.verdicts import AUDIT_SHARE, analysis_of, decisions_in, judge

MAX_ATTEMPTS = 5
QUICK_AUDIT_EVENTS = 2500
"""About 35 deals. A longer log's audit waits for its turn."""
SHORT_ANALYSIS_DEALS = 2
DECISIONS_A_SLICE = 6
_REPORT_SECONDS = 0.5


class _Cancelled(Exception):
    """The replay was deleted while it was being done."""


class _Failed(Exception):
    """The work itself failed, and the replay says so."""


def do_replay(services: Services, replay_id: str, its_turn: bool) -> tuple[FairQueue, str] | None:
    """Do one slice, or only what is quick unless it is `its_turn`.

    If more is to be done, returns the fair queue that it must join, and its owner.
    """
    store, holder = services.store, keys.new_id()
    if not store.schedule.hold("replays", replay_id, holder):
        return None
    try:
        replay = store.replays.load(replay_id)
        if replay is None or replay.ended:
            store.replays.dismiss(replay_id)
        elif replay.attempts >= MAX_ATTEMPTS:
            store.replays.fail(replay, f"The replay was begun {MAX_ATTEMPTS} times, and never finished.")
        elif queue := _next_slice(services, replay, holder, its_turn):
            store.schedule.hold("replays", replay_id, holder, PARKED_MS)
            return queue, replay.request.owner_id
    except (_Cancelled, _Failed):
        pass
    except Refusal as refusal:  # Its game fails, or is not installed.
        assert replay
        store.replays.fail(replay, refusal.detail)
    finally:
        store.schedule.hold("replays", replay_id, holder, 0)
    return None


def _next_slice(services: Services, replay: Replay, holder: str, its_turn: bool) -> FairQueue | None:
    store = services.store
    if replay.request.analyse and (cursor := store.replays.cursor(replay.id)):
        if not its_turn:
            return _queue_for(cursor)
        if part := store.replays.part(replay.id, cursor.part):
            return _analyse(services, replay, cursor, part, holder)
    if not its_turn and (replay.request.version or 0) > QUICK_AUDIT_EVENTS:
        return "long-replays"
    if (found := _source(store, replay)) is None:
        store.replays.fail(replay, "The game was deleted before it could be replayed.")
        return None
    if not its_turn and len(found[0].events) > QUICK_AUDIT_EVENTS:
        return "long-replays"
    return _audit(store, replay, *found, holder)


def _queue_for(cursor: Cursor) -> FairQueue:
    return "short-replays" if cursor.parts <= SHORT_ANALYSIS_DEALS else "long-replays"


def _source(store: Store, replay: Replay) -> tuple[Log, str | None] | None:
    """The log and, for the whole of a stored game that has ended, its last commit id."""
    request = replay.request
    if request.game_id is None or request.version is None:
        upload = store.replays.upload(replay.id)
        return (log_from(upload), None) if upload else None
    # Through the same door as the route for the log, so a replay shows nothing that it does not.
    entries = store.games.entries(request.game_id, 1, request.version)
    if not entries:
        return None
    ending = entries[-1].commit if isinstance(entries[-1].event, GameFinished | GameAbandoned) else None
    with guarded(request.game_id, fold(entries[:1]).created):
        return Log(request.game_id, {}, export_log(request.game_id, {}, entries)["events"]), ending


def _audit(store: Store, replay: Replay, source: Log, ending: str | None, holder: str) -> FairQueue | None:
    analyse = replay.request.analyse
    with _working(store, replay, holder) as note:
        result, events = judge(source, False, lambda done: note(done * (AUDIT_SHARE if analyse else 1)))
        parts = _deals_of(events) if analyse and result["valid"] else []
    if not parts:
        store.replays.finish(replay, result, events)
        return None
    cursor = Cursor(result, ending, len(parts))
    store.replays.begin_analysis(replay, cursor, parts, events)
    return _queue_for(cursor)


def _deals_of(events: Sequence[Recorded]) -> list[Part]:
    starts = [place for place, recorded in enumerate(events) if isinstance(recorded.event, DealStarted)]
    parts: list[Part] = []
    for start, end in zip(starts, [*starts[1:], len(events)], strict=False):
        before = fold(parts[-1].events, parts[-1].before) if parts else fold(events[:start])
        parts.append(Part(before, events[start:end]))
    return parts


def _analyse(services: Services, replay: Replay, cursor: Cursor, part: Part, holder: str) -> FairQueue | None:
    store = services.store
    with _working(store, replay, holder) as note:
        left = [decision for decision in decisions_in(part.events, part.before) if decision[0] > cursor.seq]
        found = analysis_of(left[:DECISIONS_A_SLICE], lambda _: note(0))
    if len(left) > DECISIONS_A_SLICE:
        cursor = replace(cursor, seq=left[DECISIONS_A_SLICE - 1][0])
    else:
        cursor = replace(cursor, part=cursor.part + 1, seq=part.events[-1].seq)
    done = cursor.part == cursor.parts
    progress = AUDIT_SHARE + (1 - AUDIT_SHARE) * cursor.seq / (cursor.verdict["version"] + 1)
    # The cursor stays in the last part, so a worker that dies just here leaves only the finishing to do.
    kept = replace(cursor, part=min(cursor.part, cursor.parts - 1))
    if not store.replays.advance(replay, kept, found, progress):
        return None
    if not done:
        return _queue_for(cursor)
    if (analysis := store.replays.found(replay.id)) is not None:
        result = cursor.verdict | {"analysis": analysis}
        if replay.request.game_id and cursor.ending:
            services.analyses.keep(replay.request.game_id, cursor.ending, result)
        store.replays.finish(replay, result)
    return None


@contextmanager
def _working(store: Store, replay: Replay, holder: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to tell of progress. The hold is kept, however long one step of the work takes."""
    finished, cancelled, progress = threading.Event(), threading.Event(), replay.progress

    def note(fraction: float) -> None:
        nonlocal progress
        if cancelled.is_set():
            raise _Cancelled
        progress = max(progress, fraction)

    def report() -> None:
        while not finished.wait(_REPORT_SECONDS):
            with suppress(Unavailable):
                store.schedule.hold("replays", replay.id, holder)
                if not store.replays.report(replay, progress):
                    cancelled.set()

    store.replays.start(replay)
    reporter = threading.Thread(target=report, name="progress", daemon=True)
    reporter.start()
    try:
        yield note
    except _Cancelled:
        raise
    except (Exception, SystemExit) as error:
        log_discreetly(f"Replay {replay.id} of {replay.request.game_id or 'a log'} failed.", error)
        store.replays.fail(replay, "The server could not replay this game. Its own log has the cause.")
        raise _Failed from None
    finally:
        finished.set()
        reporter.join()
