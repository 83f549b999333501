"""Delivering webhooks from the outbox, signed as Standard Webhooks specifies, at least once."""

import logging
import random
from dataclasses import replace
from datetime import UTC, datetime

import httpx
from standardwebhooks import Webhook as Signer

from domain.schedule import DAY_MS
from service.store import keys
from service.store.outbox import Webhook
from service.store.store import Store

log = logging.getLogger(__name__)

SENDERS = 8
ANSWER_SECONDS = 6.0
FIRST_RETRY_MS = 1000
LONGEST_RETRY_MS = 3_600_000
GIVE_UP_MS = DAY_MS
_HOLD_MS = 8000


class Webhooks:
    def __init__(self, store: Store, url: str, secret: str) -> None:
        self._store = store
        self._url = url
        self._signer = Signer(secret)
        self._client = httpx.Client(timeout=httpx.Timeout(ANSWER_SECONDS, connect=2.0))

    def deliver(self, webhook_id: str) -> None:
        """Make one attempt, if one is due and nobody else is making it."""
        store, holder = self._store, keys.new_id()
        if not store.agenda.hold("webhooks", webhook_id, holder, _HOLD_MS):
            return
        try:
            webhook = store.outbox.load(webhook_id)
            if webhook is not None and webhook.not_before > store.clock.now():
                store.outbox.postpone(webhook)
            elif webhook is None or (failure := self._post(webhook)) is None:
                store.outbox.remove(webhook_id)
            else:
                self._try_later(webhook, failure)
        finally:
            store.agenda.hold("webhooks", webhook_id, holder, 0)

    def _post(self, webhook: Webhook) -> str | None:
        """What went wrong, in words that hold no part of the URL; None if the receiver took it."""
        message_id, now = f"msg_{webhook.id}", datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "user-agent": "tricklog",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(message_id, now, webhook.body),
        }
        try:
            # The answer's body is never read, so an endless one cannot hold a sender.
            with self._client.stream("POST", self._url, content=webhook.body, headers=headers) as answer:
                return None if answer.is_success else f"status {answer.status_code}"
        except httpx.HTTPError as error:
            return type(error).__name__

    def _try_later(self, webhook: Webhook, failure: str) -> None:
        now = self._store.clock.now()
        if now - webhook.created_at >= GIVE_UP_MS:
            log.error("Gave up on webhook %s after a day: %s.", webhook.id, failure)
            return self._store.outbox.remove(webhook.id)
        pause = int(min(FIRST_RETRY_MS * 2**webhook.attempts, LONGEST_RETRY_MS) * random.uniform(0.8, 1.0))
        log.warning("Webhook %s failed: %s. Trying again in %d s.", webhook.id, failure, round(pause / 1000))
        return self._store.outbox.postpone(
            replace(webhook, attempts=webhook.attempts + 1, not_before=now + pause)
        )
