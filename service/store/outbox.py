"""Webhooks that are still to be delivered. The append script puts them here with their events."""

from dataclasses import dataclass

from msgspec import msgpack

from service.store import keys
from service.store.errors import NewerFormat
from service.store.link import Link, Script

FORMAT = 1

_SETTLE = Script("settle_webhook")


@dataclass(frozen=True)
class Webhook:
    id: str
    """In its game's partition, and the same at every attempt."""
    body: str
    created_at: int
    not_before: int
    attempts: int = 0

    def encode(self) -> bytes:
        return msgpack.encode([FORMAT, self.body, self.created_at, self.not_before, self.attempts])


class Outbox:
    def __init__(self, link: Link) -> None:
        self._link = link

    def load(self, webhook_id: str) -> Webhook | None:
        data = self._link.call("HGET", keys.outbox(webhook_id), webhook_id)
        if data is None:
            return None
        found, *fields = msgpack.decode(data)
        if found > FORMAT:
            raise NewerFormat("webhook", found)
        return Webhook(webhook_id, *fields)

    def postpone(self, webhook: Webhook) -> None:
        self._settle(webhook.id, webhook.encode(), webhook.not_before)

    def remove(self, webhook_id: str) -> None:
        self._settle(webhook_id, b"", 0)

    def _settle(self, webhook_id: str, value: bytes, due_at: int) -> None:
        names = [keys.outbox(webhook_id), keys.due("webhooks", keys.partition_of(webhook_id))]
        self._link.run(_SETTLE, names, [webhook_id, value, due_at])
