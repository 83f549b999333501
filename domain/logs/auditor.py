"""Go through a log, event by event, as far as it is right."""

from collections.abc import Callable, Sequence

from domain import events as ev
from domain.logs.document import Log
from domain.logs.fairness import shuffle_verified
from domain.logs.fields import invalid, moment, optional, type_of
from domain.logs.first_dealer import first_dealer
from domain.logs.opening import read_created
from domain.logs.reconstruction import Reconstruction
from domain.logs.verdict import BadEvent, Verdict, WrongEvent
from domain.parsing import quoted, whole_number
from domain.variants import rules_of

_EVENTS_PER_REPORT = 250
_NOTE_PREFIX = "x_"


def audit(log: Log, progress: Callable[[float], None] | None = None) -> Verdict:
    """Play a log again through the rules. Whatever is in it, the answer is a verdict."""
    rebuilt: Reconstruction | None = None
    error = last_seq = None
    for position, raw in enumerate(log.events, 1):
        if progress and position % _EVENTS_PER_REPORT == 0:
            progress(position / len(log.events))
        seq = None
        try:
            if isinstance(raw, dict) and (seq := optional(raw, "seq", whole_number)) is not None:
                if last_seq is not None and seq <= last_seq:
                    raise invalid(f'"seq" must rise, but {seq} comes after {last_seq}.')
                last_seq = seq
            rebuilt = _take(rebuilt, raw, log.events)
        except BadEvent as bad:
            error = WrongEvent(position if seq is None else seq, bad.code, bad.detail)
            break
    if progress:
        progress(1.0)
    if rebuilt is None:
        return Verdict([], error or WrongEvent(1, "invalid_event", "The log has no game in it."), None)
    if error is None:
        rebuilt.catch_up()
    return Verdict(rebuilt.events, error, shuffle_verified(rebuilt.created, log.events))


def _take(rebuilt: Reconstruction | None, raw: object, events: Sequence[object]) -> Reconstruction | None:
    if not isinstance(raw, dict):
        raise invalid(f"An event is an object, not {quoted(raw)}.")
    kind = type_of(raw)
    if kind is None:
        name = raw.get("type")
        if isinstance(name, str) and name.startswith(_NOTE_PREFIX):
            return rebuilt
        # It may be a misspelt move, or change the score. To pass over it would be to vouch for it.
        raise invalid('"type" is missing.' if name is None else f"{quoted(name)} is not a type of event.")
    at = moment(raw.get("at"))
    if rebuilt is not None:
        rebuilt.take(kind, raw, at)
        return rebuilt
    if kind is not ev.GameCreated:
        raise invalid(f'The start of the game is missing: the first event must be "{ev.GameCreated.type}".')
    created = read_created(raw, events)
    return Reconstruction(created, at or 0, first_dealer(rules_of(created), events))
