from dataclasses import replace
from unittest.mock import patch

import pytest

from service.features.webhooks.delivery import Delivery
from service.store import keys
from tests.service.features.webhooks.receiver import SECRET, Receiver
from tests.support.specification import faults


class Post:
    """A worker's webhook jobs, run by hand on the service's clock."""

    def __init__(self, api, url):
        with patch.object(api.services, "settings", replace(api.settings, webhook_url=url)):
            self._store, self.deliver = api.store, Delivery(api.services).deliver

    def waiting(self):
        """When each webhook in the outbox is due."""
        reads = [("ZRANGE", keys.due("webhooks", p), 0, -1, "WITHSCORES") for p in keys.PARTITIONS]
        flat = [part for reply in self._store.client.gather(reads) for part in reply]
        return {id_.decode(): int(float(at)) for id_, at in zip(flat[::2], flat[1::2], strict=True)}

    def send_due(self):
        for webhook_id, at in self.waiting().items():
            if at <= self._store.clock.now():
                self.deliver(webhook_id)


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver.listen()


@pytest.fixture
def settings():
    """Those that a module's `api` has beside the receiver's."""
    return {}


@pytest.fixture
def api(api_with, receiver, settings):
    return api_with(**{"webhook_url": receiver.url, "webhook_secret": SECRET} | settings)


@pytest.fixture
def post_to(api):
    return lambda url: Post(api, url)


@pytest.fixture
def post(post_to, receiver):
    return post_to(receiver.url)


@pytest.fixture
def heard(post, receiver):
    """The messages that have been delivered since the last call, each held to `openapi.yaml`."""

    def heard():
        post.send_due()
        messages = receiver.taken()
        receiver.attempts.clear()
        assert [fault for message in messages for fault in faults("Webhook", message)] == []
        return messages

    return heard
