"""All that a real server prints, through a day on which much goes wrong."""

import json
import os
import re
import signal
from types import SimpleNamespace

import pytest

from service.store import keys
from tests.support.api import OPERATOR_KEY, Client, ok, over_http, refused
from tests.support.serving import Server, eventually
from tests.support.tcp_redis import TcpRedis
from tests.support.web_processes import answer_on, connect, web_pids

pytestmark = pytest.mark.slow


PASSWORD, SEED = "a-redis-password", "a-chosen-seed"


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    with TcpRedis(password=PASSWORD) as redis:
        env = {"REDIS_URL": redis.url, "TRICKLOG_OPERATOR_KEY": OPERATOR_KEY, "TRICKLOG_LOG_REQUESTS": "all"}
        with Server(tmp_path_factory.mktemp("log"), workers=0, env=env) as server:
            day = _requests(server, redis)
            # One of gunicorn's processes, which it replaces, and then gunicorn, which the supervisor does.
            for index, news in ((1, "SIGKILL"), (0, "killed by signal 9")):
                web_pids(server, 1)
                os.kill(server.pids("webserver.app")[index], signal.SIGKILL)
                eventually(lambda news=news: news in server.output)
                ok(over_http(server.url).get("/healthz"))
    day.output = server.output
    opening = ("tricklog is at ", "Data: ", "History: ", "Warning: ")
    day.lines = [json.loads(line) for line in day.output.splitlines() if not line.startswith(opening)]
    return day


def _requests(server, redis):
    nobody = over_http(server.url)
    ann = nobody.sign_up()
    game = ann.create(setup={"seed": SEED, "dealer": 3})
    path, invite = f"/v1/games/{game['id']}", game["invite"]
    ok(nobody.get(path, invite=invite))
    ok(Client(nobody.http, OPERATOR_KEY).get(path))
    nobody.get(f"/v1/games/{invite}")
    nobody.get(f"/{ann.token}", {"X-Request-Id": ann.token})
    nobody.get(path, {"Authorization": ann.token, "X-Request-Id": OPERATOR_KEY})
    illegal = ann.move(game, {"type": "play", "card": game["hand"][0]}, headers={"X-Request-Id": "mine-1"})
    for text in (
        f"GET {path}?a=b c&invite={invite} HTTP/1.1\r\n\r\n",
        f"GET{path}?invite={invite}\r\n\r\n",
        f"GET {path} HTTP/1.1\r\nAuthorization Bearer {ann.token}\r\n\r\n",
    ):
        with connect(server, text) as connection:
            unparsed, _ = answer_on(connection)
    redis.client.hset(keys.player(ann.id), "v", ann.token)
    failed = ann.get(path, invite=invite)
    refused(failed, 500, "internal_error")
    return SimpleNamespace(ann=ann, game=game, illegal=illegal, unparsed=unparsed, failed=failed)


def about(day, response):
    return [line for line in day.lines if line.get("request_id") == response.headers["X-Request-Id"]]


def test_every_line_is_json_whichever_process_wrote_it(day):
    assert {line["process"] for line in day.lines} == {"web", "gunicorn", "supervisor"}
    for line in day.lines:
        assert line.keys() >= {"level", "pid", "logger", "message"}
        assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", line["time"])


def test_no_secret_reaches_the_log(day):
    secrets = day.ann.token[-24:], day.game["invite"], SEED, OPERATOR_KEY, PASSWORD
    assert [secret for secret in secrets if secret in day.output] == []
    assert not set(day.game["hand"]) & set(re.findall(r"\w+", day.output))


def test_a_request_is_found_by_the_id_that_its_client_chose(day):
    (line,) = about(day, day.illegal)
    wanted = {"request_id": "mine-1", "method": "POST", "operation": "makeMove", "status": 422}
    wanted |= {"code": "illegal_move", "player_id": day.ann.id, "game_id": day.game["id"]}
    assert line.items() >= (wanted | {"address": "127.0.0.1"}).items()


def test_a_request_that_could_not_be_parsed_has_a_line_and_an_id_too(day):
    (line,) = about(day, day.unparsed)
    assert (line["status"], line["code"]) == (400, "malformed_request")


def test_a_failure_is_logged_with_its_cause_under_its_requests_id(day):
    cause, answered = about(day, day.failed)
    assert (cause["level"], answered["level"], answered["status"]) == ("error", "warning", 500)
    assert "ValueError" in cause["exception"]
    assert "[hidden]" in cause["exception"]


def test_only_what_went_wrong_is_a_warning_or_worse(day):
    alarms = [line["process"] for line in day.lines if line["level"] != "info"]
    assert alarms == ["web", "web", "gunicorn", "supervisor"]
