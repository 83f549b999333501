"""docker-compose.yml, as far as it can be checked without Docker."""

import os
import signal
import subprocess
import time

import psycopg
import pytest
import redis
import yaml

from tests.support.paths import ROOT
from tests.support.postgres import PostgresServer
from tests.support.serving import Server, eventually
from tests.tricklog.playing import Player

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]


@pytest.mark.parametrize("name", ["api", "worker"])
def test_the_operators_file_has_the_last_word(name):
    assert SERVICES[name]["env_file"][-1] == {"path": ".env", "required": False}
    assert "environment" not in SERVICES[name]


def defaults(**given):
    """deploy/compose.env, whose `${...}` Compose reads as a shell does."""
    script = ["/bin/sh", "-ac", '. "$0"; /usr/bin/env', ROOT / SERVICES["api"]["env_file"][0]]
    lines = subprocess.check_output(script, env=given, text=True).splitlines()
    return dict(line.split("=", 1) for line in lines if line.startswith(("REDIS_", "TRICKLOG_")))


@pytest.mark.parametrize("name", ["api", "worker"])
@pytest.mark.parametrize(
    ("store", "setting"), [("redis", "REDIS_URL"), ("postgres", "TRICKLOG_DATABASE_URL")]
)
def test_a_store_is_waited_for_kept_and_reached_only_by_its_socket(name, store, setting):
    assert SERVICES[name]["depends_on"][store] == {"condition": "service_healthy"}
    assert SERVICES[store]["network_mode"] == "none"
    data, socket = SERVICES[store]["volumes"]
    assert data in ("games:/data", "history:/var/lib/postgresql/data")
    assert {data.partition(":")[0], socket.partition(":")[0]} <= COMPOSE["volumes"].keys()
    assert f"{socket}:ro" in SERVICES[name]["volumes"]
    assert socket.partition(":")[2] in defaults()[setting]


def test_the_host_is_a_trusted_proxy_only_while_nobody_else_can_reach_the_port():
    assert SERVICES["api"]["ports"] == ["${PUBLISH:-127.0.0.1:8000}:8000"]
    assert defaults()["TRICKLOG_TRUSTED_PROXIES"] == "gateway"
    assert defaults(PUBLISH="0.0.0.0:80")["TRICKLOG_TRUSTED_PROXIES"] == "none"


@pytest.mark.slow
def test_its_commands_and_urls_work_and_its_redis_forgets_within_a_day(tmp_path):
    def here(text):
        return text.replace("/run/redis", str(postgres.folder)).replace(
            "/run/postgresql", str(postgres.folder)
        )

    # In place of the image's user and entry point, and of the hours.
    stand_ins = {"chown": "", "docker-entrypoint.sh": 'exec "$@"', "sleep": "exec /bin/sleep 0.1"}
    for name, script in stand_ins.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    (left_by_a_kill := tmp_path / "temp-rewriteaof-7.aof").touch()

    with PostgresServer() as postgres:
        with psycopg.connect(postgres.new_database(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {SERVICES['postgres']['environment']['POSTGRES_USER']}")
        bundled = subprocess.Popen(
            map(here, SERVICES["redis"]["command"]),
            cwd=tmp_path,
            env=os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"},
            start_new_session=True,
        )
        try:
            health = here(SERVICES["redis"]["healthcheck"]["test"][1])
            eventually(lambda: subprocess.call(health, shell=True) == 0, "Redis's health check")
            env = {name: here(value) for name, value in defaults().items()}
            with Server(tmp_path, workers=0, env=env | {"TRICKLOG_ACCEPT_DATA_LOSS": ""}) as server:
                assert server.readiness() == {"store": "ok", "durable": True, "workers": 0, "database": "ok"}
                Player(server.url)
            assert not left_by_a_kill.exists()

            (base,) = tmp_path.glob("appendonlydir/*.1.base.rdb")
            os.utime(base, (time.time() - 22.1 * 3600,) * 2)
            eventually(lambda: not base.exists(), "the daily rewrite")
            assert redis.Redis.from_url(env["REDIS_URL"]).config_get("port") == {"port": "0"}
        finally:
            os.killpg(bundled.pid, signal.SIGKILL)
            bundled.wait()
