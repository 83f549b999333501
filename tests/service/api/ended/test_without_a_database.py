"""What works of history on a Redis alone, and what is refused."""

import pytest

from tests.service.api.scenes import at, finished, listed, pointers
from tests.service.history.endings import called_off
from tests.support.api import ok, refused

pytestmark = pytest.mark.redis_alone


def test_a_result_is_served_with_no_number_and_the_feed_is_refused(api, ann, operator):
    game = finished(api, ann)
    result = ok(ann.get(at(game, "/result")))
    assert (result["number"], result["scores"], result["deals"]) == (None, game["scores"], 1)
    refused(operator.get("/v1/results"), 409, "no_database")
    refused(operator.post(at(game, "/void")), 409, "no_database")
    assert ok(api.get("/readyz"))["database"] == "off"


def test_there_are_no_ratings_and_no_challenges(ann):
    refused(ann.post("/v1/games", {"variant": "spades", "rated": True}), 409, "no_database")
    refused(ann.post("/v1/matches", {"variant": "spades", "rated": True}), 409, "no_database")
    for path in (
        "challenges",
        "players/me/stats",
        "players/me/ratings?variant=spades",
        "leaderboards/spades",
    ):
        refused(ann.get(f"/v1/{path}"), 409, "no_database")


def test_a_list_takes_a_variant_and_several_statuses(api, ann):
    ids = []
    for make in (
        lambda: called_off(ann, "hearts"),
        lambda: called_off(ann),
        ann.create,
        lambda: ann.create("hearts", "me open open open"),
    ):
        ids.append(make()["id"])
        api.wait(1)
    assert listed(ann, variant="Hearts") == [ids[3], ids[0]]
    assert (
        listed(ann, status=["waiting", "abandoned"])
        == listed(ann, status="waiting,abandoned")
        == [ids[3], ids[1], ids[0]]
    )
    assert listed(ann, status="abandoned") == [ids[1], ids[0]]
    assert pointers(ann.get("/v1/games", status=["waiting", "over"], variant="snap")) == [
        "/status",
        "/variant",
    ]
