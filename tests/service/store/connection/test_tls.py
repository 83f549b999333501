"""One Redis, Sentinel and Cluster, each speaking only TLS."""

import pytest

from service.settings import Settings, SettingsError
from service.store import keys
from service.store.connection.preflight import check_store
from tests.service.store.changes import begun, id_in, played, woken
from tests.support.certificates import self_signed
from tests.support.cluster import Cluster
from tests.support.redis_server import SAFE
from tests.support.sentinel import Sentinel
from tests.support.tcp_redis import TcpRedis

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("kind", ["single", "sentinel", "cluster"])
def test_moves_wake_ups_and_the_queue_go_over_tls_to_a_server_that_is_trusted(
    kind, tmp_path, connect, monkeypatch
):
    start = {"single": TcpRedis, "sentinel": Sentinel, "cluster": Cluster}[kind]
    with start(*SAFE, password="for-tests", tls=self_signed(tmp_path)) as servers:
        queue_url = getattr(servers, "queue_url", None)
        check_store(Settings(servers.url, queue_url))
        store = connect(Settings(servers.url, queue_url))
        for partition in (0, 30, 63):
            stored = begun(store, id_in(partition))
            with store.pubsub.watch(keys.channel("game", stored.id)) as watch:
                woken(watch)
                played(store, stored, 1)
                woken(watch)

        bare = servers.url.partition("?")[0]
        check_store(Settings(f"{bare}?ssl_cert_reqs=none", queue_url))
        monkeypatch.setattr("service.store.connection.topology.SOCKET_SECONDS", 3)
        with pytest.raises(SettingsError, match=r"CERTIFICATE_VERIFY_FAILED.*ssl_cert_reqs=none"):
            check_store(Settings(bare, queue_url))
        if kind == "single":
            with pytest.raises(SettingsError, match="begin the URL with rediss"):
                check_store(Settings(bare.replace("rediss", "redis")))
