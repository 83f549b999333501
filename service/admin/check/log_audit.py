"""Whether a stored log is one that the rules could have written."""

from collections.abc import Sequence

from domain import events as ev
from domain.frozen import replace
from domain.logs import Log, audit
from domain.logs.fairness import shuffle_verified
from domain.variants import require_installed, rules_of
from domain.visibility import full_event, full_events


def fault_in(log: Sequence[ev.Recorded]) -> str | None:
    """What is wrong, by event and rule. It names no card: the game may still be in play."""
    created = log[0].event
    if not isinstance(created, ev.GameCreated):
        return "event 1 is not game_created"
    require_installed(created.variant)
    events = full_events(log)
    verdict = audit(Log(None, {}, events))
    # An audit forgives a log from elsewhere what it leaves out. One of ours must have it all.
    for recorded, right in zip(log[1:], verdict.events[1:], strict=False):
        if recorded.event != right.event:
            return f"event {recorded.seq} ({recorded.event.type}) is not what the rules give"
    if error := verdict.error:
        return f"event {error.seq} ({log[error.seq - 1].event.type}) breaks the rules: {error.code}"
    if len(verdict.events) > len(log):
        return f"event {len(log) + 1} is missing"
    # As if it ended here, since only an ended game's log shows its seed.
    ending = full_event(replace(log[-1], event=ev.GameAbandoned("idle", created.seed)), rules_of(created))
    if False in (verdict.shuffle_verified, shuffle_verified(created, [ending, *events])):
        return "its deals do not follow from its seed"
    return None
