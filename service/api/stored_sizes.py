"""About how much Redis holds because of a request whose caller chooses its size. Each is a `Cost.stored`."""

import json
from itertools import islice

from domain.logs import UnreadableLog, log_from
from service.api.call import Call
from service.app.ended.replays import MAX_NAMES
from service.store.replays.repository import deflated_json
from service.time_slicing import paced

# In bytes, measured and rounded up.
_GAME = 5000
_EVENT = 110
_PRESET_DEAL = 800  # It is in the first event, the snapshot and two checkpoints.
_EVENTS_A_DEAL = 60
_REPLAY = 1000
_PACKED_EVENT = 15
_JUDGED_EVENT = 200


def of_new_game(call: Call, _events: int) -> int:
    deals = len(call.body["setup"].deals) if "setup" in call.body else 0
    return deals and _GAME + deals * _PRESET_DEAL


def of_fork(call: Call, events: int) -> int:
    """The moves up to `at` are made again, and every deal of the log is preset."""
    at: int = call.body["at"]
    return _GAME + min(at, events) * _EVENT + events * _PRESET_DEAL // _EVENTS_A_DEAL


def of_replay(call: Call, _events: int) -> int:
    body, size = call.body, _REPLAY
    if "log" in body:
        try:
            log = log_from(body["log"], paced)
        except UnreadableLog:
            return 0  # The route refuses it.
        names = dict(islice(log.names.items(), MAX_NAMES))
        events = len(log.events)
        size += len(json.dumps(names)) + len(deflated_json(log.events))
    else:
        events = call.services.games.load_visible(body["game_id"], call.viewer).game.version
    return size + events * (_PACKED_EVENT + _JUDGED_EVENT * bool(body.get("analyse")))


def of_undo(call: Call, events: int) -> int:
    """All but the last few moves are made again."""
    return _GAME + events * _EVENT + call.game.game.created.preset_deals * _PRESET_DEAL
