"""Reports' and blocks' part in backup, restore and check."""

from collections.abc import Iterator
from typing import Annotated

import msgspec

from domain.seating.reports import Report, ReportReason, ReportStatus
from service.admin.backup.parts import SavedKeys, SavedTable, Saving
from service.admin.backup.records import Id, Record, Time
from service.admin.check.findings import Findings
from service.admin.progress import Progress, unwatched
from service.app.services import Services
from service.features.support.block_repository import BlockRepository
from service.features.support.blocks import Blocks
from service.features.support.reports import Reports
from service.features.support.tables import reports
from service.history import bulk
from service.store.admin.scan import collect_keys
from service.store.damage import reading


class ReportRecord(Record, tag="report"):
    id: Id
    game_id: Id
    seat: Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
    player_id: Id | None
    reporter_id: Id
    reason: ReportReason
    created_at: Time
    reported_name: str | None
    status: ReportStatus
    closed_at: Time | None
    announced: bool


class BlocksRecord(Record, tag="blocks"):
    player_id: Id
    blocked_at: dict[Id, Time]


def _blocks_of(services: Services, player_id: str) -> BlocksRecord:
    """Raises if they are damaged."""
    blocked = BlockRepository(services.store.client).of([player_id])[player_id]
    return msgspec.convert({"player_id": player_id, "blocked_at": blocked}, BlocksRecord)


def _save(services: Services, saving: Saving) -> Iterator[BlocksRecord]:
    with collect_keys(services.store.client, ("blocks",), unwatched) as players:
        for player_id in players.each("Blocks", unwatched):
            with saving.about(f"The blocks of player {player_id}"), reading():
                blocked = _blocks_of(services, player_id).blocked_at
                there = services.store.players.existing(blocked)
                yield BlocksRecord(player_id, {id_: at for id_, at in blocked.items() if id_ in there})


def _restore(services: Services, record: BlocksRecord) -> None:
    for blocked_id, at in record.blocked_at.items():
        BlockRepository(services.store.client).add(record.player_id, blocked_id, at)


def check_support(services: Services, found: Findings, progress: Progress) -> None:
    """It drops what is left of deleted players."""
    with collect_keys(services.store.client, ("blocks",), progress) as players:
        for player_id in players.each("Blocks", progress):
            with found.about(f"The blocks of player {player_id}"):
                _blocks_of(services, player_id)
                services.of(Blocks).drop_deleted(player_id)
    if services.has_database:
        with services.history.database.transaction("read") as db:
            for rows in bulk.batches(db, reports):
                sound = []
                for row in rows:
                    with found.about(f"Report {row.id}"):
                        sound.append(msgspec.convert(row, Report, from_attributes=True))
                found.rebuilt["listings"] += services.of(Reports).drop_deleted(sound)


REPORTS = SavedTable("Reports", reports, ReportRecord, "report", "id")
BLOCKS = SavedKeys(BlocksRecord, _save, _restore)
