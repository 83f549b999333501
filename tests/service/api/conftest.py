"""In this folder, every answer that any test gets is also held to the specification."""

import pytest

from tests.service.api.conformance import check_answer
from tests.support.api import OPERATOR_KEY, Api, over_http
from tests.support.redis_server import RedisServer
from tests.support.serving import Server


@pytest.fixture
def api_with(api_with):
    def make(**settings):
        api = api_with(**{"operator_key": OPERATOR_KEY} | settings)
        api.http.event_hooks["response"].append(check_answer)
        return api

    return make


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """The real server, with no worker, as a caller with no token. `beside` works on its `redis`."""
    with RedisServer() as redis:
        env = {"REDIS_URL": redis.url, "TRICKLOG_RATE_LIMITS": "off", "TRICKLOG_OPERATOR_KEY": OPERATOR_KEY}
        folder = tmp_path_factory.mktemp("served")
        database_url = env["TRICKLOG_DATABASE_URL"] = f"sqlite:///{folder}/history.sqlite"
        with Server(folder, "--web", 1, workers=0, env=env) as server:
            client = over_http(server.url)
            client.url, client.redis = server.url, redis
            client.beside = Api(redis.url, database_url=database_url)
            yield client
            client.beside.close()
            client.http.close()
