"""Delivering webhooks from the outbox at least once: when to try again, and when to give up."""

import logging
import random
from dataclasses import replace

from domain.timing.schedule import DAY_MS
from service.app.services import Services
from service.store import keys
from service.store.jobs.outbox import Webhook
from workers.jobs.webhook_client import Failure, WebhookClient

log = logging.getLogger(__name__)

FIRST_RETRY_MS = 1000
LONGEST_RETRY_MS = 3_600_000
GIVE_UP_DAYS = 4
GIVE_UP_MS = GIVE_UP_DAYS * DAY_MS
OUTAGE_MS = 5000
"""Failures over this long, with no success among them, are the receiver's fault and not one message's."""
_HOLD_MS = 31_000  # It outlasts the job's time limit.


class Webhooks:
    def __init__(self, services: Services, url: str, secret: str) -> None:
        self._store = services.store
        self._messages = services.webhook_messages
        self._client = WebhookClient(url, secret)

    def deliver(self, webhook_id: str) -> None:
        """Make one attempt, if one is due and nobody else is making it."""
        store, holder = self._store, keys.new_id()
        if not store.schedule.hold("webhooks", webhook_id, holder, _HOLD_MS):
            return
        try:
            webhook, now = store.outbox.load(webhook_id), store.clock.now()
            if webhook and webhook.not_before <= now:
                webhook = self._messages.prepare(webhook)
            if webhook is None:
                store.outbox.remove(webhook_id)
            elif webhook.not_before > now:
                store.outbox.postpone(webhook)
            elif now - webhook.created_at >= GIVE_UP_MS and store.outbox.is_failing():
                # Untried: against a receiver that hangs, last attempts would go slower than the outbox fills.
                self._give_up(webhook, f"the receiver is still failing after {GIVE_UP_DAYS} days")
            else:
                self._attempt(webhook)
        finally:
            store.schedule.hold("webhooks", webhook_id, holder, 0)

    def _attempt(self, webhook: Webhook) -> None:
        outbox = self._store.outbox
        self._store.client.confirm(keys.outbox(webhook.id))  # Nobody is told what a failover could take back.
        if failure := self._client.post(f"msg_{webhook.id}", webhook.body):
            self._try_later(webhook, failure)
            return
        outbox.remove(webhook.id)
        if outbox.note_success() >= OUTAGE_MS:
            log.warning("The webhook receiver is answering again. Sending all that were put off.")
            outbox.hasten(self._store.clock.now())

    def _try_later(self, webhook: Webhook, failure: Failure) -> None:
        outbox, now = self._store.outbox, self._store.clock.now()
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
        self._store.outbox.remove(webhook.id)
