"""Webhooks that are still to be delivered. Each is put here by the script that stores its cause."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from service.store import keys
from service.store.admin.scan import members
from service.store.connection.client import RedisClient
from service.store.connection.pool import Command
from service.store.connection.replies import pairs
from service.store.connection.scripts import Script
from service.store.errors import Unavailable
from service.store.jobs.webhook import Webhook

_SETTLE, _NOTE_ATTEMPT = Script("webhooks/settle_webhook"), Script("webhooks/note_attempt")
_OUTBOXES = [keys.outbox(f"{partition:02x}") for partition in keys.PARTITIONS]
_FAILURES = keys.shared("failures:webhooks")
_FAILURES_KEPT_MS = 2 * 3_600_000
_PAGE = 500


class Outbox:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def load(self, webhook_id: str) -> Webhook | None:
        data = self._client.call("HGET", keys.outbox(webhook_id), webhook_id)
        return None if data is None else Webhook.decode(webhook_id, data)

    def ids(self) -> Iterator[str]:
        """Once or more each."""
        return (id_.decode() for outbox in _OUTBOXES for id_, _ in members(self._client, outbox, "HSCAN"))

    def put(self, webhook: Webhook) -> None:
        """Unless it is there already."""
        due = keys.due("webhooks", keys.partition_of(webhook.id))
        self._client.call("HSETNX", keys.outbox(webhook.id), webhook.id, webhook.encode())
        self._client.call("ZADD", due, "NX", webhook.not_before, webhook.id)

    def postpone(self, webhook: Webhook) -> None:
        self._reschedule([webhook])

    def remove(self, webhook_id: str) -> None:
        self._settle(webhook_id, [webhook_id, b"", 0])

    def hasten(self, now: int) -> None:
        """Make every webhook that is waiting for a retry due, the oldest first."""
        for outbox in _OUTBOXES:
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
            found = [Webhook.decode(id_.decode(), data) for id_, data in pairs(page)]
            if waiting := [replace(w, not_before=w.created_at) for w in found if w.not_before > now]:
                self._reschedule(waiting)

    def _reschedule(self, webhooks: Sequence[Webhook]) -> None:
        """They are all in one partition."""
        self._settle(webhooks[0].id, [part for w in webhooks for part in (w.id, w.encode(), w.not_before)])

    def _settle(self, near: str, changes: Command) -> None:
        self._client.run(_SETTLE, [keys.outbox(near), keys.due("webhooks", keys.partition_of(near))], changes)
