"""In this folder, every client talks to the real server, with its usual limits."""

import pytest

from tests.end_to_end.clients.real_answers import record_answers
from tests.support.api import OPERATOR_KEY, over_http
from tests.support.redis_server import RedisServer
from tests.support.serving import Server


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """A caller with no token. Its `redis` keeps only what a test saves, so a restart goes back to that."""
    with (
        RedisServer() as redis,
        Server(
            tmp_path_factory.mktemp("served"),
            env={"REDIS_URL": redis.url, "TRICKLOG_OPERATOR_KEY": OPERATOR_KEY},
        ) as server,
    ):
        client = over_http(server.url)
        client.url, client.redis = server.url, redis
        yield client
        client.http.close()


@pytest.fixture(scope="session")
def real_answers(tmp_path_factory):
    with RedisServer() as redis:
        return record_answers(redis.url, f"sqlite:///{tmp_path_factory.mktemp('database')}/history.sqlite")
