"""docs/people.md, and the JavaScript library among other people."""

import json
import re
import subprocess
import threading
from contextlib import contextmanager

import pytest

from tests.end_to_end.clients.phones import HERE, NODE
from tests.end_to_end.clients.proxy import Proxy, first
from tests.end_to_end.clients.test_guides import follow
from tests.support.api import ok
from tests.support.paths import DOCS, ROOT
from tests.support.serving import eventually

pytestmark = pytest.mark.slow


PLAY = ROOT / "examples" / "play.mjs"


@contextmanager
def node(*arguments):
    """The program's process, whose lines can be read. It is killed if it takes too long."""
    with subprocess.Popen([*NODE, *arguments], stdout=subprocess.PIPE, text=True) as process:
        timer = threading.Timer(180, process.kill)
        timer.start()
        try:
            yield process
        finally:
            timer.cancel()
            process.kill()


def test_the_guide_works(served):
    follow((DOCS / "people.md").read_text(encoding="utf-8"), served.url)


def test_two_pairs_of_friends_find_each_other_and_play_a_deal(served):
    with node(PLAY, served.url, "spades", "wait") as ben, node(PLAY, served.url, "spades", "wait") as dan:
        ids = [re.search(r"[0-9a-f]{24}", friend.stdout.readline())[0] for friend in (ben, dan)]
        with node(PLAY, served.url, "spades", ids[0]) as ann, node(PLAY, served.url, "spades", ids[1]) as cat:
            told = [player.stdout.read() for player in (ann, ben, cat, dan)]
            assert [player.wait() for player in (ann, ben, cat, dan)] == [0] * 4
    assert len({story.splitlines()[-1] for story in told}) == 1
    for story in told:
        assert "Present: seats 0, 1, 2, 3." in story and "says well_played." in story
        assert len(set(re.findall(r"plays (\w\w)", story))) == 52


def test_a_home_screen_is_kept_right_through_a_lost_connection(served):
    ann, ben = served.sign_up(), served.sign_up()
    stays, ends, goes = (ben.create(seats="me open open open") for _ in range(3))
    lose_a_delete = first("other", "drop_answer")

    def plan(exchange):
        return lose_a_delete(exchange) if exchange.method == "DELETE" else None

    with (
        Proxy(served.url, plan, sockets=True) as proxy,
        node(HERE / "friend.mjs", proxy.url, ben.token, ben.id) as phone,
    ):
        lists = map(json.loads, phone.stdout)
        assert next(lists) == [game["id"] for game in (goes, ends, stays)]
        ok(ben.delete(f"/v1/games/{ends['id']}"), 204)
        assert next(lists) == [goes["id"], stays["id"]]
        proxy.plan = lambda exchange: "drop_request"
        proxy.cut_streams()
        eventually(lambda: any(exchange.fault for exchange in proxy.exchanges), "it to try again")
        ok(ben.delete(f"/v1/games/{goes['id']}"), 204)
        proxy.plan = plan
        assert next(lists) == [stays["id"]]
        offer = ok(ann.post("/v1/matches", {"variant": "spades", "pool": ann.id, "partner_id": ben.id}))
        assert next(lists) == [offer["id"], stays["id"]]
        assert {*next(lists), *next(lists)} == {stays["id"], "declined"}
    assert ann.view(offer)["seats"][2]["reserved_for"] is None
