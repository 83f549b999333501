"""The JavaScript library meets each kind of trouble by itself."""

import re
import subprocess

import pytest

from tests.end_to_end.clients.phones import HERE, NODE, Phone, events_of, moves_of
from tests.end_to_end.clients.proxy import RETRY_AFTER, Proxy, first
from tests.support.api import Client, ok
from tests.support.paths import ROOT
from tests.support.serving import eventually

pytestmark = pytest.mark.slow


ONE_DEAL = {"options": {"deals": 1}}


def play_through(served, plan, sockets=False, **settings):
    """The proxy, after a whole game in which the client missed nothing and doubled nothing."""
    ann = served.sign_up()
    game = ann.create(**ONE_DEAL)
    with Proxy(served.url, plan, sockets=sockets) as proxy, Phone(proxy.url, ann, game, **settings) as phone:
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


def test_the_example_program_calls_in_euchre(served):
    command = ["node", ROOT / "examples" / "play.mjs", served.url, "euchre"]
    told = subprocess.run(command, capture_output=True, text=True, timeout=180, check=True).stdout
    assert re.match(r"(Present.*\n)*Seat \d calls \w+", told)
    assert told.splitlines()[-1].startswith("Final scores: ")


def test_the_example_program_stops_and_says_what_is_wrong(served):
    def said(*arguments):
        command = ["node", ROOT / "examples" / "play.mjs", *arguments]
        run = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert run.returncode == 1
        return run.stderr

    assert "must begin with http://" in said(served.url.replace("http://127.0.0.1", "localhost"))
    assert re.fullmatch(r"/variant: .*\n", said(served.url, "snap"))


def test_the_stores_keep_their_promises(served):
    run = subprocess.run(
        [*NODE, HERE / "stores.mjs", served.url], capture_output=True, text=True, timeout=200
    )
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("sockets", [True, False])
def test_only_what_react_native_has_is_enough(served, sockets):
    proxy = play_through(served, first("move", "drop_answer"), sockets, native=True)
    assert ("SOCKET" in {exchange.method for exchange in proxy.of("move")}) == sockets


@pytest.mark.parametrize("sockets", [True, False])
def test_a_move_whose_answer_never_comes_is_sent_again_with_its_key(served, sockets):
    proxy = play_through(served, first("move", "silent_answer"), sockets, timeoutMs=2000)
    (lost,) = [exchange for exchange in proxy.of("move") if exchange.fault]
    keys = [exchange.headers["idempotency-key"] for exchange in proxy.of("move")]
    assert keys.count(lost.headers["idempotency-key"]) > 1


def test_long_polls_stand_in_for_the_socket_until_it_can_be_had(served):
    ann = served.sign_up()
    game = ann.create(seats="me open open open")
    with Proxy(served.url) as proxy, Phone(proxy.url, ann, game) as phone:
        ok(ann.post(f"/v1/games/{game['id']}/seats", {"kind": "bot"}))
        eventually(lambda: len(phone.events) == 2 and phone.all("connection") == ["polling"], "a poll")
        proxy.sockets = True
        eventually(lambda: phone.all("connection") == ["polling", "socket"], "the socket")
        ok(ann.post(f"/v1/games/{game['id']}/seats", {"kind": "bot"}))
        eventually(lambda: phone.events == events_of(ann, game), "the next event")


@pytest.mark.parametrize("part", ["/moves", "last_event_id="])
def test_nothing_is_sent_again_before_retry_after(served, part):
    faults = iter(["busy"])
    proxy = play_through(served, lambda exchange: next(faults, None) if part in exchange.path else None)
    refused, again, *_ = [exchange for exchange in proxy.exchanges if part in exchange.path]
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

    with Proxy(served.url, offline) as proxy, Phone(proxy.url, ann, game, retryMs=400) as phone:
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
        eventually(lambda: phone.events, "the table to load")
        ok(ann.delete(f"/v1/players/me/tokens/{token['id']}"), 204)
        phone.finish()
    assert phone.all("refused") == ["unauthenticated"]
