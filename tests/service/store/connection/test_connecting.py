"""From a URL to a store, and what is said of one that may lose games."""

import pytest

from service.settings import Settings, SettingsError
from service.store.connection.connect import queue_client, store_client
from service.store.connection.durability import durability
from service.store.errors import Unavailable
from tests.service.store.changes import begun
from tests.support.redis_server import SAFE, RedisServer
from tests.support.tcp_redis import HOST, TcpRedis


def test_a_cluster_needs_a_queue_elsewhere():
    cluster = f"redis+cluster://{HOST}:1"
    with pytest.raises(SettingsError, match="TRICKLOG_QUEUE_URL"):
        store_client(Settings(cluster))
    with pytest.raises(SettingsError, match="TRICKLOG_QUEUE_URL"):
        queue_client(Settings(cluster, cluster))


@pytest.mark.slow
def test_a_wrong_password_is_an_outage_that_does_not_repeat_it(connect):
    with TcpRedis(password="for-tests") as server:
        begun(connect(Settings(server.url)))
        with pytest.raises(Unavailable) as raised:
            begun(connect(Settings(server.url.replace("for-tests", "hunter2"))))
    assert "hunter2" not in f"{raised.value} {raised.value.__cause__}"


def test_each_setting_that_can_lose_games_is_named_and_so_is_not_being_able_to_look(connect):
    risks = {"appendfsync": "everysec", "maxmemory-policy": "allkeys-lru", "appendonly": "no"}
    with RedisServer(*SAFE) as server:
        client = connect(Settings(server.url)).client
        assert durability(client).durable
        for name, value in risks.items():
            assert name + " " not in " ".join(durability(client).losses)
            server.client.config_set(name, value)
            assert f"{name} {value}" in " ".join(durability(client).losses)

        server.client.execute_command("ACL", "SETUSER", "default", "-config", "-info")
        (warning,) = durability(client).warnings
        assert "does not allow CONFIG" in warning
        connect(Settings(server.url)).memory.require_room("games", "00")
