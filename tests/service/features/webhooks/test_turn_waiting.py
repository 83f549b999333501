"""`turn.waiting`: once a turn, for a player who has neither moved nor got the game open."""

from contextlib import contextmanager

import pytest

from domain.parsing import milliseconds
from service.features.webhooks.messages import WebhookMessages
from service.features.webhooks.outbox import Outbox
from tests.service.api.euchre_table import call, discard, seated
from tests.service.api.scenes import BID, at, move_on, my_bid, shared
from tests.support.api import ok

pytestmark = pytest.mark.slow


@pytest.fixture
def settings():
    return {"webhook_events": ("turn.waiting",)}


@pytest.fixture
def nudged(api, heard):
    """Who is nudged once this many more seconds have passed."""

    def nudged(seconds):
        api.wait(seconds)
        return [player_id for message in heard() for player_id in message["data"]["player_ids"]]

    return nudged


def test_it_comes_once_when_the_time_is_up(api, ann, post, heard, nudged):
    game = my_bid(ann, turn_seconds=600)
    assert nudged(25) == []
    api.wait(5)
    (message,) = heard()
    about = {"game_id": game["id"], "version": game["version"], "deadline": game["deadline"], "metadata": {}}
    assert message["data"] == about | {"player_ids": [ann.id], "seat": 0, "room": None, "tournament_id": None}
    assert message["timestamp"] > game["updated_at"]
    assert nudged(300) == [] and not post.waiting()


@pytest.mark.parametrize("settings", [{"webhook_events": ("turn.waiting",), "nudge_seconds": 100}])
def test_the_time_is_a_setting(ann, nudged):
    my_bid(ann)
    assert (nudged(95), nudged(5)) == ([], [ann.id])


def test_a_player_who_moves_in_time_is_not_nudged_for_that_turn(api, ann, post, nudged):
    game = my_bid(ann)
    api.wait(20)
    move_on(ann, game)
    api.work(game)
    assert ann.view(game)["legal"]
    assert (nudged(15), nudged(15)) == ([], [ann.id])
    assert not post.waiting()


def test_while_passing_each_is_judged_alone(ann, ben, nudged):
    game = ann.create("hearts", "me open bot bot")
    ben.join(game)
    move_on(ben, game)
    assert nudged(30) == [ann.id]


def test_a_look_at_a_blind_hand_does_not_end_the_turn(ann, nudged):
    game = ann.create(options={"blind_nil": True}, setup={"scores": [0, 200], "dealer": 3})
    ok(ann.move(game, {"type": "blind", "blind": False}))
    assert (nudged(30), nudged(60)) == ([ann.id], [])


def test_nobody_is_nudged_who_has_left_or_whose_game_has_ended(ann, ben, post, nudged):
    ok(ann.delete(at(shared(ann, ben), "/seats/0")), 204)
    ok(ann.delete(at(my_bid(ann))), 204)
    assert nudged(30) == [] and not post.waiting()


def test_a_player_who_leaves_and_returns_is_nudged_once(ann, ben, nudged):
    game = shared(ann, ben)
    ok(ann.delete(at(game, "/seats/0")), 204)
    ann.join(game)
    assert nudged(30) == [ann.id]


def test_a_retry_is_dropped_once_the_player_has_moved(ann, post, receiver, nudged):
    game, receiver.manner = my_bid(ann), 503
    assert nudged(30) == [] and len(post.waiting()) == 1
    receiver.manner = 204
    ok(ann.move(game, BID))
    assert nudged(2) == [] and not post.waiting()


def test_the_end_of_an_outage_does_not_bring_it_forward(api, ann, nudged):
    my_bid(ann)
    Outbox(api.store.client).hasten(api.store.clock.now())
    assert (nudged(1), nudged(29)) == ([], [ann.id])


@contextmanager
def watching(api, player, game):
    """The player has the game's stream open."""
    with api.app.test_client().get(at(game, "/stream"), headers=player.headers) as stream:
        next(iter(stream.response))
        yield


def test_a_player_who_is_present_is_nudged_only_once_they_have_gone(api, ann, post, nudged):
    game = my_bid(ann)
    api.wait(30)
    with watching(api, ann, game):
        assert nudged(0) == [] and len(post.waiting()) == 1
        Outbox(api.store.client).hasten(api.store.clock.now())
        assert min(post.waiting().values()) > api.store.clock.now()
    assert (nudged(16), nudged(60)) == ([ann.id], [])


def test_a_player_who_was_present_and_then_moves_is_never_nudged(api, ann, post, nudged):
    game = my_bid(ann)
    api.wait(30)
    with watching(api, ann, game):
        assert nudged(0) == []
        ok(ann.move(game, BID))
    assert nudged(60) == [] and not post.waiting()


def test_another_players_presence_counts_for_nothing(api, ann, ben, nudged):
    game = shared(ann, ben)
    api.wait(30)
    with watching(api, ben, game):
        assert nudged(0) == [ann.id]


@pytest.mark.parametrize("seconds", [10, 30, 600])
@pytest.mark.parametrize("nudge", [5, 30, 1000])
def test_it_comes_with_over_a_third_of_the_turn_left_even_to_one_who_seems_present(
    api, ann, post, heard, seconds, nudge, monkeypatch
):
    monkeypatch.setattr(api.services.of(WebhookMessages), "_nudge_ms", nudge * 1000)
    game, messages = my_bid(ann, turn_seconds=seconds), []
    monkeypatch.setattr(api.store.presence, "players_at", lambda _: {ann.id})
    while not messages:
        (due,) = post.waiting().values()
        api.wait((due - api.store.clock.now()) / 1000 + 0.01)
        messages = heard()
    assert milliseconds(game["deadline"]) - due == seconds * 500
    assert [message["data"]["player_ids"] for message in messages] == [[ann.id]] and not post.waiting()


def test_in_euchre_the_caller_and_then_the_dealer_are_nudged_once_each(api, ann, nudged):
    game, (*_, dealer) = seated(api, ann)
    assert nudged(30) == [ann.id]
    ok(ann.move(game, call("hearts")))
    assert nudged(30) == [dealer.id]


def test_one_who_discards_and_is_next_to_lead_is_nudged_only_for_the_lead(api, ann, monkeypatch, nudged):
    monkeypatch.setattr("domain.variants.euchre.EuchreRules.first_leader", lambda _, deal: deal.dealer)
    game, (*_, dealer) = seated(api, ann)
    ok(ann.move(game, call("hearts")))
    ok(dealer.move(game, discard("9D")))
    assert nudged(30) == [dealer.id]
