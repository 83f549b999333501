"""One game, as the view after each event."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from tricklog_client.client import Client, Json
from tricklog_client.errors import Refused


def send_move(client: Client, game_id: str, move: Json, seen_version: int) -> Json | None:
    """The view just after the move, or None if the turn that was seen has passed."""
    try:
        view: Json = client.post(f"/v1/games/{game_id}/moves", {**move, "seen_version": seen_version})
    except Refused as refusal:
        if refusal.code in ("stale_move", "game_over"):
            return None
        raise
    return view


@dataclass(frozen=True)
class Step:
    """The table just after `event`. With no event, it is where a loop begins, to be drawn as it is."""

    view: Json
    event: Json | None
    event_id: str
    history_changed: bool
    """The server has taken back events, so forget all earlier steps."""
    _table: "Table" = field(repr=False, compare=False)

    @property
    def my_turn(self) -> bool:
        """The view asks for a move, and the game is not known to have gone past it."""
        return bool(self.view["legal"]) and self.view["version"] >= self._table._latest

    def move(self, move: Json) -> bool:
        """Make the move on this step's turn, or give False if that has passed. It is never made on another.

        An illegal move raises `Refused`.
        """
        table = self._table
        after = send_move(table.client, table.game_id, move, self.view["version"])
        if after:
            table._latest = max(table._latest, after["version"])
        return after is not None


class Table:
    """Iterating gives a `Step` for each event until the game ends, however often the connection breaks.

    It begins at `last_event_id`, or else at the present. A new loop goes on where the last stopped.
    """

    def __init__(
        self, client: Client, game_id: str, *, invite: str | None = None, last_event_id: str | None = None
    ) -> None:
        if not isinstance(game_id, str):
            raise TypeError(f"Expected the game's id, not a {type(game_id).__name__}.")
        self.client, self.game_id, self.last_event_id = client, game_id, last_event_id
        self._path, self._invite, self._latest = f"/v1/games/{game_id}", invite, 0

    def __iter__(self) -> Iterator[Step]:
        history_changed = False
        while True:
            try:
                yield from self._follow(history_changed)
                return
            except Refused as refusal:
                if refusal.code != "history_changed":
                    raise
                self.last_event_id, history_changed = None, True

    def pause(self) -> None:
        """After leaving the loop, tell the others at once that this player is absent."""
        self.client.call("DELETE", f"{self._path}/presence")

    def _follow(self, history_changed: bool) -> Iterator[Step]:
        page = self._get("/events", after=self._starting_version() - 1, limit=1, each_view=True)
        if not page["items"]:  # The log has just lost that event, so look again.
            yield from self._follow(history_changed)
            return
        self.last_event_id, self._latest = self.last_event_id or page["event_id"], page["version"]
        view = page["items"][0]["view"]
        yield Step(view, None, self.last_event_id, history_changed, self)
        stream = f"{self._path}/stream"
        for message in self.client.stream(stream, self.last_event_id, invite=self._invite, each_view=True):
            if message.id:
                self.last_event_id, view = message.id, message.data.pop("view")
                self._latest = max(self._latest, view["version"])
                yield Step(view, message.data, message.id, False, self)
            elif message.kind == "quiet" and view["version"] < self._latest:
                # The stream cannot tell of a move that was answered, and taken back before its event came.
                self._get("", after=self._latest)

    def _starting_version(self) -> int:
        if self.last_event_id is None:
            return int(self._get("")["version"])
        page = self._get("/events", last_event_id=self.last_event_id, limit=1)
        return int(page["items"][0]["seq"] - 1 if page["items"] else page["version"])

    def _get(self, path: str, **query: object) -> Any:
        return self.client.get(self._path + path, invite=self._invite, patience=math.inf, **query)
