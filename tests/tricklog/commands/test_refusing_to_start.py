"""Whatever keeps tricklog from starting is said in one line."""

import socket
import subprocess

import pytest

from tests.service.features.webhooks.receiver import Receiver
from tests.support.serving import TRICKLOG, Server, environment
from tricklog.local_redis.data_folder import DataFolder

pytestmark = pytest.mark.slow


def refusal(folder, *arguments, **settings):
    result = subprocess.run(
        [*TRICKLOG, *map(str, arguments)],
        cwd=folder,
        env=environment(settings),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout) == (1, ""), result.stderr
    (line,) = result.stderr.splitlines()
    return line


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(tmp_path, "serve", "--port", port)


def test_a_host_that_is_no_address_is_named(tmp_path):
    assert "Check --host" in refusal(tmp_path, "serve", "--host", "a..b", "--port", 0)


@pytest.mark.parametrize(("command", "folder"), [("serve", "file"), ("worker", "file/data")])
def test_a_folder_that_cannot_be_written_is_named(tmp_path, command, folder):
    (tmp_path / "file").write_text("mine")
    line = refusal(tmp_path, command, "--data-dir", folder)
    assert f"Cannot write to the data folder {tmp_path / folder}: Not a directory" in line
    assert (tmp_path / "file").read_text() == "mine"


def test_a_second_server_on_one_folder_is_refused_and_the_first_goes_on(tmp_path):
    with Server(tmp_path, workers=0) as first:
        redis = first.pids("redis-server")
        assert f"Another tricklog server is using {first.data_dir}" in refusal(tmp_path, "serve", "--port", 0)
        assert first.readiness()["store"] == "ok"
        assert first.pids("redis-server") == redis


@pytest.mark.parametrize(
    ("command", "url"),
    [("serve", "redis://:hunter2@127.0.0.1:{port}"), ("worker", "postgres://me:hunter2@127.0.0.1:{port}")],
)
def test_a_wrong_redis_url_is_named_without_its_password(tmp_path, command, url):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        arguments = ["--port", 0] if command == "serve" else []
        line = refusal(tmp_path, command, *arguments, REDIS_URL=url.format(port=deaf.getsockname()[1]))
    assert "REDIS_URL" in line
    assert "hunter2" not in line
    assert not list(tmp_path.iterdir())


def test_a_wrong_setting_is_named_before_anything_is_made(tmp_path):
    assert "TRICKLOG_MAX_GAMES" in refusal(tmp_path, "serve", "--port", 0, TRICKLOG_MAX_GAMES="many")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", [("serve", "--port", 0), ("worker",), ("worker", "--lane", "turns")])
def test_a_proxy_that_no_webhook_could_pass_is_named(tmp_path, command):
    with Receiver() as receiver:
        line = refusal(
            tmp_path, *command, **receiver.env, http_proxy="ftp://me:hunter2@127.0.0.1", no_proxy=""
        )
    assert "http_proxy" in line
    assert "hunter2" not in line
    assert not list(tmp_path.iterdir())


def test_a_folder_that_holds_games_is_never_served_from_memory(tmp_path):
    (tmp_path / "tricklog-data/redis/appendonlydir").mkdir(parents=True)
    assert "Install Redis" in refusal(tmp_path, "serve", "--port", 0, PATH=tmp_path)


@pytest.mark.parametrize("command", [("serve", "--port", 0), ("worker",)])
def test_with_no_redis_at_all_a_throwaway_server_must_be_asked_for(tmp_path, command):
    line = refusal(tmp_path, *command, PATH=tmp_path)
    assert "REDIS_URL is not set" in line and "--in-memory" in line


def test_a_throwaway_server_takes_no_real_database(tmp_path):
    url = f"sqlite:///{tmp_path}/games"
    assert "Unset them" in refusal(tmp_path, "serve", "--port", 0, "--in-memory", TRICKLOG_DATABASE_URL=url)
    assert not list(tmp_path.iterdir())


def test_a_redis_that_will_lose_moves_is_refused_but_can_be_backed_up(tmp_path, redis_server):
    env = {"REDIS_URL": redis_server.url, "TRICKLOG_ACCEPT_DATA_LOSS": ""}
    for command in (("serve", "--port", 0), ("worker",)):
        line = refusal(tmp_path, *command, **env)
        assert "Give it appendonly yes and appendfsync always" in line and "ACCEPT_DATA_LOSS=on" in line
    subprocess.run([*TRICKLOG, "backup", "rescue.gz"], cwd=tmp_path, env=environment(env), check=True)


def test_damaged_data_is_reported_and_left_as_it_is(tmp_path):
    files = DataFolder(tmp_path / "tricklog-data").redis / "appendonlydir"
    files.mkdir(parents=True)
    (files / "appendonly.aof.manifest").write_text("file appendonly.aof.1.incr.aof seq 1 type i\n")
    (files / "appendonly.aof.1.incr.aof").write_text("not a command\r\n")
    assert "redis-check-aof" in refusal(tmp_path, "serve", "--port", 0)
    assert (files / "appendonly.aof.1.incr.aof").read_bytes() == b"not a command\r\n"
