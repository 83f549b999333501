"""examples/tricklog.mjs meets each kind of trouble by itself."""

import re
import subprocess

import pytest

from tests.end_to_end.clients.phones import Phone, events_of, moves_of
from tests.end_to_end.clients.proxy import RETRY_AFTER, Proxy, first
from tests.support.api import Client, ok
from tests.support.paths import ROOT
from tests.support.serving import eventually

pytestmark = pytest.mark.slow


ONE_DEAL = {"options": {"deals": 1}}


def play_through(served, plan, **settings):
    """The proxy, after a whole game in which the client missed nothing and doubled nothing."""
    ann = served.sign_up()
    game = ann.create(**ONE_DEAL)
    with Proxy(served.url, plan) as proxy, Phone(proxy.url, ann, game, **settings) as phone:
        phone.finish()
    assert phone.all("event") == events_of(ann, game)
    assert phone.events[-1]["type"] == "game_finished"
    assert phone.all("made") == moves_of(ann, game)
    return proxy


@pytest.mark.parametrize(("variant", "cards"), [("spades", 52), ("black_maria", 51)])
def test_the_example_program_tells_a_whole_deal(served, variant, cards):
    command = ["node", ROOT / "examples" / "play.mjs", served.url, variant]
    told = subprocess.run(command, capture_output=True, text=True, timeout=180, check=True).stdout
    played = re.findall(r"plays (\w\w)", told)
    assert len(played) == len(set(played)) == cards
    assert told.splitlines()[-1].startswith("Final scores: ")


def test_the_example_program_stops_and_says_what_is_wrong(served):
    def said(*arguments):
        command = ["node", ROOT / "examples" / "play.mjs", *arguments]
        run = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert run.returncode == 1
        return run.stderr

    assert "must begin with http://" in said(served.url.replace("http://127.0.0.1", "localhost"))
    assert re.fullmatch(r"/variant: .*\n", said(served.url, "snap"))


def test_a_stream_that_goes_silent_is_given_up_and_resumed(served):
    streams = []

    def until_one_is_silenced(exchange):
        if exchange.kind != "stream" or any(stream.fault for stream in streams):
            return None
        streams.append(exchange)
        return "silent_stream"

    play_through(served, until_one_is_silenced, silenceMs=1000)
    assert "silent_stream" in [stream.fault for stream in streams]


def test_a_move_whose_answer_never_comes_is_sent_again_with_its_key(served):
    lost, *later = play_through(served, first("move", "silent_answer"), answerMs=1000).of("move")
    assert lost.fault == "silent_answer"
    assert later[0].headers["idempotency-key"] == lost.headers["idempotency-key"]


@pytest.mark.parametrize("kind", ["move", "stream"])
def test_nothing_is_sent_again_before_retry_after(served, kind):
    refused, again, *_ = play_through(served, first(kind, "busy")).of(kind)
    assert again.at - refused.at >= RETRY_AFTER


def test_lost_answers_to_a_new_game_make_one_game(served):
    ann, plan = served.sign_up(), first("other", "drop_answer", "cut_answer")
    with (
        Proxy(served.url, plan) as proxy,
        Phone(proxy.url, ann, plan={"variant": "hearts", **ONE_DEAL}) as phone,
    ):
        phone.finish()
    assert [exchange.replayed for exchange in proxy.of("other")[:3]] == [False, True, True]
    assert [game["status"] for game in ok(ann.get("/v1/games"))["items"]] == ["finished"]


def test_a_move_that_is_held_up_is_not_made_on_a_later_turn(served):
    ann = served.sign_up()
    game = ann.create(**ONE_DEAL, setup={"dealer": 3})

    def offline(exchange):
        return "drop_request" if exchange.kind == "move" else None

    with Proxy(served.url, offline) as proxy, Phone(proxy.url, ann, game) as phone:
        eventually(lambda: proxy.of("move"), "the phone to bid")
        ok(ann.move(game, {"type": "bid", "bid": 5}))  # On her other device.
        eventually(lambda: ann.view(game)["legal"], "her next turn")
        proxy.plan = first("move")
        phone.finish()
    assert phone.all("stale")[0] == {"type": "bid", "bid": 1}
    assert [{"type": "bid", "bid": 5}, *phone.all("made")] == moves_of(ann, game)


def test_a_revoked_token_ends_the_loop_and_is_not_tried_again(served):
    ann = served.sign_up()
    game, token = ann.create(seats="me open open open"), ok(ann.post("/v1/players/me/tokens"), 201)
    with Phone(served.url, Client(served.http, token["token"]), game) as phone:
        eventually(lambda: phone.events, "the stream to open")
        ok(ann.delete(f"/v1/players/me/tokens/{token['id']}"), 204)
        phone.finish()
    assert phone.all("refused") == ["unauthenticated"]


def test_a_spectator_follows_by_invite_until_the_app_stops_it(served):
    game = served.sign_up().create(seats="me open open open")
    with Phone(served.url, served, game, invite=game["invite"], leaveAt=1) as phone:
        phone.finish()
    assert [event["type"] for event in phone.events] == ["game_created"]
    assert phone.all("view")[0]["you"] is None
