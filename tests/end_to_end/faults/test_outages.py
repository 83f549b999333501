"""Real outages, each longer than the clock. No player loses a turn, and the clock then runs again."""

import os
import signal
import time

import pytest

from domain.parsing import milliseconds
from tests.support.api import ok, over_http
from tests.support.serving import Server, eventually

pytestmark = pytest.mark.slow


TURN_SECONDS, OUTAGE_SECONDS = 4, 5


def freeze(naming):
    def outage(server):
        pids = server.pids(naming)
        for number in (signal.SIGSTOP, signal.SIGCONT):
            back = time.time()
            for pid in pids:
                os.kill(pid, number)
            time.sleep(OUTAGE_SECONDS if number == signal.SIGSTOP else 0)
        return back

    return outage


def stop_everything(server):
    server.stop()
    time.sleep(OUTAGE_SECONDS)
    back = time.time()
    server.start()
    return back


@pytest.mark.parametrize(
    "outage", [freeze("webserver.app"), freeze("redis-server"), stop_everything], ids=["web", "redis", "all"]
)
def test_the_clock_stands_still(tmp_path, outage):
    with Server(tmp_path) as server:
        ann = over_http(server.url).sign_up()
        game = ann.create(setup={"dealer": 3}, turn_seconds=TURN_SECONDS)
        back = outage(server)
        ann.http = over_http(server.url).http

        def timed_out():
            answer = ann.get(f"/v1/games/{game['id']}/events")
            return answer.status_code == 200 and [e for e in ok(answer)["items"] if e.get("by") == "clock"]

        assert milliseconds(eventually(timed_out, "the clock")[0]["at"]) > back * 1000 + 5000
