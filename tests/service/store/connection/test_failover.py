"""A primary and its replica behind one address, as with DNS or a Kubernetes Service."""

import pytest

from service.settings import Settings
from service.store import keys
from service.store.connection.connect import queue_client
from service.store.connection.probes import check_queue, check_writable
from service.store.errors import Unavailable
from tests.service.store.changes import begun, played_once_available, woken
from tests.support.serving import eventually
from tests.support.tcp_redis import HOST, TcpRedis

pytestmark = pytest.mark.slow


SOCKET = ("--unixsocket", "redis.sock")


@pytest.mark.parametrize("address_lags", [False, True])
def test_the_store_its_wake_ups_and_the_queue_follow_the_address_after_a_failover(
    connect, logged, address_lags
):
    with TcpRedis(*SOCKET) as old, TcpRedis(*SOCKET, "--replicaof", HOST, old.port) as new:
        address = old.folder / "address"
        address.symlink_to(old.folder / "redis.sock")
        settings = Settings(f"unix://{address}")
        store, queue = connect(settings), queue_client(settings)
        stored = begun(store)
        channel = keys.channel("game", stored.id)
        with queue, store.pubsub.watch(channel) as watch:
            woken(watch)
            for connection in [queue.connection_pool.get_connection() for _ in range(3)]:
                queue.connection_pool.release(connection)
            eventually(old.is_followed, "the replica to catch up")
            old.ask("FAILOVER")
            eventually(
                lambda: old.client.info()["master_failover_state"] == "no-failover" and new.is_primary()
            )
            if address_lags:
                with pytest.raises(Unavailable, match="read-only"):
                    check_writable(store.client)
                assert store.games.load(stored.id) == stored  # This leaves a connection to the old one.
            address.unlink()
            address.symlink_to(new.folder / "redis.sock")

            stored = played_once_available(store, stored)
            assert new.client.xlen(keys.log(stored.id)) == stored.game.version
            assert "READONLY" in logged()
            with pytest.raises(Unavailable, match="read-only"):
                check_queue(queue)
            connections = [queue.connection_pool.get_connection() for _ in range(3)]
            for connection in connections:
                connection.send_command("ROLE")
                assert connection.read_response()[0] == b"master"
            eventually(lambda: new.client.pubsub_channels(channel), "the subscription")
