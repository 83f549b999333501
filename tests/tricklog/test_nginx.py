"""deploy/nginx.conf in a real nginx. Only its ports and paths are changed."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest

from domain.logs import MAX_BYTES
from service.api.schemas.fields import MAX_WAIT_SECONDS
from service.settings import Settings
from tests.support.api import Client, a_legal_move, ok, over_http, refused
from tests.support.certificates import self_signed
from tests.support.paths import FIXTURES, ROOT
from tests.support.serving import Server, eventually
from tests.support.sockets import NetworkSocket
from tests.support.web_processes import Scrape

pytestmark = pytest.mark.slow


CONFIG = (ROOT / "deploy/nginx.conf").read_text()
CALLER = "127.0.0.2"
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin") or "nginx"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("nginx")


@pytest.fixture(scope="module")
def server(folder):
    env = {"TRICKLOG_LOG_REQUESTS": "all", "TRICKLOG_LIMITS": "signups=1"}
    with Server(folder, workers=0, env=env) as server:
        yield server


@contextmanager
def nginx(folder, upstream, more=None):
    """Gives a maker of callers, each from the address given. Every log is a `*.log` in `folder`."""
    certificate = self_signed(folder)
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    changes = {
        "listen 443": f"listen {address}",
        "127.0.0.1:8000": upstream,
        "/etc/ssl/tricklog/fullchain.pem": certificate,
        "/etc/ssl/tricklog/privkey.pem": certificate,
        "/var/log/nginx/tricklog.log": folder / "access.log",
    }
    site = CONFIG
    for old, new in (changes | (more or {})).items():
        assert site.count(old) == 1, old
        site = site.replace(old, str(new))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/nginx.pid; error_log {folder}/error.log info;"
    (folder / "nginx.conf").write_text(
        f"{main} events {{}} http {{ access_log {folder}/others.log; {temporary}\n{site} }}"
    )
    trust = ssl.create_default_context(cafile=certificate)

    def caller(origin):
        transport = httpx.HTTPTransport(verify=trust, local_address=origin)
        http = httpx.Client(base_url=f"https://{address}", transport=transport, timeout=60)
        return Client(stack.enter_context(http))

    with ExitStack() as stack:
        stderr = stack.enter_context((folder / "stderr.log").open("w"))
        command = [NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]
        process = stack.enter_context(subprocess.Popen(command, stderr=stderr))
        stack.callback(process.kill)
        eventually(lambda: process.poll() is not None or (folder / "nginx.pid").exists())
        assert process.poll() is None, (folder / "stderr.log").read_text()
        yield caller


@pytest.fixture(scope="module")
def caller(folder, server):
    with nginx(folder, server.url.removeprefix("http://")) as caller:
        yield caller


@pytest.fixture(scope="module")
def ann(caller):
    return caller(CALLER).sign_up()


def test_a_log_of_the_largest_size_is_taken_and_a_larger_one_is_told_the_limit(ann):
    def upload(size):
        log = json.loads((FIXTURES / "logs/spades.json").read_bytes())
        headers = ann.headers | {"Content-Type": "application/json"}
        return ann.http.post("/v1/replays", content=json.dumps({"log": log}).ljust(size), headers=headers)

    ok(upload(MAX_BYTES), 202)
    refused(upload(MAX_BYTES + 2**19), 413, "too_large")


def test_a_stream_and_a_long_poll_hear_of_a_move_while_they_are_open(ann, server):
    game = ann.create(setup={"dealer": 3})
    path = f"/v1/games/{game['id']}/stream"
    with ThreadPoolExecutor() as pool, ann.http.stream("GET", path, headers=ann.headers) as stream:
        ids = (int(line[3:].partition("-")[0]) for line in stream.iter_lines() if line.startswith("id:"))
        assert next(ids) <= game["version"]
        poll = pool.submit(ann.view, game, after=game["version"], wait=MAX_WAIT_SECONDS)
        eventually(lambda: Scrape(over_http(server.url))("open_streams") == 2)
        moved = ok(ann.move(game, a_legal_move(game)))
        assert moved["version"] in ids
        assert poll.result()["version"] == moved["version"]


def test_a_socket_is_passed_on_for_a_page_of_the_sites_own(ann):
    game, site = ann.create(setup={"dealer": 3}), str(ann.http.base_url).rstrip("/")
    trust = ssl.create_default_context()
    trust.check_hostname, trust.verify_mode = False, ssl.CERT_NONE
    with NetworkSocket(site, ssl=trust, origin=site).hello(ann.token) as client:
        client.follow(game)
        version = client.move(game, a_legal_move(game))["version"]
        assert client.next("event")["event"]["seq"] == version


def test_a_long_answer_is_compressed_and_its_etag_still_holds(ann):
    variants = ann.get("/v1/variants")
    assert variants.num_bytes_downloaded < len(variants.content) / 3
    path = f"/v1/games/{ann.create()['id']}"
    view = ann.get(path)
    assert view.headers["Content-Encoding"] == "gzip"
    assert ann.get(path, {"If-None-Match": view.headers["ETag"]}).status_code == 304


def test_the_caller_is_known_by_its_own_address_whatever_it_claims(ann, server):
    ok(ann.get("/v1/variants", {"X-Forwarded-For": "203.0.113.7", "X-Request-Id": "who-is-it"}))
    (line,) = eventually(lambda: [line for line in server.output.splitlines() if "who-is-it" in line])
    assert json.loads(line)["address"] == CALLER


@pytest.mark.parametrize("origin", ["127.0.0.1", "127.0.0.3"])
def test_each_caller_has_sign_ups_of_their_own_and_can_claim_no_more(ann, caller, origin):
    ben = caller(origin).sign_up("Ben")
    again = Client(ben.http).post("/v1/players", {"name": "Ben"}, headers={"X-Forwarded-For": "203.0.113.7"})
    refused(again, 429, "rate_limited")


@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-For": ""}, {"Connection": "X-Forwarded-For"}])
def test_the_metrics_are_not_public(caller, headers):
    refused(caller("127.0.0.1").get("/metrics", headers), 403, "forbidden")


def test_connections_to_tricklog_are_used_again(ann, server):
    def established():
        rows = map(str.split, Path("/proc/net/tcp").read_text().splitlines())
        return {row[1] for row in rows if row[2:4] == [f"0100007F:{httpx.URL(server.url).port:04X}", "01"]}

    ok(ann.get("/healthz"))
    before = established()
    for _ in range(10):
        ok(ann.get("/healthz"))
    assert set() < established() <= before


def test_an_invite_stays_out_of_every_log_whatever_goes_wrong(tmp_path):
    def status(method="GET", size=0, **more):
        headers = {"Referer": "https://cards.example/?invite=a-secret", "Authorization": "Bearer a-secret"}
        path = "/v1/games/1?invite=a-secret"
        return http.request(method, path, headers=headers | more, content=bytes(size)).status_code

    with socket.create_server(("127.0.0.1", 0)) as silent:
        upstream = f"127.0.0.1:{silent.getsockname()[1]}"
        with nginx(tmp_path, upstream, {"proxy_read_timeout 60s": "proxy_read_timeout 50ms"}) as caller:
            http = caller(CALLER).http
            statuses = [status()]
            silent.close()
            # The second body is buffered to a file, with a warning.
            statuses += [status(), status("POST", 2**20), status("POST", 10 * 2**20), status(Long="x" * 9000)]
            # Without that folder, the message is of the level `crit`.
            (tmp_path / "client_body").rmdir()
            statuses.append(status("POST", 2**20))
            assert statuses == [504, 502, 502, 413, 400, 500]
            access = tmp_path / "access.log"
            eventually(lambda: access.read_text().count("/v1/games/1 ") == len(statuses))

    assert sorted(map(int, re.findall(r"/v1/games/1 (\d+)", access.read_text()))) == sorted(statuses)
    assert re.search(r" 502 .* upstream=502\n", access.read_text())
    assert re.search(r" 413 .* upstream=-\n", access.read_text())
    assert [log.name for log in tmp_path.glob("*.log") if "a-secret" in log.read_text()] == []


def test_its_times_suit_the_servers():
    seconds = {name: int(value) for name, value in re.findall(r"(\w+_timeout) (\d+)s;", CONFIG)}
    assert seconds["proxy_read_timeout"] > MAX_WAIT_SECONDS
    assert seconds["keepalive_timeout"] < Settings.keep_alive_seconds
