"""`seat.offered`, `seat.left`, `player.deleted`, and the metadata and result that a backend settles by."""

import pytest

from domain.visibility.webhooks import WEBHOOK_TYPES
from service.store import keys
from tests.service.api.scenes import ONE_DEAL, at, cards_in, finished, my_bid
from tests.support.api import OPERATOR_KEY, ok

pytestmark = pytest.mark.slow


BOT = {"kind": "bot", "level": "random"}


@pytest.fixture
def settings():
    return {"archive_after_seconds": 0, "webhook_events": WEBHOOK_TYPES, "operator_key": OPERATOR_KEY}


@pytest.fixture
def data_of(heard):
    return lambda kind: [message["data"] for message in heard() if message["type"] == kind]


def offers(data_of):
    return [(d["game_id"], d["player_ids"], d["seat"], d["rematch_of"]) for d in data_of("seat.offered")]


def test_a_kept_seat_is_offered_once(api, ann, ben, data_of):
    seats = [{"kind": "me"}, {"kind": "open"}, {"kind": "open", "reserved_for": ben.id}, {"kind": "open"}]
    game = ok(ann.post("/v1/games", {"variant": "spades", "seats": seats}), 201)
    assert offers(data_of) == [(game["id"], [ben.id], 2, None)]
    api.sign_up("Cat").join(game)
    ok(ben.delete(at(game, "/seats/2")), 204)
    assert offers(data_of) == []


def test_a_rematch_offers_the_others_their_seats(api, ann, ben, data_of):
    game = ann.create("spades", "me open random random", options=ONE_DEAL)
    ben.join(game)
    api.play(game, ann, ben)
    rematch = ann.post(at(game, "/rematch")).json()
    assert offers(data_of) == [(rematch["id"], [ben.id], 1, game["id"])]


@pytest.mark.parametrize("table", ["new", "waiting"])
def test_a_quick_match_offers_the_partner_their_seat(api, ann, ben, data_of, table):
    if table == "waiting":
        ok(api.sign_up("Cat").post("/v1/matches", {"variant": "spades"}))
    view = ok(ann.post("/v1/matches", {"variant": "spades", "partner_id": ben.id}))
    assert sum(seat["kind"] == "human" for seat in view["seats"]) == 1 + (table == "waiting")
    assert offers(data_of) == [(view["id"], [ben.id], (view["you"] + 2) % 4, None)]


def test_leaving_is_told_with_its_reason_but_a_draw_of_seats_is_not(api, ann, ben, cat, operator, data_of):
    def left():
        return [(d["player_ids"], d["seat"], d["reason"], d["room"]) for d in data_of("seat.left")]

    ok(operator.put("/v1/rooms/gold", {"variant": "spades", "rated": True}))
    for player in (ann, ben, cat):
        game = ok(player.post("/v1/matches", {"room": "gold"}))
    ok(ben.delete(at(game, "/seats/1")), 204)
    ok(operator.post(at(game, "/kick"), {"seat": 2}))
    assert left() == [([ben.id], 1, "left", "gold"), ([cat.id], 2, "removed", "gold")]
    ok(ben.post("/v1/matches", {"room": "gold"}))
    api.wait(20)
    api.work(game)
    assert left() == []
    ok(ben.delete(at(game, f"/seats/{(seat := ben.view(game)['you'])}")), 204)
    assert left() == [([ben.id], seat, "left", "gold")]
    for _ in range(2):
        api.work(game)
        api.wait(60)
        api.work(game)
    assert left() == [([ann.id], ann.view(game)["you"], "timeout", "gold")]


def test_a_deletion_is_told_once_and_without_the_name(api, ann, heard):
    ok(ann.delete("/v1/players/me"), 204)
    api.services.players.delete(ann.id)  # As a second request would that had been let in at the same time.
    assert [(message["type"], message["data"]) for message in heard()] == [
        ("player.deleted", {"player_id": ann.id, "player_ids": [ann.id]})
    ]


def test_every_message_of_a_game_has_its_metadata_and_no_secret(api, operator, ann, heard):
    seats, stake = [{"kind": "human", "player_id": ann.id}, BOT, BOT, BOT], {"stake": '100 "€"'}
    body = {"variant": "hearts", "seats": seats, "options": ONE_DEAL, "metadata": stake}
    game = ok(operator.post("/v1/games", body), 201)
    api.wait(30)
    messages = heard()
    end = api.play(game, ann)
    messages += heard()
    assert {m["type"] for m in messages} == {"game.started", "turn.started", "turn.waiting", "game.ended"}
    assert all(message["data"]["metadata"] == stake for message in messages)
    assert not cards_in(str(messages))
    assert not any(secret in str(messages) for secret in (end["seed"], end["invite"] or "Ann", "Ann"))


def test_the_result_has_no_number_or_rating_even_once_the_game_is_archived(api, ann, data_of):
    game = api.play(ann.create("black_maria", rated=True), ann)
    for _ in range(2):
        api.hand_over()
    assert api.store.games.load(game["id"], archived=False) is None
    recorded = ok(ann.get(at(game, "/result")))
    assert recorded["number"] == 1 and recorded["seats"][0]["rating_after"]
    seats = [seat | {"rating_before": None, "rating_after": None} for seat in recorded["seats"]]
    assert [data["result"] for data in data_of("game.ended")] == [recorded | {"number": None, "seats": seats}]


def test_a_retry_has_the_same_result_without_reading_the_game_again(api, ann, receiver, post, data_of):
    game, receiver.manner = finished(api, ann), 500
    post.send_due()
    (first,) = [a.message["data"] for a in receiver.attempts if a.message["type"] == "game.ended"]
    api.store.games.delete(game["id"])
    receiver.manner = 204
    api.wait(2)
    assert first["result"]["scores"] == game["scores"] and data_of("game.ended") == [first]


@pytest.mark.parametrize("harm", ["deleted", "damaged"])
def test_an_end_is_still_told_if_the_game_cannot_be_read(api, ann, data_of, harm):
    game = my_bid(ann)
    ok(ann.delete(at(game)), 204)
    api.store.games.delete(game["id"])
    if harm == "damaged":
        api.store.client.call("SET", keys.packed_log(game["id"]), "nonsense")
    assert [data["result"] for data in data_of("game.ended")] == [None]
