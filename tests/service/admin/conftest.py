import signal
import time

import pytest
from click.testing import CliRunner

from tests.service.admin.world import SETTINGS, Clock, populate
from tests.support.api import Api
from tests.support.redis_server import RedisServer
from tricklog.cli import main


@pytest.fixture(scope="session")
def _populated():
    """Played once, and copied key by key into each test's store."""
    with RedisServer() as redis:
        api = Api(redis.url, **SETTINGS)
        clock = Clock(int(time.time() * 1000) - 49 * 3_600_000, api)
        world = populate(api, clock)
        world.expected = world.answers(api)
        api.close()
        return world, {key: redis.client.dump(key) for key in redis.client.scan_iter()}


@pytest.fixture
def api(api_with):
    """Redis alone, like `world`. `test_history.py` has the same with a database."""
    return api_with(**SETTINGS, database_url=None)


@pytest.fixture
def world(_populated, redis_server):
    """`api`'s store holds it. `expected` has its answers."""
    world, values = _populated
    for key, value in values.items():
        redis_server.client.restore(key, 0, value)
    return world


@pytest.fixture(scope="session")
def _other_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture
def other_redis(_other_redis):
    _other_redis.client.flushall()
    return _other_redis


@pytest.fixture
def other_api(other_redis):
    api = Api(other_redis.url, **SETTINGS)
    yield api
    api.close()


@pytest.fixture
def tricklog(monkeypatch):
    """Runs a command in this process, on a `RedisServer` or a `Cluster`."""
    monkeypatch.setattr("service.history.ownership.ANSWER_SECONDS", 0)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}

    def run(store, *arguments, status=0, **env):
        env |= {"REDIS_URL": store and store.url, "TRICKLOG_QUEUE_URL": getattr(store, "queue_url", None)}
        result = CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    yield run
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def backup(world, redis_server, tricklog, tmp_path):
    """A backup of `world`."""
    tricklog(redis_server, "backup", tmp_path / "backup.gz")
    return tmp_path / "backup.gz"
