"""Slow and idle clients of a real server."""

import select
import socket
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.api import ok, over_http
from tests.support.redis_server import RedisServer
from tests.support.serving import TRICKLOG, Server, eventually
from tests.support.web_processes import Scrape, answer_on, connect

pytestmark = pytest.mark.slow


HEALTH = "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
OPEN_FILES = 200


@contextmanager
def serving(folder, seconds, **how):
    with RedisServer() as redis:
        env = {"REDIS_URL": redis.url, "TRICKLOG_SLOW_CLIENT_SECONDS": seconds, "TRICKLOG_MAX_STREAMS": 20}
        with Server(folder, workers=0, env=env, **how) as server:
            yield server
    assert "Traceback" not in server.output


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("slow"), 3) as server:
        yield server


def is_closed(connection):
    try:
        return bool(select.select([connection], [], [], 0)[0]) and not connection.recv(1, socket.MSG_PEEK)
    except ConnectionError:
        return True


def test_those_who_keep_the_server_waiting_are_hung_up_on_and_those_who_wait_for_it_are_not(server):
    """They are all tried together, since each takes the whole time."""
    nobody = over_http(server.url)
    ann, before = nobody.sign_up(), Scrape(nobody)("dropped_connections_total", reason="slow")
    game = ann.create(setup={"dealer": 3})
    path, post = f"/v1/games/{game['id']}", "POST /v1/players HTTP/1.1\r\nHost: x\r\n"
    with ExitStack() as stack:
        kept = stack.enter_context(connect(server, HEALTH))
        answer_on(kept)
        stream = stack.enter_context(ann.http.stream("GET", f"{path}/stream", headers=ann.headers))
        silent = stack.enter_context(connect(server))
        refused_unread = connect(server, "POST /nowhere HTTP/1.1\r\nHost: x\r\nContent-Length: 9000\r\n\r\n")
        assert answer_on(stack.enter_context(refused_unread))[0].status == 404
        trickling = [
            refused_unread,
            stack.enter_context(connect(server, f"{post}X-Slow: ")),
            stack.enter_context(connect(server, f"{post}Content-Length: 9000\r\n\r\n")),
            stack.enter_context(connect(server, f"{post}Transfer-Encoding: chunked\r\n\r\n2328\r\n")),
        ]

        def all_are_closed():
            for connection in [each for each in trickling if not is_closed(each)]:
                try:
                    connection.send(b" ")
                except ConnectionError:
                    continue
            return all(map(is_closed, (silent, *trickling)))

        eventually(all_are_closed)
        assert Scrape(nobody)("dropped_connections_total", reason="slow") - before >= 5

        kept.sendall(HEALTH.encode())
        assert answer_on(kept)[0].status == 200
        ok(ann.move(game, {"type": "bid", "bid": 3}))
        ok(ann.delete(path), 204)
        assert "bid_made" in stream.read().decode()


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="Only Linux tells of an unread stream.")
def test_a_stream_or_a_file_that_is_not_read_gives_up_its_place(server):
    nobody = over_http(server.url)
    ann, before = nobody.sign_up(), Scrape(nobody)("dropped_connections_total", reason="slow")
    game = ann.create(seats="me open open open", visibility="public")
    files = "GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 20
    request = f"GET /v1/games/{game['id']}/stream?view=true HTTP/1.1\r\nHost: x\r\n\r\n"
    with connect(server, request, window=1024) as stream, connect(server, files, window=1024):
        assert stream.recv(12) == b"HTTP/1.1 200"

        def both_are_dropped():
            ann.join(game, seat=1 - ann.view(game)["you"])
            return Scrape(nobody)("dropped_connections_total", reason="slow") - before >= 2

        eventually(both_are_dropped)
        eventually(lambda: Scrape(nobody)("open_streams") == 0)


def test_more_idle_connections_than_a_process_can_hold_keep_out_no_move_and_end_no_stream(tmp_path):
    few_files = ("sh", "-c", f'ulimit -n {OPEN_FILES} && exec "$@"', "sh", *TRICKLOG)
    with serving(tmp_path, 3600, program=few_files) as server, ExitStack() as stack:
        ann = over_http(server.url).sign_up()
        game = ann.create(setup={"dealer": 3})
        path = f"/v1/games/{game['id']}/stream"
        stream = stack.enter_context(ann.http.stream("GET", path, headers=ann.headers))
        unfinished = "POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n"
        for text in ("", "GET /", HEALTH, unfinished):
            for _ in range(OPEN_FILES * 2 // 3):
                stack.enter_context(connect(server, text))

        ok(ann.move(game, {"type": "bid", "bid": 3}))
        ok(ann.delete(f"/v1/games/{game['id']}"), 204)
        assert "bid_made" in stream.read().decode()
        assert Scrape(over_http(server.url))("dropped_connections_total", reason="crowded") > OPEN_FILES


@pytest.mark.parametrize(
    ("text", "status", "code"),
    [
        (f"GET /v1/games?x={'x' * 200_000} HTTP/1.1\r\nHost: x\r\n\r\n", 414, "too_large"),
        (f"GET / HTTP/1.1\r\nHost: x\r\nCookie: {'x' * 9000}\r\n\r\n", 431, "too_large"),
        ("GET / HTTP/1.1\r\nHost: x\r\n" + "A: b\r\n" * 100 + "\r\n", 431, "too_large"),
        ("GET / HTTP/1.1\r\nHost: x\r\n" + f"A: {'b' * 8000}\r\n" * 10 + "\r\n", 431, "too_large"),
        ("GET /a b HTTP/1.1\r\nHost: x\r\n\r\n", 400, "malformed_request"),
        ("GET / HTTP/1.1\r\nHost: x\r\nno colon\r\n\r\n", 400, "malformed_request"),
        ("POST / HTTP/1.1\r\nHost: x\r\nContent-Length: -1\r\n\r\n", 400, "malformed_request"),
        ("POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: magic\r\n\r\n", 400, "malformed_request"),
        (
            "POST /v1/players HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
            400,
            "malformed_request",
        ),
        ("\x16\x03\x01\x02\xff\r\n\r\n", 400, "malformed_request"),
    ],
    ids=["url", "header", "headers", "head", "space", "colon", "length", "coding", "chunk", "tls"],
)
def test_a_request_that_is_not_sound_http_gets_a_problem_like_any_other(server, text, status, code):
    with connect(server, text) as connection:
        response, problem = answer_on(connection)
        assert response.headers["Content-Type"] == "application/problem+json"
        assert (response.status, problem["status"], problem["code"]) == (status, status, code)
        assert problem.keys() == {"type", "title", "status", "code", "detail"}
        assert response.headers["X-Request-Id"]
        eventually(lambda: is_closed(connection))


def test_a_body_that_is_too_large_is_answered_and_its_connection_goes_on(server):
    body = "x" * 2**20
    post = f"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    with connect(server, post) as connection:
        assert answer_on(connection)[0].status == 413
        connection.sendall(HEALTH.encode())
        assert answer_on(connection)[0].status == 200


def test_a_refused_body_is_not_read_for_ever(server):
    post = f"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: {2**40}\r\n\r\n"
    with connect(server, post) as connection, pytest.raises(ConnectionError):
        for _ in range(100):
            connection.sendall(b"x" * 2**20)
