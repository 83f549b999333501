"""Round trips to Redis are most of what a request costs."""

import pytest

from domain.visibility.webhooks import WEBHOOK_TYPES
from service.features.webhooks.outbox import Outbox
from tests.service.api.scenes import BID, at, shared
from tests.support.api import ok

pytestmark = pytest.mark.usefixtures("either_server")


def test_a_move_takes_two(ann, ben, trips):
    game = shared(ann, ben)
    ok(ann.move(shared(ann, ben), BID))  # Redis now has the script.
    trips.clear()
    assert ok(ann.move(game, BID, key="k"))["seats"][1]["name"] == "Ben"
    assert len(trips) == 2


def test_a_delivery_of_events_with_the_view_takes_two(ann, ben, trips):
    game = shared(ann, ben)
    ok(ann.move(game, BID))
    trips.clear()
    (event,) = ok(ben.get(at(game, "/events"), after=game["version"], view="true"))["items"]
    assert event["view"]["seats"][0]["name"] == "Ann"
    assert len(trips) == 2


def test_a_read_that_nothing_carried_makes_its_own_trip_once(api, ann, trips):
    read = api.store.players.read_profiles([ann.id])
    trips.clear()
    assert read.get()[ann.id].name == read.get()[ann.id].name == "Ann"
    assert len(trips) == 1


def test_webhooks_of_every_type_add_none_to_a_move(api_with, trips):
    api = api_with(webhook_url="http://receiver.test", webhook_events=WEBHOOK_TYPES)
    ann, ben = api.sign_up(), api.sign_up("Ben")
    game = shared(ann, ben)
    ok(ann.move(shared(ann, ben), BID))  # Redis now has the script.
    before = len(list(Outbox(api.store.client).ids()))
    trips.clear()
    ok(ann.move(game, BID, key="k"))
    assert len(trips) == 2
    assert len(list(Outbox(api.store.client).ids())) == before + 2
