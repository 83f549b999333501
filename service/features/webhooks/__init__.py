"""Webhooks: telling the operator's backend what has happened, at least once."""

from service.feature import Feature, Job
from service.features.webhooks import backup
from service.features.webhooks.delivery import JOB_SECONDS, Delivery, client_for
from service.features.webhooks.messages import WebhookMessages

_DELIVER = Job(
    "webhooks",
    lambda services, id_: services.of(Delivery).deliver(id_),
    JOB_SECONDS,
    at_once=8,
    is_wanted=lambda settings: bool(settings.webhook_url),
)
WEBHOOKS = Feature(
    messages=[f"{__name__}.schemas:WebhookSchema"],
    listeners=[WebhookMessages],
    jobs=[_DELIVER],
    check_settings=lambda settings: settings.webhook_url and client_for(settings),
    saved_keys=[backup.OUTBOX],
    check=backup.check_outbox,
)
