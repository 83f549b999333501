"""Making, removing and listing rooms."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress

from domain.parsing import quoted
from domain.refusals import Refusal
from domain.seating.rooms import Room, checked_room
from domain.variants import VARIANTS, require_installed
from domain.visibility import Json
from domain.visibility.rooms import shown_room
from service.app.services import Services
from service.features.matchmaking.pools import UNMADE_MS, MatchPools, room_pool
from service.features.matchmaking.room_repository import MAX_ROOMS, RoomRepository, decoded
from service.store.damage import Unreadable, reading
from service.store.errors import Unavailable

log = logging.getLogger(__name__)


class Rooms:
    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store
        self._rooms = RoomRepository(services.store.client)
        self._pools = MatchPools(services.store.client, services.store.clock)

    def put(self, room: Room) -> Json:
        room = checked_room(room)
        if room.rated:
            self._services.require_database()
        if not self._rooms.put(room):
            raise Refusal("too_many_rooms", f"A server has at most {MAX_ROOMS} rooms. Delete one first.")
        return self._shown([room])[0]

    def remove(self, name: str) -> None:
        if not self._rooms.remove(name):
            raise _no_such_room(name)

    def to_enter(self, name: str, by_operator: bool) -> Room:
        if (room := self._rooms.load(name)) is None:
            raise _no_such_room(name)
        if room.entry == "operator" and not by_operator:
            raise Refusal("forbidden", "Only the operator may enter a player in this room.")
        require_installed(room.variant)
        return room

    def page(self) -> Json:
        rooms = [room for room in self._readable() if room.variant in VARIANTS]
        return {"items": self._shown(rooms), "next": None}

    def _readable(self) -> Iterator[Room]:
        for name, data in self._rooms.stored().items():
            try:
                with reading():
                    room = decoded(data)
            except Unreadable as error:
                log.warning("Room %s is passed over: %s.", name, error)
            else:
                yield room

    def _shown(self, rooms: Sequence[Room]) -> list[Json]:
        """It drops the tables that have closed from the lists, so that each is read here only once."""
        lists = self._pools.tables_of_each([room_pool(room.name) for room in rooms])
        games = self._store.games.load_many([game_id for listed in lists.values() for game_id in listed])
        now, waiting, closed = self._store.clock.now(), dict.fromkeys(lists, 0), []
        for pool_id, listed in lists.items():
            for game_id in listed.keys() & games.keys():
                table = games[game_id]
                if table and table.game.status == "waiting":
                    waiting[pool_id] += len(table.game.player_ids)
                elif table or now - listed[game_id] >= UNMADE_MS:
                    closed.append((pool_id, game_id))
        with suppress(Unavailable):
            self._pools.drop(closed)
        return [shown_room(room, waiting[room_pool(room.name)]) for room in rooms]


def _no_such_room(name: str) -> Refusal:
    return Refusal("not_found", f"There is no room {quoted(name)}. GET /v1/rooms lists them.")
