"""Who is present at each game.

A web process enters a player under its own name, and says that it is alive once for all of its entries.
So an open stream needs no upkeep, and the entries of a process that has gone silent count for nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

from service.store import keys
from service.store.clock import Clock
from service.store.connection.client import RedisClient
from service.store.connection.pool import Command
from service.store.connection.scripts import Script

SILENT_MS = 15_000
KEPT_SECONDS = 24 * 3600
"""Only so that a killed process's entries go in the end."""
CHANGED = "presence"
"""The message on a game's channel of notices."""

BACKGROUND = keys.channel("background", "all")

_PLACES = [keys.presence_heartbeats(partition) for partition in keys.PARTITIONS]
_MARK, _HEARTBEAT = Script("people/mark_presence"), Script("jobs/heartbeat")
_ABSENT_SINCE = Script("people/absent_since")


class Attendee(NamedTuple):
    game_id: str
    player_id: str


class Attendance(NamedTuple):
    players: frozenset[str]
    processes: frozenset[str]
    """All that have an entry at the game."""
    alive: frozenset[str]
    """Those of them whose entries were counted."""


class PresenceRepository:
    def __init__(self, client: RedisClient, clock: Clock) -> None:
        self._client = client
        self._clock = clock

    def players_at(self, game_id: str) -> frozenset[str]:
        return self.attendance(game_id).players

    def attendance(self, game_id: str) -> Attendance:
        oldest = self._clock.now() - SILENT_MS
        members, beating = self._client.gather(
            [
                ("ZRANGE", keys.present(game_id), 0, -1),
                ("ZRANGEBYSCORE", self._client.first_answering(_PLACES), oldest, "+inf"),
            ]
        )
        entries = [member.decode().split(":") for member in members]
        processes = frozenset(process for _, process in entries)
        alive = processes.intersection(process.decode() for process in beating)
        return Attendance(frozenset(id_ for id_, process in entries if process in alive), processes, alive)

    def mark(self, process: str, attendees: Sequence[Attendee], present: bool) -> list[Attendee]:
        """Returns those that the store took."""
        seconds, now = KEPT_SECONDS if present else 0, self._clock.now()
        calls: list[tuple[list[str], Command]] = [
            (
                [keys.present(game_id), keys.absent(game_id)],
                [id_, process, seconds, now, keys.channel("notices", game_id), CHANGED],
            )
            for game_id, id_ in attendees
        ]
        return [attendees[place] for place in self._client.run_all(_MARK, calls)]

    def absent_since(self, attendee: Attendee) -> int | None:
        """None while they are present. It is never earlier than the first call for them."""
        game_id, player_id = attendee
        arguments = (player_id, int(player_id in self.players_at(game_id)), self._clock.now(), KEPT_SECONDS)
        return int(self._client.run(_ABSENT_SINCE, [keys.absent(game_id)], arguments)) or None

    def restart_absence(self, attendee: Attendee) -> None:
        """As if they had come and gone."""
        self.mark("", [attendee], present=False)

    def announce_background(self, sender: str, attendee: Attendee, device: str) -> None:
        self._client.call("PUBLISH", BACKGROUND, " ".join((sender, *attendee, device)))

    def beat(self, process: str) -> set[str]:
        """Every live process, this one included."""
        now, key = self._clock.now(), self._client.first_answering(_PLACES)
        alive = self._client.run(_HEARTBEAT, [key], [process, now, now - SILENT_MS, now + SILENT_MS])
        return {name.decode() for name in alive}
