"""Delivering webhooks from the outbox at least once: when to try again, and when to give up."""

import logging
import random
from dataclasses import replace
from typing import TYPE_CHECKING

from domain.timing.schedule import DAY_MS
from service.app.services import Services
from service.features.webhooks.messages import WebhookMessages
from service.features.webhooks.outbox import Outbox
from service.settings import Settings
from service.store import keys
from service.store.jobs.webhook import Webhook

if TYPE_CHECKING:
    from service.features.webhooks.client import Failure, WebhookClient

log = logging.getLogger(__name__)

FIRST_RETRY_MS = 1000
LONGEST_RETRY_MS = 3_600_000
GIVE_UP_DAYS = 4
GIVE_UP_MS = GIVE_UP_DAYS * DAY_MS
OUTAGE_MS = 5000
"""Failures over this long, with no success among them, are the receiver's fault and not one message's."""
JOB_SECONDS = 30
_HOLD_MS = JOB_SECONDS * 1000 + 1000


def client_for(settings: Settings) -> "WebhookClient":
    """Raises `SettingsError` if nothing could ever be sent."""
    from service.features.webhooks.client import WebhookClient  # httpx is slow to import, and few need it.

    return WebhookClient(settings.webhook_url or "", settings.webhook_secret or "")


class Delivery:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._outbox = Outbox(services.store.client)
        self._messages = services.of(WebhookMessages)
        self._client = client_for(services.settings)

    def deliver(self, webhook_id: str) -> None:
        """Make one attempt, if one is due and nobody else is making it."""
        store, holder = self._store, keys.new_id()
        if not store.schedule.hold("webhooks", webhook_id, holder, _HOLD_MS):
            return
        try:
            webhook, now = self._outbox.load(webhook_id), store.clock.now()
            if webhook and webhook.not_before <= now:
                webhook = self._messages.prepare(webhook)
            if webhook is None:
                self._outbox.remove(webhook_id)
            elif webhook.not_before > now:
                self._outbox.postpone(webhook)
            elif now - webhook.created_at >= GIVE_UP_MS and self._outbox.is_failing():
                # Untried: against a receiver that hangs, last attempts would go slower than the outbox fills.
                self._give_up(webhook, f"the receiver is still failing after {GIVE_UP_DAYS} days")
            else:
                self._attempt(webhook)
        finally:
            store.schedule.hold("webhooks", webhook_id, holder, 0)

    def _attempt(self, webhook: Webhook) -> None:
        outbox = self._outbox
        self._store.client.confirm(keys.outbox(webhook.id))  # Nobody is told what a failover could take back.
        if failure := self._client.post(f"msg_{webhook.id}", webhook.body):
            self._try_later(webhook, failure)
            return
        outbox.remove(webhook.id)
        if outbox.note_success() >= OUTAGE_MS:
            log.warning("The webhook receiver is answering again. Sending all that were put off.")
            outbox.hasten(self._store.clock.now())

    def _try_later(self, webhook: Webhook, failure: "Failure") -> None:
        outbox, now = self._outbox, self._store.clock.now()
        backoff = min(FIRST_RETRY_MS * 2**webhook.attempts, LONGEST_RETRY_MS) * random.uniform(0.8, 1.0)
        asked = min(failure.retry_after * 1000, LONGEST_RETRY_MS)
        if failure.gone:
            self._give_up(webhook, "the receiver answered 410 Gone. Change or unset TRICKLOG_WEBHOOK_URL")
        elif now - webhook.created_at >= GIVE_UP_MS:
            self._give_up(webhook, f"{failure.reason}, after {GIVE_UP_DAYS} days")
        else:
            pause = int(max(backoff, asked))
            seconds = round(pause / 1000)
            log.warning("Webhook %s failed: %s. Trying again in %d s.", webhook.id, failure.reason, seconds)
            outbox.postpone(replace(webhook, attempts=webhook.attempts + 1, not_before=now + pause))
        # A receiver that asks for more time is not having an outage, whose end would cut that time short.
        if asked <= backoff:
            outbox.note_failure(now)

    def _give_up(self, webhook: Webhook, reason: str) -> None:
        log.error("Gave up on webhook %s: %s.", webhook.id, reason)
        self._outbox.remove(webhook.id)
