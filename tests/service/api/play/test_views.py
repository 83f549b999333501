import re

import pytest

from tests.service.api.scenes import (
    BID,
    NO_SUCH_ID,
    at,
    events,
    finished,
    listed,
    move_on,
    my_bid,
    pointers,
    shared,
    through,
    waiting,
)
from tests.support.api import ok, refused

pytestmark = pytest.mark.slow


def test_a_view_is_private_to_its_caller_and_its_times_are_utc(api, ann):
    game = my_bid(ann, visibility="public")
    answer = ann.get(at(game))
    assert answer.headers["Cache-Control"] == "private, no-cache"
    for name in ("created_at", "updated_at", "deadline"):
        assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", answer.json()[name])
    assert api.view(game) == game | {"you": None, "hand": [], "legal": None}


@pytest.mark.parametrize("rest", ["", "/events", "/stream", "/log"])
def test_a_private_game_looks_to_a_stranger_like_one_that_does_not_exist(api, ann, ben, rest):
    game = finished(api, ann)
    missing = refused(ben.get(at({"id": NO_SUCH_ID}, rest)), 404, "not_found")
    for stranger in (api, ben):
        assert stranger.get(at(game, rest)).json() == missing
        assert stranger.get(at(game, rest), invite="wrong", after=9999).json() == missing
        assert stranger.get(at(game, rest), invite=game["invite"]).status_code == 200


def test_the_etag_holds_until_the_body_changes(ann, ben):
    game = shared(ann, ben)

    def status(player, etag):
        return player.get(at(game), headers={"If-None-Match": etag}).status_code

    etag = ann.get(at(game)).headers["ETag"]
    assert [status(ann, given) for given in (etag, f"W/{etag}", f'"other", {etag}')] == [304] * 3
    assert status(ben, etag) == 200
    for change in (lambda: ben.patch("/v1/players/me", {"name": "Benji"}), lambda: ann.move(game, BID)):
        etag = ann.get(at(game)).headers["ETag"]
        ok(change())
        assert status(ann, etag) == 200


def test_at_gives_each_view_as_it_was(api, ann):
    game, seen = ann.create("black_maria", options={"deals": 4}), []
    last = api.play(game, ann, until=lambda view: seen.append(view))
    assert len(seen) > 70
    for view in seen:
        assert ann.view(game, at=view["version"]) == view
    assert ann.view(game, at=last["version"] - 2)["to_move"] == []


@pytest.mark.parametrize("query", [{"at": 0}, {"at": 4}, {"at": "x"}, {"after": -1}, {"wait": "soon"}])
def test_a_wrong_parameter_or_an_event_past_the_end_is_pointed_at(ann, query):
    assert pointers(ann.get(at(my_bid(ann)), **query)) == [f"/{name}" for name in query]


def test_a_long_poll_is_woken_by_a_move_through_another_process(api_with, ann, ben, redis_server):
    game = shared(ann, ben)

    def poll():
        return through(api_with(), ben).get(at(game), after=game["version"], wait=30)

    with waiting(redis_server, "game", game["id"], poll) as answer:
        ok(ann.move(game, BID))
        assert ok(answer.result())["legal"]["type"] == "bid"


def test_a_long_poll_gives_the_view_as_it_is_when_its_time_is_up(ann):
    game = my_bid(ann)
    assert ann.view(game, after=game["version"], wait=0.1) == game
    assert ann.view(game, after=game["version"] - 1, wait=9999) == game
    refused(ann.get(at(game), after=game["version"] + 1, wait=30), 409, "history_changed")


def test_the_last_trick_and_the_last_deal_outlive_the_deal(api, ann):
    view = api.play(ann.create(), ann, until=lambda view: view["deal"] == 2)
    assert view["last_deal"] == events(ann, view, type="deal_scored")[0]
    plays = [{"seat": e["seat"], "card": e["card"]} for e in events(ann, view, type="card_played")]
    assert view["last_trick"]["plays"] == plays[48:52]


def test_deleting_every_snapshot_changes_no_answer(api, ann, redis_server):
    going = api.play(my_bid(ann, options={"target": 2000}), ann, until=lambda view: view["deal"] == 3)
    bid = ok(ann.move(going, BID, key="k"))
    games = [going, finished(api, ann, "hearts"), ann.create(seats="me open open open")]
    asked = [lambda: ann.get("/v1/games"), lambda: ann.move(going, BID, key="k")]
    for rest in ("", "?at=1", "/events?view=true", "/log"):
        asked += [lambda game=game, rest=rest: ann.get(at(game, rest)) for game in games]

    def forget():
        snapshots = redis_server.client.keys("*snapshot*")
        assert snapshots
        redis_server.client.delete(*snapshots)

    for ask in asked:
        before = ask()
        forget()
        after = ask()
        assert (after.content, after.headers.get("ETag")) == (before.content, before.headers.get("ETag"))
    api.work(going)
    forget()
    assert move_on(ann, going)["version"] > bid["version"]
    assert len(listed(ann)) == 3
