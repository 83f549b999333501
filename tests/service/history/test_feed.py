"""Results, their feed, and voiding."""

from tests.service.api.scenes import NO_SUCH_ID, at, at_once, finished, waiting
from tests.service.history.endings import called_off, feed, totals
from tests.support.api import OPERATOR_KEY, Client, ok, refused


def test_a_result_has_no_number_until_it_is_recorded_and_is_otherwise_the_same(api, ann, operator):
    game = finished(api, ann)
    before = ok(ann.get(at(game, "/result")))
    assert (before["number"], before["scores"], feed(operator)) == (None, game["scores"], [])
    api.hand_over()
    assert [ok(ann.get(at(game, "/result")))] == feed(operator) == [before | {"number": 1}]


def test_a_result_is_for_whoever_may_see_the_game_once_it_is_over(api, ann, ben):
    game = ann.create()
    refused(ann.get(at(game, "/result")), 409, "game_not_over")
    ok(ann.delete(at(game)), 204)
    refused(ben.get(at(game, "/result")), 404, "not_found")
    assert ok(api.get(at(game, "/result"), invite=game["invite"]))["reason"] == "called_off"


def test_only_the_operator_reads_the_feed_or_voids(api, ann):
    posing, game = Client(api.http, OPERATOR_KEY, headers={"Tricklog-Player": ann.id}), called_off(ann)
    for caller, status, code in (
        (api, 401, "unauthenticated"),
        (ann, 403, "forbidden"),
        (posing, 403, "forbidden"),
    ):
        refused(caller.get("/v1/results"), status, code)
        refused(caller.post(at(game, "/void")), status, code)


def test_the_feed_is_paged_by_number(api, ann, operator):
    ids = []
    for _ in range(5):
        ids.append(called_off(ann)["id"])
        api.hand_over()
    found = [ok(operator.get("/v1/results", after=after, limit=2)) for after in (0, 2, 3, 5)]
    assert [[item["number"] for item in page["items"]] for page in found] == [[1, 2], [3, 4], [4, 5], []]
    assert [page["next"] for page in found] == [2, 4, None, None]
    refused(operator.get("/v1/results", after=6), 409, "history_changed")
    assert [item["game_id"] for item in feed(operator, epoch=found[0]["epoch"])] == ids
    refused(operator.get("/v1/results", epoch="an-old-one"), 409, "history_changed")


def test_a_reader_who_waits_is_woken_by_the_next_result(api, ann, operator, redis_server):
    game = called_off(ann)
    with waiting(redis_server, "results", "all", lambda: operator.get("/v1/results", wait=30)) as answer:
        api.hand_over()
        assert [item["game_id"] for item in ok(answer.result())["items"]] == [game["id"]]


def test_the_feed_gives_each_log_as_its_route_does_and_may_shorten_the_page(api, ann, operator, monkeypatch):
    games = [finished(api, ann), finished(api, ann, "hearts")]
    api.hand_over()
    logs = {game["id"]: ok(ann.get(at(game, "/log"))) for game in games}
    assert {item["game_id"]: item["log"] for item in feed(operator, log="true")} == logs
    monkeypatch.setattr("service.app.ended.feed.EVENTS_A_PAGE", 10)
    page = ok(operator.get("/v1/results", log="true"))
    assert (len(page["items"]), page["next"]) == (1, 1)


def test_a_void_is_one_more_entry_and_takes_the_game_out_of_the_totals(api, ann, operator):
    game = finished(api, ann)
    api.hand_over()
    (first,) = feed(operator)
    assert totals(api, ann).items() >= {("games", 1), (first["seats"][0]["outcome"], 1), ("deals", 1)}
    answers = at_once(*[lambda: ok(operator.post(at(game, "/void")))] * 3)
    voided = first | {"number": 2, "voided": True}
    assert [*answers, ok(ann.get(at(game, "/result")))] == [voided] * 4
    assert (feed(operator), totals(api, ann)) == ([first, voided], {})


def test_a_game_that_is_voided_before_it_is_recorded_is_recorded_first(api, ann, operator):
    assert ok(operator.post(at(called_off(ann), "/void")))["number"] == 2
    api.hand_over()
    assert [item["voided"] for item in feed(operator)] == [False, True]


def test_only_an_ended_game_can_be_voided(ann, operator):
    refused(operator.post(at(ann.create(), "/void")), 409, "game_not_over")
    for game_id in (NO_SUCH_ID, "%00", "é"):
        refused(operator.post(f"/v1/games/{game_id}/void"), 404, "not_found")
