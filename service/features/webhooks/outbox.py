"""Webhooks that are still to be delivered. Each is put here by the script that stores its cause."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import msgpack

from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.pool import Command
from service.store.connection.replies import pairs
from service.store.connection.scripts import Script
from service.store.errors import NewerFormat, Unavailable

FORMAT = 1

_SETTLE, _NOTE_ATTEMPT = Script("jobs/settle_webhook"), Script("jobs/note_attempt")
_FAILURES = keys.webhook_failures()
_FAILURES_KEPT_MS = 2 * 3_600_000
_PAGE = 500


@dataclass(frozen=True)
class Webhook:
    id: str
    """In its game's or player's partition, and the same at every attempt."""
    body: str
    created_at: int
    """When it was first due."""
    not_before: int
    attempts: int = 0

    def encode(self) -> bytes:
        return msgpack.encode([FORMAT, self.body, self.created_at, self.not_before, self.attempts])


class Outbox:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def load(self, webhook_id: str) -> Webhook | None:
        data = self._client.call("HGET", keys.outbox(webhook_id), webhook_id)
        return None if data is None else _decode(webhook_id, data)

    def postpone(self, webhook: Webhook) -> None:
        self._reschedule([webhook])

    def remove(self, webhook_id: str) -> None:
        self._settle(webhook_id, [webhook_id, b"", 0])

    def hasten(self, now: int) -> None:
        """Make every webhook that is waiting for a retry due, the oldest first."""
        for outbox in keys.outboxes():
            with suppress(Unavailable):  # These keep their times, and other nodes may be well.
                self._hasten(outbox, now)

    def note_failure(self, now: int) -> None:
        self._client.run(_NOTE_ATTEMPT, [_FAILURES], ["failed", now, _FAILURES_KEPT_MS])

    def note_success(self) -> int:
        """For how many milliseconds every attempt, by any worker, had been failing. One caller is told."""
        return int(self._client.run(_NOTE_ATTEMPT, [_FAILURES], ["delivered"]))

    def is_failing(self) -> bool:
        """Whether the latest attempt failed."""
        return bool(self._client.call("EXISTS", _FAILURES))

    def _hasten(self, outbox: str, now: int) -> None:
        cursor = None
        while cursor != b"0":
            cursor, page = self._client.call("HSCAN", outbox, cursor or 0, "COUNT", _PAGE)
            found = [_decode(id_.decode(), data) for id_, data in pairs(page)]
            if waiting := [replace(w, not_before=w.created_at) for w in found if w.not_before > now]:
                self._reschedule(waiting)

    def _reschedule(self, webhooks: Sequence[Webhook]) -> None:
        """They are all in one partition."""
        self._settle(webhooks[0].id, [part for w in webhooks for part in (w.id, w.encode(), w.not_before)])

    def _settle(self, near: str, changes: Command) -> None:
        self._client.run(_SETTLE, [keys.outbox(near), keys.due("webhooks", keys.partition_of(near))], changes)


def _decode(webhook_id: str, data: bytes) -> Webhook:
    found, *fields = msgpack.decode(data)
    if found > FORMAT:
        raise NewerFormat("webhook", found)
    return Webhook(webhook_id, *fields)
