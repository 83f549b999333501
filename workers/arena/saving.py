"""One of the arena's games, as a line of the file that `--save` writes."""

from collections.abc import Sequence
from dataclasses import replace

from domain import events as ev
from domain.competition.results import result_of
from domain.evolve import fold
from domain.logs import export_log
from domain.logs.fields import encodable
from domain.seating.endings import abandoned
from domain.visibility import shown_result
from service.admin.games_file import line_of

_LONGEST_LEVEL = 256
"""That a log may have."""


def saved_line(game_id: str, log: Sequence[ev.Recorded], levels: Sequence[str]) -> bytes:
    """With a bot of each of `levels` in its seat, and no times, so that a seed always gives the same bytes.

    A lone deal is a game that was called off once that deal had been scored.
    """
    created, *rest = (recorded.event for recorded in log)
    assert isinstance(created, ev.GameCreated)
    seats = tuple(ev.Occupant("bot", level=encodable(level)[:_LONGEST_LEVEL]) for level in levels)
    events: list[ev.Event] = [replace(created, seats=seats)]
    events += [replace(event, by="bot") if isinstance(event, ev.MoveEvent) else event for event in rest]
    if not isinstance(events[-1], ev.GameFinished):
        del events[next(at for at, event in enumerate(events, 1) if isinstance(event, ev.DealScored)) :]
        events.append(abandoned(fold(_timeless(events)), "called_off"))
    log = _timeless(events)
    return line_of(export_log(game_id, {}, log), shown_result(game_id, result_of(fold(log), events)))


def _timeless(events: Sequence[ev.Event]) -> list[ev.Recorded]:
    return [ev.Recorded(seq, 0, event) for seq, event in enumerate(events, 1)]
