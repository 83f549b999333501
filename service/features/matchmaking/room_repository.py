"""The rooms, as JSON in one hash."""

import msgspec

from domain.seating.rooms import Room
from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.replies import pairs
from service.store.connection.scripts import Script

MAX_ROOMS = 100

_ROOMS = keys.shared("rooms")
_PUT = Script("matchmaking/put_room")


class RoomRepository:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def load(self, name: str) -> Room | None:
        data = self._client.call("HGET", _ROOMS, name)
        return None if data is None else decoded(data)

    def stored(self) -> dict[str, bytes]:
        """By name, in order. They are not yet `decoded`, so that one which is damaged spoils no other."""
        return {name.decode(): data for name, data in sorted(pairs(self._client.call("HGETALL", _ROOMS)))}

    def put(self, room: Room) -> bool:
        """False if it is new, and there are `MAX_ROOMS` already."""
        arguments = (room.name, msgspec.json.encode(room), MAX_ROOMS)
        return bool(self._client.run(_PUT, [_ROOMS], arguments, replicate=True))

    def remove(self, name: str) -> bool:
        removed = self._client.call("HDEL", _ROOMS, name)
        self._client.confirm(_ROOMS)
        return bool(removed)


def decoded(data: bytes) -> Room:
    return msgspec.json.decode(data, type=Room)
