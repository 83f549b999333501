"""The JavaScript library in a process of its own, and what the server says it should have seen."""

import json
import subprocess
import threading
from pathlib import Path

from tests.support.api import ok

HERE = Path(__file__).parent
NODE = ("node", "--experimental-websocket", "--no-warnings")

_MOVES = {"bid_made": ("bid", "bid"), "card_played": ("play", "card"), "cards_passed": ("pass", "cards")}


class Phone:
    """It plays `player`'s seat in `game`, or in a game that it makes from `plan`. See phone.mjs."""

    def __init__(self, url, player, game=None, **settings):
        settings |= {"url": url, "token": player.token, "gameId": game and game["id"]}
        self._process = subprocess.Popen(
            [*NODE, HERE / "phone.mjs", json.dumps(settings)], stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.updates = []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        self._reader.join()
        self._process.stdout.close()

    def finish(self):
        assert self._process.wait(180) == 0
        self._reader.join()

    def all(self, kind):
        return [update[kind] for update in list(self.updates) if kind in update]

    @property
    def events(self):
        """Those since it was last told to forget them."""
        updates = list(self.updates)
        start = max((at for at, update in enumerate(updates) if "reset" in update), default=0)
        return [update["event"] for update in updates[start:] if "event" in update]

    def _read(self):
        for line in self._process.stdout:
            self.updates.append(json.loads(line))


def events_of(player, game):
    page = ok(player.get(f"/v1/games/{game['id']}/events", limit=1000))
    assert page["next"] is None
    return page["items"]


def moves_of(player, game):
    """The player's stored moves, as a client sends them."""
    seat, moves = player.view(game)["you"], []
    for event in events_of(player, game):
        if event["type"] in _MOVES and (event["seat"], event["by"]) == (seat, "player"):
            kind, field = _MOVES[event["type"]]
            moves.append({"type": kind, field: event[field]})
    return moves
