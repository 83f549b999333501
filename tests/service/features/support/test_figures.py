"""A player's companions, and each day's numbers."""

from dataclasses import replace

import pytest

from domain.parsing import timestamp
from domain.timing.schedule import DAY_MS
from service.admin.check.inspection import check
from tests.service.api.scenes import NO_SUCH_ID, at, pointers
from tests.support.api import ok, refused
from tests.support.rated_results import abandoned, append_results, forfeited, rated_result

pytestmark = pytest.mark.usefixtures("database_url", "same_day")


def spades(seated, scores=(1, 0), ended_at=1, **more):
    ids = [getattr(who, "id", who) for who in seated]
    return replace(rated_result("spades", ids, scores, ended_at), rated=False, **more)


def test_companions_are_counted_in_the_last_200_games_that_count(api, ann, ben, cat, operator, reader):
    old, gone = api.sign_up("Old"), api.sign_up("Gone")
    results = [spades([ann, old, "easy", "easy"])] * 5
    results += [spades([ann, cat, ben, "easy"])] * 150 + [spades([ann, cat, ben, "easy"], (0, 1))] * 30
    results += [spades([ben, ann, gone, "easy"], (0, 1))] * 20
    results += [abandoned(spades([ann, old, "easy", "easy"])), spades([ann, "easy", old, "easy"])]
    *_, last = append_results(api.services.history, results)
    ok(operator.post(at({"id": last}, "/void")))
    ok(gone.delete("/v1/players/me"), 204)

    found = ok(reader.get(f"/v1/players/{ann.id}/companions"))
    assert found["games"] == 200
    assert [tuple(each.values()) for each in found["items"]] == [
        (ben.id, "Ben", 200, 170, 180, 150),
        (cat.id, "Cat", 180, 150, 0, 0),
        (gone.id, None, 20, 20, 0, 0),
    ]
    refused(reader.get(f"/v1/players/{NO_SUCH_ID}/companions"), 404, "not_found")


def test_each_day_has_its_numbers_and_a_void_takes_a_game_out(api, ann, ben, cat, operator, reader):
    midnight = (api.store.clock.now() // DAY_MS + 1) * DAY_MS
    api.wait(86_400)
    dan = api.sign_up("Dan")

    def match(seated, ended_at, seconds):
        return spades(seated, ended_at=ended_at, quick_match=True, started_at=1 + 1000 * seconds)

    both, bots = [ann, ben, "easy", "easy"], ["easy"] * 3
    never_started = abandoned(spades([cat, *bots], ended_at=midnight, deals=0))
    results = [match(both, midnight - 1, 7), never_started, match(both, midnight, 3)]
    results += [replace(forfeited(match(both, midnight, 20), 0, 1), variant="whist")]
    results += [spades(both, ended_at=midnight, started_at=99_000), match([dan, *bots], midnight, 1234)]
    *_, dans = append_results(api.services.history, results)

    def days(count):
        return [tuple(day.values()) for day in ok(reader.get("/v1/activity", days=count))["items"]]

    before, yesterday, today = (timestamp(midnight - n * DAY_MS)[:10] for n in (2, 1, 0))
    assert days(3) == [
        (before, 0, 0, 0, {}, 0, None),
        (yesterday, 3, 2, 1, {"spades": 1}, 0, 7),
        (today, 1, 3, 4, {"spades": 3, "whist": 1}, 2, 20),
    ]
    ok(operator.post(at({"id": dans}, "/void")))
    assert days(1) == [(today, 1, 2, 3, {"spades": 2, "whist": 1}, 2, 11.5)]
    assert len(ok(reader.get("/v1/activity"))["items"]) == 30
    assert pointers(reader.get("/v1/activity", days=367)) == ["/days"]
    assert check(api.services, pytest.fail).differed == []


def test_a_real_match_has_its_wait_in_its_result_and_in_the_days(api, ann, operator):
    game = ok(ann.post("/v1/matches", {"variant": "hearts"}))
    api.wait(20)
    api.work(game)
    result = ok(operator.post(at(game, "/end"), {"winners": [0]}))
    assert result["quick_match"] and result["created_at"] < result["started_at"] <= result["ended_at"]
    api.hand_over()
    assert 20 <= ok(operator.get("/v1/activity", days=1))["items"][0]["median_wait_seconds"] < 30
