"""What a load balancer needs of a server: notice before it stops, and a keep-alive time to suit."""

import os
import signal
import time

import httpx
import pytest

from tests.support.serving import Server, eventually
from tests.support.web_processes import answer_on, connect, served_by, web_pids
from tests.tricklog.playing import Player

pytestmark = pytest.mark.slow


LONG_DRAIN = {"TRICKLOG_DRAIN_SECONDS": 3600}


def readiness(server):
    return httpx.get(f"{server.url}/readyz", timeout=30, trust_env=False).status_code


def test_a_draining_server_is_not_ready_but_plays_on_until_a_second_signal(tmp_path):
    with Server(tmp_path, "--web", 2, env=LONG_DRAIN) as server:
        pids = web_pids(server, 2)
        callers = [served_by(server, pid, pids) for pid in pids]
        assert [caller.get("/readyz").status_code for caller in callers] == [200, 200]

        server.process.terminate()
        eventually(lambda: all(caller.get("/readyz").status_code == 503 for caller in callers))
        ann = Player(server.url)
        assert ann.move()["version"] < ann.move()["version"]

        for pid in pids:
            os.kill(pid, signal.SIGKILL)
        eventually(lambda: not set(pids) & set(server.pids()))
        assert readiness(server) == 503

        body = b'{"name": "Bob"}'
        head = f"POST /v1/players HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: {len(body)}"
        with connect(server, f"{head}\r\n\r\n") as in_hand, connect(server) as idle:
            assert b" 100 " in in_hand.recv(1000)
            idle.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
            answer_on(idle)
            server.process.terminate()
            assert idle.recv(1) == b""
            in_hand.sendall(body)
            assert answer_on(in_hand)[0].status == 201
        assert server.process.wait(60) == 0
    assert "Draining" in server.output


def test_the_port_closes_once_the_drain_is_over(tmp_path):
    with Server(tmp_path, workers=0, env={"TRICKLOG_DRAIN_SECONDS": 3}) as server:
        began = time.monotonic()
        assert server.stop() == 0
        assert time.monotonic() - began >= 3
        with pytest.raises(httpx.ConnectError):
            readiness(server)


def test_ctrl_c_does_not_drain(tmp_path):
    with Server(tmp_path, workers=0, env=LONG_DRAIN) as server:
        assert server.stop(signal.SIGINT) == 0
    assert "Draining" not in server.output


def test_an_idle_connection_is_kept_for_the_time_that_is_set(tmp_path):
    with (
        Server(tmp_path, workers=0, env={"TRICKLOG_KEEP_ALIVE_SECONDS": 1}) as server,
        connect(server, "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n") as idle,
    ):
        assert not answer_on(idle)[0].will_close
        # The socket's own timeout is shorter than the default time.
        assert idle.recv(1) == b""
