"""The rooms' part in backup, restore and check."""

from collections.abc import Iterator

from domain.creation import first_event
from domain.refusals import Invalid
from domain.seating.rooms import Room, empty_table
from domain.variants import require_installed
from service.admin.backup.parts import SavedKeys, Saving
from service.admin.backup.records import Record
from service.admin.check.findings import Findings
from service.admin.progress import Progress
from service.app.services import Services
from service.features.matchmaking.room_repository import RoomRepository, decoded
from service.store.damage import Unreadable, reading


class RoomRecord(Record, tag="room"):
    room: Room


def _save(services: Services, saving: Saving) -> Iterator[RoomRecord]:
    for name, data in RoomRepository(services.store.client).stored().items():
        with saving.about(f"Room {name}"), reading():
            yield RoomRecord(decoded(data))


def _restore(services: Services, record: RoomRecord) -> None:
    RoomRepository(services.store.client).put(record.room)


def check_rooms(services: Services, found: Findings, _: Progress) -> None:
    with found.about("The rooms"):
        for name, data in RoomRepository(services.store.client).stored().items():
            with found.about(f"Room {name}"):
                room = decoded(data)
                require_installed(room.variant)
                try:
                    first_event(empty_table(room), seed=None)
                except Invalid as refusal:
                    raise Unreadable(f"its tables cannot be made ({refusal.detail})") from None


ROOMS = SavedKeys(RoomRecord, _save, _restore)
