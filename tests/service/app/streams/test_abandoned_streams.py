"""A crowd that is cut off and comes back at once finds room, on a real server."""

from contextlib import ExitStack

import pytest

from service.limits.definitions import STREAMS
from service.settings import Settings
from tests.service.api.scenes import BID, at, my_bid
from tests.support.api import ok, over_http, refused
from tests.support.redis_server import RedisServer
from tests.support.serving import Server
from tests.support.web_processes import connect
from tricklog.webserver.open_files import raise_open_files_limit

pytestmark = pytest.mark.slow


@pytest.fixture
def server(tmp_path):
    raise_open_files_limit()
    with (
        RedisServer() as redis,
        Server(tmp_path, "--web", 1, workers=0, env={"REDIS_URL": redis.url}) as server,
    ):
        yield server


def hear(connection, wanted):
    heard = b""
    while wanted not in heard:
        heard += (more := connection.recv(4096))
        assert more and not heard.startswith((b"HTTP/1.1 4", b"HTTP/1.1 5")), heard


def test_2000_streams_that_reconnect_at_once_all_get_in(server):
    """They fill both the process's limit and each player's own."""
    nobody = over_http(server.url)
    callers = [nobody.sign_up() for _ in range(Settings.max_streams // STREAMS.most)]
    game = my_bid(callers[0], visibility="public")
    request = f"GET {at(game, '/stream')} HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\n\r\n"

    def crowd(stack):
        tokens = [caller.token for caller in callers] * STREAMS.most
        connections = [stack.enter_context(connect(server, request % token)) for token in tokens]
        for connection in connections:
            hear(connection, b"deal_started")
        return connections

    with ExitStack() as stack:
        crowd(stack)
    with ExitStack() as stack:
        connections = crowd(stack)
        refused(callers[0].get(at(game, "/stream")), 429, "rate_limited")
        ok(callers[0].move(game, BID))
        for connection in connections:
            hear(connection, b"bid_made")
