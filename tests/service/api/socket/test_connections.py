"""The socket's handshake and frames, and its slow and rude clients, on a real server."""

import json
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from service.api.bodies import MAX_BODY
from tests.service.api.scenes import BID, at, my_bid
from tests.support.api import ok, over_http, refused
from tests.support.redis_server import RedisServer
from tests.support.serving import Server, eventually
from tests.support.sockets import NetworkSocket
from tests.support.web_processes import Scrape

pytestmark = pytest.mark.slow

LISTED = "https://app.example"


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as redis:
        yield redis


@pytest.fixture(scope="module")
def server(tmp_path_factory, redis):
    env = {"REDIS_URL": redis.url, "TRICKLOG_SLOW_CLIENT_SECONDS": 2, "TRICKLOG_CORS_ORIGINS": LISTED}
    env["TRICKLOG_LIMITS"] = "messages=100"
    with Server(tmp_path_factory.mktemp("socket"), "--web", 1, workers=0, env=env) as server:
        yield server
    assert "Traceback" not in server.all_output


@pytest.fixture
def ann(server):
    return over_http(server.url).sign_up()


def test_a_request_that_is_no_handshake_is_told_so(ann):
    assert "Upgrade" in refused(ann.get("/v1/socket"), 400, "malformed_request")["detail"]


def test_a_browsers_origin_must_be_the_servers_own_or_listed(server, ann):
    for origin in (server.url, LISTED):
        with NetworkSocket(server.url, origin=origin).hello(ann.token) as welcomed:
            assert welcomed.welcome["type"] == "welcome"
    for origin in ("https://other.example", f"{LISTED}.other.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus) as raised:
            NetworkSocket(server.url, origin=origin)
        assert json.loads(raised.value.response.body)["code"] == "forbidden"


def test_a_message_may_come_in_fragments_up_to_the_limit_on_a_body(server, ann):
    with NetworkSocket(server.url).hello(ann.token) as client:
        assert client.wire.ping().wait(30)
        client.wire.send(['{"type": "ping",', ' "id": "é"}'.ljust(MAX_BODY - 17)])
        assert client.next() == {"type": "answer", "id": "é", "status": 200}
        with suppress(ConnectionClosed):  # The server may close before the last, empty fragment is sent.
            client.wire.send(["x" * (MAX_BODY // 2 + 1)] * 2)
        assert client.closing().code == 1009


def test_a_flood_is_closed_and_another_socket_of_the_player_goes_on(server, ann):
    game = my_bid(ann)
    with NetworkSocket(server.url).hello(ann.token) as calm:
        calm.follow(game)
        for send in (lambda wire: wire.send('{"type": "ping"}'), lambda wire: wire.pong()):
            with NetworkSocket(server.url, max_queue=None).hello(ann.token) as rude:
                with suppress(ConnectionClosed):
                    for _ in range(2000):
                        send(rude.wire)
                assert rude.closing().code == 4429
        assert calm.move(game, BID)["status"] == 200


def test_a_client_that_stops_reading_gives_up_its_place_and_holds_up_nobody(server, ann):
    game, nobody = ann.create(seats="me open open open"), over_http(server.url)
    before, narrow = Scrape(nobody)("dropped_connections_total", reason="slow"), socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", urlsplit(server.url).port))
    deaf = NetworkSocket(server.url, sock=narrow, max_queue=1, close_timeout=0).hello(ann.token)
    with deaf, NetworkSocket(server.url).hello(ann.token) as other:
        deaf.follow(game), other.follow(game)

        def is_dropped():
            version = ann.join(game, seat=1 - ann.view(game)["you"])["version"]
            other.until(game, lambda view: view["version"] == version)
            return Scrape(nobody)("dropped_connections_total", reason="slow") > before

        eventually(is_dropped)
        eventually(lambda: Scrape(nobody)("open_streams") == 1)


def test_a_clean_close_is_absent_at_once_and_a_restart_says_so(server, ann):
    game = my_bid(ann)
    with NetworkSocket(server.url).hello(ann.token) as client:
        client.follow(game)
        assert ok(ann.get(at(game, "/presence")))["seats"] == [0]
    assert ok(ann.get(at(game, "/presence")))["seats"] == []
    with NetworkSocket(server.url).hello(ann.token) as client, NetworkSocket(server.url) as silent:
        last = client.follow(game)["event_id"]
        server.stop()
        assert client.closing().code == 1012
        assert silent.closing().code in (1006, 1012)
    server.start_again()
    ok(ann.move(game, BID))
    with NetworkSocket(server.url).hello(ann.token) as client:
        client.follow(game, last_event_id=last)
        assert client.next("event")["event"]["bid"] == 3
