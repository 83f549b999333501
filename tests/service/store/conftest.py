"""The contract suite: a test that takes `store` runs on one Redis, a Cluster, Sentinel and fakeredis."""

import subprocess
import sys
from dataclasses import dataclass

import pytest

from service.settings import Settings
from service.store.connection.connect import store_client
from service.store.store import Store
from tests.service.store.timeouts import be_patient
from tests.support.cluster import Cluster
from tests.support.redis_server import RedisServer
from tests.support.sentinel import Sentinel
from tests.support.serving import eventually

REAL = ("redis", "cluster", "sentinel")


@dataclass(frozen=True)
class Deployment:
    settings: Settings
    primaries: list[RedisServer]

    def keys(self, pattern="*"):
        return [key.decode() for server in self.primaries for key in server.client.keys(pattern)]

    def on_each(self, *command):
        return [server.client.execute_command(*command) for server in self.primaries]


class FakeRedis(RedisServer):
    """The one of `tricklog serve --in-memory`."""

    def start(self):
        command = [sys.executable, "-m", "tricklog.local_redis.fake_server", "redis.sock"]
        self.process = subprocess.Popen(command, cwd=self.folder)
        eventually(self._answers, "fakeredis to start")
        return self


@pytest.fixture(scope="session")
def _redis(_shared_redis):
    return Deployment(Settings(redis_url=_shared_redis.url), [_shared_redis])


@pytest.fixture(scope="session")
def _cluster(shared_cluster):
    return Deployment(Settings(shared_cluster.url, shared_cluster.queue_url), shared_cluster.nodes)


@pytest.fixture(scope="session")
def _sentinel():
    with Sentinel(password="for-tests") as sentinel:
        yield Deployment(Settings(sentinel.url, min_replicas=1), [sentinel.primary])


@pytest.fixture(scope="session")
def _fakeredis():
    with FakeRedis() as server:
        yield Deployment(Settings(server.url, fake_store=True), [server])


@pytest.fixture(scope="session")
def shared_cluster():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    be_patient(monkeypatch)


def pytest_generate_tests(metafunc):
    if "deployment" in metafunc.fixturenames:
        kinds = REAL if "on_real_redis" in metafunc.fixturenames else (*REAL, "fakeredis")
        marked = [pytest.param(kind, marks=() if kind == "redis" else pytest.mark.slow) for kind in kinds]
        metafunc.parametrize("deployment", marked, indirect=True)


@pytest.fixture
def on_real_redis():
    """For a test of what fakeredis lacks, such as a limit on memory."""


@pytest.fixture
def deployment(request):
    found = request.getfixturevalue(f"_{request.param}")
    found.on_each("FLUSHALL")
    return found


@pytest.fixture
def connect():
    """Makes a `Store` with connections of its own, as another process has."""
    made = []

    def make(settings):
        made.append(Store(store_client(settings)))
        return made[-1]

    yield make
    for store in made:
        store.close()


@pytest.fixture
def store(connect, deployment):
    return connect(deployment.settings)


@pytest.fixture
def other(connect, deployment):
    return connect(deployment.settings)
