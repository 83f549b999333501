"""Webhooks from a running `tricklog serve`."""

import os
import signal

import pytest

from service.features.webhooks import WEBHOOKS
from tests.service.features.webhooks.receiver import SECRET
from tests.support.api import a_legal_move, over_http
from tests.support.serving import Server, eventually

pytestmark = pytest.mark.slow


SENDERS = WEBHOOKS.jobs[0].at_once


@pytest.fixture
def server(tmp_path, receiver):
    env = {"TRICKLOG_RATE_LIMITS": "off", "no_proxy": "localhost,127.0.0.1,fd00::/8"}
    env["TRICKLOG_WEBHOOK_EVENTS"] = "game.started turn.started game.ended"
    with Server(tmp_path, env=receiver.env | env) as server:
        yield server
    for secret in ("a-secret", receiver.url.split("/")[2], SECRET.removeprefix("whsec_")):
        assert secret not in server.output


@pytest.fixture
def ann(server):
    return over_http(server.url).sign_up()


def test_a_webhook_outlives_the_worker_that_was_sending_it(server, ann, receiver):
    receiver.manner = "silent"
    ann.create("spades", "me bot bot bot", setup={"dealer": 0}, bot_delay_ms=10_000)
    first = eventually(lambda: receiver.attempts)[0]
    [worker] = server.pids("lane turns")
    os.kill(worker, signal.SIGKILL)
    receiver.manner = 204
    eventually(lambda: first.message in receiver.taken(), "the webhook to be sent again")
    assert {attempt.id for attempt in receiver.attempts if attempt.message == first.message} == {first.id}


def test_a_trickling_receiver_delays_no_game_and_gets_the_backlog_once_it_is_well(server, ann, receiver):
    receiver.manner = "trickling"
    for _ in range(2 * SENDERS):
        ann.create("spades", "me random random random", setup={"dealer": 3})
    eventually(lambda: len(receiver.attempts) >= SENDERS, "every sender to be held")

    view = ann.create("spades", "me random random random", options={"deals": 1})
    while view["status"] == "playing":
        if view["legal"]:
            ann.move(view, a_legal_move(view))
        view = ann.view(view, after=view["version"], wait=30)
    assert view["status"] == "finished" and not receiver.taken()

    eventually(lambda: len(receiver.attempts) > SENDERS, "the senders to come free")
    receiver.manner = 204
    receiver.closing.set()  # Or those that are held again would wait out the time limit too.
    # Each waiting game's start and turn; and the played one's start, bid, thirteen cards and end.
    eventually(lambda: len(receiver.taken()) == 2 * SENDERS * 2 + 16, "the backlog")
    assert "failed: JobTimeoutException" in server.output
