"""When a wait in a game is really over. Time in which no web process was serving counts against no player."""

from dataclasses import replace

from domain.events import MAX_IDLE_SECONDS
from domain.timing.downtime import GRACE_MS, began
from domain.timing.schedule import Due
from domain.variants import BUILT_IN
from service.app.play.drafts import Draft
from service.store.jobs.uptime import BEAT_MS, SILENT_MS
from service.store.store import Store

_LATE_BEAT_MS = 250


def time_for(store: Store, draft: Draft, due: Due) -> int:
    """When to do what is due, or else to ask again."""
    now, since = draft.now, began(draft.game, due)
    if due.what == "bot":
        return now if since > now else due.at  # The clock has been set back since the last move.
    if draft.game.created.variant not in BUILT_IN and now >= due.at:
        lost = max(store.uptime.paused_at(draft.stored.id) - since, 0)
        since, due = since + lost, replace(due, at=due.at + lost)
    if since <= now < due.at or due.at - since >= MAX_IDLE_SECONDS * 1000:
        return due.at
    downtime = store.uptime.read(draft.stored.id)
    at, served_at = downtime.postponed(since, due.at, now), downtime.served_at
    if at > now or served_at is None or served_at >= at - BEAT_MS:
        return at
    if now - served_at <= SILENT_MS:
        return now + _LATE_BEAT_MS
    # Even if a web process came back at once, the player would have this long.
    return now + at - max(served_at, min(since, at)) + GRACE_MS
