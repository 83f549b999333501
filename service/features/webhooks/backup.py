"""The outbox's part in backup, restore and check."""

import json
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import asdict

from service.admin.backup.parts import SavedKeys, Saving
from service.admin.backup.records import Id, Record, Time
from service.admin.check.findings import Findings
from service.admin.progress import Progress
from service.app.services import Services
from service.features.webhooks.outbox import Outbox
from service.store.damage import Unreadable, reading
from service.store.jobs.webhook import Webhook


class WebhookRecord(Record, tag="webhook"):
    id: Id
    body: str
    created_at: Time
    not_before: Time
    attempts: int


def _save(services: Services, saving: Saving) -> Iterator[WebhookRecord]:
    """Only of events that the backup holds."""
    outbox = Outbox(services.store.client)
    for webhook_id in outbox.ids():
        with suppress(Unreadable), reading():
            if webhook := outbox.load(webhook_id):
                about = json.loads(webhook.body)["data"]
                if "version" not in about or about["version"] <= saving.version_of(about["game_id"]):
                    yield WebhookRecord(**vars(webhook))


def _restore(services: Services, record: WebhookRecord) -> None:
    Outbox(services.store.client).put(Webhook(**asdict(record)))


def check_outbox(services: Services, found: Findings, _: Progress) -> None:
    """Each must be due. Too soon does no harm: a worker sets the right time."""
    store, outbox = services.store, Outbox(services.store.client)
    with found.about("The outbox"):
        for webhook_id in outbox.ids():
            if store.schedule.add("webhooks", webhook_id, store.clock.now()):
                found.rebuilt["due entries"] += bool(outbox.load(webhook_id))  # Or it has just been sent.


OUTBOX = SavedKeys(WebhookRecord, _save, _restore)
