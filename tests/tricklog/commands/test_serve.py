"""`tricklog serve` on an ordinary day."""

import shutil
import signal
import socket
import stat

import httpx
import pytest
import redis

from tests.support.serving import Running, Server, eventually, processes
from tests.tricklog.playing import Player
from tricklog.commands.open_store import open_store

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def no_redis_url(monkeypatch):
    monkeypatch.delenv("REDIS_URL", raising=False)


def raw_request(server, text):
    url = httpx.URL(server.url)
    connection = socket.create_connection((url.host, url.port), timeout=30)
    connection.sendall(text.encode())
    return connection


def test_it_serves_from_an_awkward_folder_and_keeps_it_private(tmp_path):
    for name in ("domain", "service", "workers", "tricklog"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("raise SystemExit('the wrong package')")
    data = tmp_path / 'Zoë\'s "games" #1 100%' / ("long" * 30)

    with Server(tmp_path, "--data-dir", data, "--web", 2) as server:
        first, second = server.output.splitlines()[:2]
        assert first == f"tricklog is at {server.url}"
        assert second.startswith(f"Data: {data} (safe")
        assert server.readiness() == {"store": "ok", "durable": True, "workers": 1, "database": "ok"}
        assert len(server.pids("webserver.app")) == 3
        ann = Player(server.url)
        assert ann.move()["version"] < ann.move()["version"]

        for path in (data / "redis", *(data / "redis").rglob("*")):
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
        with open_store(data) as store:
            config = redis.Redis.from_url(store.settings.redis_url, decode_responses=True).config_get()
        assert [config[name] for name in ("port", "appendonly", "appendfsync", "maxmemory-policy")] == [
            "0",
            "yes",
            "always",
            "noeviction",
        ]
        assert server.readiness()["store"] == "ok"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_stopping_finishes_a_request_but_waits_for_no_stream(tmp_path, number):
    with Server(tmp_path, workers=0) as server:
        ann, children = Player(server.url), server.pids()
        body = '{"name": "Bob"}'
        slow = raw_request(
            server,
            "POST /v1/players HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\n"
            f"Content-Length: {len(body)}\r\n\r\n",
        )
        assert b" 100 " in slow.recv(1000)
        idle = raw_request(server, "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        assert b" 200 " in idle.recv(1000)

        with slow, idle, ann.http.stream("GET", f"{ann.game}/stream") as stream:
            lines = stream.iter_lines()
            next(lines)
            server.process.send_signal(number)
            # Both end while the slow request is still open, so neither was cut off by the time limit.
            list(lines)
            while idle.recv(1000):
                pass
            slow.sendall(body.encode())
            assert b" 201 " in slow.recv(1000)

        assert server.process.wait(60) == 0
        assert not set(children) & processes().keys()
        assert len(server.output.splitlines()) == 3, server.output


def test_a_worker_shares_the_folders_redis_and_the_last_to_leave_stops_it(tmp_path):
    with Running(tmp_path, "worker", "--lane", "turns") as worker:
        (private,) = worker.pids("redis-server")
        with Server(tmp_path, workers=0) as server:
            ann = Player(server.url)
            assert ann.move()["version"] < ann.move()["version"]
            assert worker.stop() == 0
            assert server.readiness()["store"] == "ok"
            assert private in processes()
        assert private not in processes()


def test_redis_is_stopped_even_if_its_folder_was_deleted(tmp_path):
    with open_store(tmp_path / "data") as store:
        pid = redis.Redis.from_url(store.settings.redis_url).info()["process_id"]
        shutil.rmtree(tmp_path / "data")
    assert pid not in processes()


def test_redis_url_is_used_instead_of_a_folder_and_its_password_is_not_shown(tmp_path):
    with open_store(tmp_path / "elsewhere") as store:
        client = redis.Redis.from_url(store.settings.redis_url)
        client.config_set("appendfsync", "no")
        client.config_set("requirepass", "hunter2")
        env = {"REDIS_URL": store.settings.redis_url.replace("unix://", "unix://:hunter2@")}
        with Server(tmp_path, workers=0, env=env) as server, Running(tmp_path, "worker", env=env) as worker:
            eventually(lambda: server.readiness()["workers"] == 1)
            assert len(worker.pids("supervisor.lane")) == 3
    assert not server.data_dir.exists()
    for output in (server.output, worker.output):
        assert f"Data: {store.settings.redis_url} (NOT safe" in output
        assert "appendfsync" in output
        assert "hunter2" not in output
