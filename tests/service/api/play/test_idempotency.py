import pytest

from tests.service.api.scenes import (
    BID,
    at,
    at_once,
    events,
    finished,
    listed,
    my_bid,
    pointers,
    shared,
    through,
)
from tests.support.api import ok, refused

pytestmark = pytest.mark.usefixtures("either_server")


def is_replayed(response):
    return response.headers.get("Idempotent-Replayed") == "true"


def test_a_retry_gets_the_first_answer_and_stores_nothing_new(ann, redis_server):
    game = my_bid(ann)
    first = ann.move(game, BID, key="k")
    stored = redis_server.dump()
    again = ann.move(game, BID, key="k")
    assert (is_replayed(first), is_replayed(again)) == (False, True)
    assert ok(again) == ok(first)
    assert redis_server.dump() == stored


def test_a_retry_gets_the_first_answer_however_far_the_game_has_gone(api, ann):
    game = my_bid(ann, options={"deals": 4, "target": 2000})
    first = ok(ann.move(game, BID, key="k"))
    # In the second deal the same bid would be legal again.
    for stop in (lambda v: v["deal"] == 2, lambda v: v["deal"] == 4, lambda v: False):
        version = api.play(game, ann, until=stop)["version"]
        assert ok(ann.move(game, BID, key="k")) == first
        assert ann.view(game)["version"] == version


def test_the_same_key_at_the_same_moment_makes_one_move_and_answers_all(api_with, ann):
    game, devices = my_bid(ann), [through(api_with(), ann) for _ in range(6)]
    answers = at_once(*[lambda device=device: device.move(game, BID, key="k") for device in devices])
    assert [ok(answer) for answer in answers] == [ann.view(game)] * 6
    assert sum(map(is_replayed, answers)) == 5
    assert len(events(ann, game, type="bid_made")) == 1


def test_bodies_are_compared_as_parsed_json(ann):
    game = my_bid(ann)
    ok(ann.move(game, BID, key="k"))
    assert is_replayed(ann.move(game, None, key="k", content=b'{ "bid": 3.0, "card": null,\n"type": "bid" }'))
    refused(ann.move(game, {"type": "bid", "bid": 4}, key="k"), 422, "idempotency_key_reused")


def test_a_refused_request_does_not_use_up_its_key(ann, ben):
    game = shared(ann, ben)
    refused(ben.move(game, BID, key="k"), 409, "not_your_turn")
    ok(ann.move(game, BID))
    assert ok(ben.move(game, {"type": "bid", "bid": 5}, key="k"))["seats"][1]["bid"] == 5


def test_a_key_belongs_to_one_caller_and_one_path(ann, ben):
    game, other = shared(ann, ben), my_bid(ann)
    answers = [ann.move(game, BID, key="k"), ben.move(game, BID, key="k"), ann.move(other, BID, key="k")]
    assert [(answer.status_code, is_replayed(answer)) for answer in answers] == [(200, False)] * 3


@pytest.mark.redis_alone
def test_a_key_is_kept_for_a_day_and_is_only_text(ann, redis_server):
    game, key = my_bid(ann), "{tag} *:" + "k" * 247
    assert pointers(ann.move(game, BID, key=key + "k")) == ["/Idempotency-Key"]
    ok(ann.move(game, BID, key=key))
    (record,) = redis_server.client.keys("*retry*")
    assert b"tag" not in record
    assert redis_server.client.ttl(record) >= 24 * 3600


def test_rival_retries_of_a_new_game_make_one(api_with, ann):
    devices = [through(api_with(), ann) for _ in range(6)]
    answers = at_once(*[lambda d=d: d.post("/v1/games", {"variant": "hearts"}, key="k") for d in devices])
    assert [ok(answer, 201)["id"] for answer in answers] == listed(ann) * 6
    assert {answer.headers["Location"] for answer in answers} == {at(answers[0].json())}


@pytest.mark.parametrize("route", ["seats", "rematch", "forks", "replays"])
def test_every_other_post_takes_a_key(api, ann, route):
    over, waiting = finished(api, ann), ann.create(seats="me open open open")
    path, body = {
        "seats": (at(waiting, "/seats"), {"kind": "bot"}),
        "rematch": (at(over, "/rematch"), {}),
        "forks": (at(over, "/forks"), {"at": 5}),
        "replays": ("/v1/replays", {"game_id": over["id"]}),
    }[route]
    first, again = (ann.post(path, body, key="k") for _ in range(2))
    assert first.is_success and is_replayed(again)
    assert (again.status_code, again.json()) == (first.status_code, first.json())


def test_a_retried_quick_match_finds_its_table_though_that_has_started(api_with, ann, ben, cat):
    def ask(player, variant="black_maria"):
        return player.post("/v1/matches", {"variant": variant}, key="k")

    first, _ = ok(ask(ann)), ok(ask(ben))
    answers = at_once(*[lambda d=through(api_with(), cat): ask(d) for _ in range(4)])  # noqa: B008
    assert [ok(answer)["id"] for answer in answers] == listed(cat) * 4 == [first["id"]] * 4
    assert ok(ask(ann)) == first
    refused(ask(ann, "hearts"), 422, "idempotency_key_reused")
    assert listed(ann) == [first["id"]]


@pytest.mark.parametrize(
    ("bare", "quoted"), [("k-1", '"k-1"'), ('a"b\\', '"a\\"b\\\\"'), ("k" * 255, f'"{"k" * 255}"')]
)
def test_a_quoted_key_is_the_same_key_as_a_bare_one(ann, bare, quoted):
    first, again = (ann.post("/v1/games", {"variant": "spades"}, key=key) for key in (bare, quoted))
    assert ok(again, 201)["id"] == ok(first, 201)["id"]
