"""Finding the primary, and following it."""

import pytest

from service.settings import Settings
from service.store import keys
from service.store.connection.connect import queue_client
from service.store.errors import Unavailable
from tests.service.store.changes import begun, once_available, played, played_once_available, woken
from tests.service.store.timeouts import be_patient
from tests.support.sentinel import Sentinel
from tests.support.serving import eventually
from tests.support.tcp_redis import HOST, free_port

pytestmark = pytest.mark.slow


def test_the_store_its_readers_and_the_queue_leave_an_old_primary_that_still_answers(connect):
    with Sentinel(password="for-tests", locked=True) as sentinel:
        settings = Settings(sentinel.url)
        store, queue = connect(settings), queue_client(settings)
        stored = once_available(lambda: begun(store))
        channel = keys.channel("game", stored.id)
        eventually(sentinel.primary.is_followed, "the replica to catch up")
        with queue, store.pubsub.watch(channel) as watch:
            woken(watch)
            assert queue.info("server")["tcp_port"] == sentinel.primary.port
            # So the Sentinel does not get round to demoting it, which would hang up on us.
            sentinel.watchers[0].ask("SENTINEL", "DEBUG", "PUBLISH-PERIOD", 100_000)
            sentinel.fail_over()
            eventually(lambda: queue.info("server")["tcp_port"] == sentinel.replica.port, "the queue")
            eventually(lambda: sentinel.replica.client.pubsub_channels(channel), "the subscription")
            woken(watch)
            stored = played_once_available(store, stored)
        assert sentinel.replica.client.xlen(keys.log(stored.id)) == stored.game.version


def test_any_one_sentinel_will_do_and_with_none_the_last_primary_is_kept(connect, monkeypatch):
    with Sentinel() as sentinel:
        url = sentinel.url.replace("://", f"://{HOST}:{free_port()},")
        store = connect(Settings(url))
        stored = begun(store)
        monkeypatch.setattr("service.store.connection.topology.SOCKET_SECONDS", 0.5)
        with pytest.raises(Unavailable):
            begun(connect(Settings(f"{url}-misspelt")))
        be_patient(monkeypatch)
        sentinel.watchers[0].kill()
        played(store, stored, 3)
