"""Timing the absence of a private table's host, after which its guests may start without them.

The time is kept beside presence, and may be lost with it. The host then gets the whole wait again.
"""

from contextlib import suppress

from domain.seating.hosting import awaited_host
from domain.state import Game
from service.store.errors import Unavailable
from service.store.people.presence import Attendee
from service.store.store import Store


class AbsentHosts:
    def __init__(self, store: Store) -> None:
        self._presence = store.presence

    def since(self, game_id: str, game: Game, player_id: str | None) -> int | None:
        """For a seated guest; None while the host is there.

        The time before any guest asked does not count, so a host may step out to send the invite.
        """
        host = awaited_host(game)
        if host and player_id != host and player_id in game.player_ids:
            with suppress(Unavailable):
                return self._presence.absent_since(Attendee(game_id, host))
        return None

    def note_read(self, game_id: str, game: Game, player_id: str | None) -> None:
        """A host whose client polls without waiting is never present, but has not gone."""
        if player_id and player_id == awaited_host(game):
            with suppress(Unavailable):
                self._presence.restart_absence(Attendee(game_id, player_id))
