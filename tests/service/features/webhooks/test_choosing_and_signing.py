"""The settings that say which webhooks are sent and how they are signed, and what an earlier release left."""

import base64
import json
import logging

import pytest
from msgspec import msgpack
from standardwebhooks import Webhook as Verifier

from service.features.webhooks.client import WebhookClient
from service.json_logging import JsonLines
from service.settings import Settings
from service.store import keys
from tests.service.features.webhooks.receiver import SECRET
from tests.support.api import ok

pytestmark = pytest.mark.slow


OLD, OTHER = ("whsec_" + base64.b64encode(letter * 24).decode() for letter in (b"o", b"x"))
ENV = {"TRICKLOG_WEBHOOK_URL": "https://example.com/hook", "TRICKLOG_WEBHOOK_SECRET": f" {OLD}  {SECRET}\n"}


def test_the_types_are_read_as_people_write_them():
    settings = Settings.from_env(ENV | {"TRICKLOG_WEBHOOK_EVENTS": "Turn.Waiting, seat.offered  game.ended"})
    assert settings.webhook_events == ("turn.waiting", "seat.offered", "game.ended")
    assert settings.nudge_seconds == 30


def test_by_default_an_app_is_told_what_it_needs_and_not_of_every_turn(api, ann, ben, post, heard):
    seats = [{"kind": "me"}, {"kind": "open", "reserved_for": ben.id}, {"kind": "bot"}, {"kind": "bot"}]
    game = ok(ann.post("/v1/games", {"variant": "hearts", "seats": seats}), 201)
    ben.join(game)
    api.wait(60)
    types = [message["type"] for message in heard()]
    for player in (ann, ben):
        ok(player.delete("/v1/players/me"), 204)
    types += [message["type"] for message in heard()]
    assert set(types) == {
        *("seat.offered", "seat.left", "player.deleted"),
        *("game.started", "turn.waiting", "game.ended"),
    }
    assert not post.waiting()


@pytest.mark.parametrize(("known", "accepted"), [(OLD, True), (SECRET, True), (OTHER, False)])
def test_a_receiver_that_knows_any_one_of_the_secrets_accepts_a_message(receiver, known, accepted):
    receiver.verifier = Verifier(known)
    failure = WebhookClient(receiver.url, Settings.from_env(ENV).webhook_secret).post("msg_1", "{}")
    assert (failure is None) == accepted


def test_each_secret_is_kept_out_of_the_log():
    record = logging.makeLogRecord({"msg": f"{SECRET} and {OLD}"})
    line = JsonLines("turns", Settings.from_env(ENV)).format(record)
    assert SECRET[6:] not in line and OLD[6:] not in line


@pytest.mark.parametrize("settings", [{"webhook_events": ("player.deleted",)}])
@pytest.mark.parametrize("kind", ["game.started", "turn.started", "game.ended"])
def test_a_message_that_an_earlier_release_left_goes_as_it_is_whatever_is_now_chosen(api, heard, kind):
    id_, now = keys.new_id(), api.store.clock.now()
    data = {"game_id": keys.new_id(id_), "version": 3, "deadline": None, "player_ids": [keys.new_id()]}
    message = {"type": kind, "timestamp": "2025-06-01T09:05:00.000Z", "data": data}
    api.store.client.call(
        "HSET", keys.outbox(id_), id_, msgpack.encode([1, json.dumps(message), now, now, 0])
    )
    api.store.schedule.add("webhooks", id_, now)
    assert heard() == [message]
