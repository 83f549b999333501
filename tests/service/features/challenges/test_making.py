from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from domain.parsing import milliseconds
from domain.variants import VARIANTS
from tests.service.api.scenes import NO_SUCH_ID, at_once, listed, pages, pointers, through
from tests.service.features.challenges.entrants import (
    begin,
    call_off,
    challenge_by,
    of,
    on_both_databases,
    secrets_of,
)
from tests.service.history.endings import sql
from tests.support.api import ok, refused

pytestmark = pytest.mark.slow


DAY = 86_400


def dailies(viewer):
    return ok(viewer.get("/v1/challenges"))["items"][: len(VARIANTS)]


def test_a_challenge_has_four_boards_against_normal_bots_for_three_days(api, ann):
    response = ann.post("/v1/challenges", {"variant": "Spades", "options": {}})
    made = ok(response, 201)
    assert response.headers["Location"] == of(made)
    wanted = {"variant": "spades", "boards": 4, "level": "normal", "daily": False, "players": 0, "seed": None}
    assert made | wanted | {"boards_played": 0} == made
    assert made["options"] | {"deals": 1, "bag_limit": 1, "bag_penalty": 10} == made["options"]
    left = datetime.fromisoformat(made["closes_at"]) - datetime.now(UTC)
    assert timedelta(days=3, minutes=-1) < left <= timedelta(days=3)
    assert ok(ann.get(of(made))) == made
    assert ok(api.get(of(made))) == made | {"boards_played": None}


def test_its_options_and_level_reach_its_boards(ann):
    made = challenge_by(ann, options={"bag_limit": 10, "jokers": "high", "deals": 1}, level="easy")
    game = begin(ann, made)
    assert game["options"] == made["options"] == made["options"] | {"bag_limit": 10, "jokers": "high"}
    assert [seat["level"] for seat in game["seats"]] == [None, "easy", "easy", "easy"]


def test_bad_input_is_refused_by_name_and_makes_nothing(api, ann):
    for change, pointer in [
        ({"boards": 0}, "/boards"),
        ({"boards": 17}, "/boards"),
        ({"boards": 1000}, "/boards"),
        ({"variant": "bridge"}, "/variant"),
        ({"level": "master"}, "/level"),
        ({"closes_in_seconds": 1}, "/closes_in_seconds"),
        ({"closes_in_seconds": 30 * DAY + 1}, "/closes_in_seconds"),
        ({"options": {"deals": 2}}, "/options/deals"),
        ({"options": {"moon": "add"}}, "/options/moon"),
        ({"seed": "mine"}, "/seed"),
    ]:
        assert pointers(ann.post("/v1/challenges", {"variant": "spades"} | change)) == [pointer]
    assert sql(api, "SELECT id FROM challenges") == []


@on_both_databases
def test_what_is_not_there_is_not_found(ann):
    for id_ in (NO_SUCH_ID, "%00", "{x}"):
        for rest in ("", "/standings", "/boards/1"):
            refused(ann.get(of({"id": id_}, rest)), 404, "not_found")
        refused(ann.post(of({"id": id_}, "/games")), 404, "not_found")
    made = challenge_by(ann)
    for number in (0, 3, 10**30):
        refused(ann.get(of(made, f"/boards/{number}")), 404, "not_found")


@on_both_databases
def test_a_key_makes_one_challenge_however_often_it_is_sent(api, ann, ben):
    def send(player, **more):
        return player.post("/v1/challenges", {"variant": "hearts", **more}, key="one")

    answers = at_once(*[partial(send, ann)] * 4)
    (made,) = {ok(answer, 201)["id"] for answer in answers}
    assert sum("Idempotent-Replayed" in answer.headers for answer in answers) == 3
    refused(send(ann, boards=3), 422, "idempotency_key_reused")
    assert ok(send(ben), 201)["id"] != made
    api.wait(26 * 3600)
    assert ok(send(ann, boards=3), 201)["id"] != made


def test_new_challenges_are_limited_but_a_retry_is_still_answered(api_with):
    ann = api_with(rate_limits=True, limits={"challenges": 2}).sign_up()
    send = partial(ann.post, "/v1/challenges", {"variant": "hearts"})
    made = [ok(send(key=key), 201) for key in "ab"]
    assert "2 new challenges a day" in refused(send(key="c"), 429, "rate_limited")["detail"]
    assert ok(send(key="b"), 201) == made[1]


@on_both_databases
def test_all_servers_share_one_daily_challenge_of_each_variant(api, api_with, same_day):
    first, *others = at_once(*(partial(dailies, server) for server in (api, api_with(), api_with())))
    assert others == [first, first] and dailies(api_with()) == first
    assert [(c["variant"], c["daily"], c["level"]) for c in first] == [(v, True, "strong") for v in VARIANTS]
    assert {c["closes_at"][10:19] for c in first} == {"T00:00:00"}
    assert len(sql(api, "SELECT id FROM challenges")) == len(VARIANTS)


@pytest.mark.parametrize(
    ("zone", "closings"),
    [
        ("Asia/Tokyo", ["03-07T15", "03-08T15"]),
        ("America/Los_Angeles", ["03-08T08", "03-09T07"]),  # The second is of a day of 23 hours.
    ],
)
def test_in_a_new_zone_the_open_daily_runs_its_course_and_the_next_close_at_midnight(
    api_with, zone, closings
):
    def daily_at(server, time):
        server.store.clock.now = lambda: milliseconds(time)
        return dailies(server)[0]

    daily = daily_at(api_with(), "2026-03-06T01:00:00Z")
    server = api_with(time_zone=zone)
    for hour in ("02", "12", "23"):
        assert daily_at(server, f"2026-03-06T{hour}:00:00Z") == daily
    for closing in closings:
        daily = daily_at(server, daily["closes_at"])
        assert daily["closes_at"] == f"2026-{closing}:00:00.000Z"
    assert len(sql(server, "SELECT id FROM challenges")) == 3 * len(VARIANTS)


def test_a_daily_seed_does_not_follow_from_the_day(api, ann):
    first = [secrets_of(api, daily) for daily in dailies(ann)]
    sql(api, "DELETE FROM challenges")
    texts = [text for pair in (*first, *(secrets_of(api, daily) for daily in dailies(ann))) for text in pair]
    assert len(set(texts)) == len(texts) and {len(text) for text in texts} == {64}


@on_both_databases
def test_the_list_has_todays_and_then_the_callers_own(api, ann, ben, operator, same_day):
    yesterday = dailies(ann)[0]
    call_off(ann, yesterday)
    assert listed(ann, "/v1/challenges").count(yesterday["id"]) == 1
    api.wait(DAY)
    made, _, played = (api.wait(1) or challenge_by(player) for player in (ann, ben, ben))
    begin(ann, played)
    today = [daily["id"] for daily in dailies(api)]
    wanted = [*today, played["id"], made["id"], yesterday["id"]]
    for limit in (1, 3, 50):
        found = [item for page in pages(ann, "/v1/challenges", limit=limit) for item in page]
        assert [item["id"] for item in found] == wanted
    assert [item["boards_played"] for item in found] == [0] * len(today) + [0, 0, 1]
    assert found[-1]["seed"] == secrets_of(api, yesterday)[0]
    assert listed(api, "/v1/challenges") == today
    studio = challenge_by(operator)
    assert listed(operator, "/v1/challenges") == [*today, studio["id"]]


@pytest.mark.parametrize("trouble", ["none", "down"])
def test_every_route_says_when_the_database_is_missing(api, api_with, ann, trouble):
    made = challenge_by(ann)
    game = begin(ann, made)
    if trouble == "none":
        ann, problem = through(api_with(database_url=None), ann), (409, "no_database")
    else:
        database, problem = api.services.history.database, (503, "unavailable")
        database.close()
        database.file.rename(database.file.with_name("elsewhere"))
    for path in ("/v1/challenges", of(made), of(made, "/standings"), of(made, "/boards/1")):
        refused(ann.get(path), *problem)
    refused(ann.post("/v1/challenges", {"variant": "spades"}), *problem)
    refused(ann.post(of(made, "/games")), *problem)
    assert api.play(game, ann)["status"] == "finished"
