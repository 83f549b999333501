import pytest

from service.features.support.block_repository import MAX_BLOCKS
from tests.service.api.scenes import NO_SUCH_ID, at, at_once, pointers, shared
from tests.service.features.tournaments import club
from tests.support.api import Client, ok, refused

BLOCKS = "/v1/players/me/blocks"


def block(player, other):
    ok(player.put(f"{BLOCKS}/{other.id}"), 204)


def blocked(player):
    return [each["name"] for each in ok(player.get(BLOCKS))["items"]]


def match(player, **terms):
    return ok(player.post("/v1/matches", terms if "room" in terms else {"variant": "spades", **terms}))


def keeping(player, other):
    seats = [{"kind": "me"}, {"kind": "open", "reserved_for": other.id}, *[{"kind": "bot"}] * 2]
    return player.post("/v1/games", {"variant": "spades", "seats": seats})


@pytest.mark.usefixtures("either_server")
def test_blocks_are_listed_exported_lifted_and_deleted(api, ann, ben, cat, redis_server):
    for other in (ben, cat, ben):
        api.wait(1)
        block(ann, other)
    assert (blocked(ann), blocked(ben)) == (["Cat", "Ben"], [])
    assert ok(ann.get("/v1/players/me/export"))["blocks"] == ok(ann.get(BLOCKS))["items"]
    assert ann.id not in ben.get("/v1/players/me/export").text
    assert pointers(ann.put(f"{BLOCKS}/{ann.id}")) == ["/player_id"]
    refused(ann.put(f"{BLOCKS}/{NO_SUCH_ID}"), 404, "not_found")
    for _ in range(2):
        ok(ann.delete(f"{BLOCKS}/{ben.id}"), 204)
    assert blocked(ann) == ["Cat"]
    ok(ann.delete("/v1/players/me"), 204)
    assert not redis_server.client.keys("*:blocks:*")


def test_a_hundred_are_the_most_and_a_deleted_one_makes_room(api, ann, ben, cat):
    others = [api.sign_up() for _ in range(MAX_BLOCKS - 1)]
    for other in others:
        block(ann, other)
    answers = at_once(*(lambda other=other: ann.put(f"{BLOCKS}/{other.id}") for other in (ben, cat)))
    assert sorted(answer.status_code for answer in answers) == [204, 409]
    block(ann, others[0])
    ok(others[0].delete("/v1/players/me"), 204)
    assert len(blocked(ann)) == MAX_BLOCKS - 1
    for other in (ben, cat):
        block(ann, other)
    refused(ann.put(f"{BLOCKS}/{api.sign_up().id}"), 409, "too_many_blocks")


@pytest.mark.parametrize("terms", [{}, {"pool": "club"}, {"room": "open"}], ids=str)
@pytest.mark.parametrize("blocker_first", [True, False])
def test_they_never_meet_in_casual_play(ann, ben, cat, operator, terms, blocker_first):
    ok(operator.put("/v1/rooms/open", {"variant": "spades"}))
    first, second = (ann, ben) if blocker_first else (ben, ann)
    table = match(first, **terms)
    block(ann, ben)  # It holds for a table that is waiting already.
    refused(second.post(at(table, "/seats"), {}), 409, "seat_unavailable")
    assert match(second, **terms)["id"] != table["id"] == match(cat, **terms)["id"]


def test_a_partners_blocks_hold_before_they_come_and_a_lifted_one_does_not(api, ann, ben, cat):
    block(ann, ben)
    bens = match(ben)
    pair = match(cat, partner_id=ann.id)
    assert pair["id"] != bens["id"]
    ok(ben.delete(at(bens, "/seats/0")), 204)
    again = match(ben)
    assert again["id"] != pair["id"]
    ok(ben.delete(at(again, "/seats/0")), 204)
    ok(ann.delete(f"{BLOCKS}/{ben.id}"), 204)
    assert match(ben)["id"] == pair["id"]


def test_the_blocked_player_keeps_no_seat_and_is_not_told_why(api, ann, ben, operator):
    game = shared(ann, ben)
    ok(operator.post(at(game, "/end")))
    block(ann, ben)
    nobody = Client(api.http, id=NO_SUCH_ID)
    assert refused(keeping(ben, ann), 422, "invalid_request") == keeping(ben, nobody).json()
    asked = [ben.post("/v1/matches", {"variant": "spades", "partner_id": p.id}) for p in (ann, nobody)]
    assert pointers(asked[0]) == ["/partner_id"] and asked[0].json() == asked[1].json()
    assert [seat["reserved_for"] for seat in ok(ben.post(at(game, "/rematch")))["seats"]] == [None] * 4
    assert "You block" in ann.post("/v1/matches", {"variant": "spades", "partner_id": ben.id}).text
    ok(keeping(ann, ben), 201)


def test_a_block_does_not_hold_where_something_is_at_stake(api, ann, ben, operator):
    block(ann, ben)
    ok(operator.put("/v1/rooms/rated", {"variant": "spades", "rated": True}))
    ok(operator.put("/v1/rooms/gold", {"variant": "spades", "entry": "operator"}))
    for terms in ({"rated": True}, {"room": "rated"}):
        assert match(ann, **terms)["id"] == match(ben, **terms)["id"]
    as_ann, as_ben = (Client(api.http, operator.token, headers={"Tricklog-Player": p.id}) for p in (ann, ben))
    assert match(as_ben, room="gold", partner_id=ann.id)["id"] == match(as_ann, room="gold")["id"]
    made = club.tournament_by(ann)
    club.enter(ben, made, partner_id=ann.id)
    club.enter(ann, made, partner_id=ben.id)
    club.entrants(api, made, 2)
    club.start(ann, made)
    (table,) = club.tables(ann, made)
    assert {ann.id, ben.id} <= {seat["player_id"] for seat in table["seats"]}
