"""The one door through which a game's secrets leave.

Everything here lists what it shows, so a new field of an event or of the state stays hidden until
someone adds it. Views, streams, logs, webhooks and bots all come through this package.
"""

from domain.visibility.access import Viewer, may_see
from domain.visibility.events import Json, event_for, full_event, full_events, readable_log, shown_event
from domain.visibility.frames import frames
from domain.visibility.knowledge import Knowledge, knowledge
from domain.visibility.results import shown_result
from domain.visibility.views import Profile, own_view, public_view, summary, view

__all__ = [
    "Json",
    "Knowledge",
    "Profile",
    "Viewer",
    "event_for",
    "frames",
    "full_event",
    "full_events",
    "knowledge",
    "may_see",
    "own_view",
    "public_view",
    "readable_log",
    "shown_event",
    "shown_result",
    "summary",
    "view",
]
