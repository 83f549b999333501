import pytest

from service.app.accounts.tokens import MAX_TOKENS
from service.store import keys
from tests.service.api.scenes import BID, NO_SUCH_ID, all_stored, at, at_once, my_bid, replayed, unchanged
from tests.support.api import OPERATOR_KEY, Client, ok, refused

ME = "/v1/players/me"
FROM_THE_STUDIO = {"name": "Ann", "external_id": "studio|ann@example.com"}


def acting_as(api, player_id):
    return Client(api.http, OPERATOR_KEY, player_id, {"Tricklog-Player": player_id})


def test_an_external_id_makes_a_player_once_and_gives_a_fresh_token_each_time(api, operator, redis_server):
    first = ok(operator.post("/v1/players", FROM_THE_STUDIO), 201)
    again = ok(operator.post("/v1/players", FROM_THE_STUDIO | {"name": "Somebody"}), 200)
    assert (again["id"], again["name"]) == (first["id"], "Ann")
    assert again["token"] != first["token"]
    assert [ok(Client(api.http, made["token"]).get(ME))["id"] for made in (first, again)] == [first["id"]] * 2
    assert b"example.com" not in all_stored(redis_server)


def test_rival_requests_for_one_external_id_make_one_player(operator):
    answers = at_once(*[lambda: operator.post("/v1/players", FROM_THE_STUDIO)] * 6)
    assert sorted(answer.status_code for answer in answers) == [200] * 5 + [201]
    assert len({answer.json()["id"] for answer in answers}) == 1


@pytest.mark.redis_alone
def test_a_deleted_players_external_id_is_free_again(operator, redis_server):
    first = operator.sign_up(**FROM_THE_STUDIO)
    ok(first.delete(ME), 204)
    count, former = sorted(redis_server.dump())  # The second holds only the id, and expires.
    assert count == keys.deletions(first.id).encode() and redis_server.client.ttl(former) > 0
    assert redis_server.client.zrange(former, 0, -1) == [first.id.encode()]
    assert operator.sign_up(**FROM_THE_STUDIO).id != first.id


def test_a_reinstalled_app_is_never_locked_out_by_the_limit_on_tokens(api, api_with, operator):
    oldest = operator.sign_up(**FROM_THE_STUDIO)
    api.wait(1)
    for _ in range(MAX_TOKENS - 1):
        api.services.tokens.add(oldest.id)
    fresh = ok(Client(api_with(rate_limits=True).http, OPERATOR_KEY).post("/v1/players", FROM_THE_STUDIO))
    assert ok(Client(api.http, fresh["token"]).get(ME))["id"] == oldest.id
    refused(oldest.get(ME), 401, "unauthenticated")


def test_the_operator_acts_as_the_player_that_it_names(api, ann):
    game, stand_in = my_bid(ann), acting_as(api, ann.id)
    assert stand_in.view(game) == game
    moved = ok(stand_in.move(game, BID, key="shared"))
    assert ok(ann.move(game, BID, key="shared")) == moved


def test_acting_as_a_player_shows_no_more_than_that_player_sees(api, ann, ben):
    refused(acting_as(api, ben.id).get(at(ann.create())), 404, "not_found")


def test_the_operator_alone_reads_any_game_as_a_spectator(api, ann, operator):
    game = ann.create()
    assert operator.view(game) == api.view(game, invite=game["invite"])
    assert replayed(api, operator, {"game_id": game["id"]})["valid"]


def test_the_operator_alone_is_not_a_player(ann, operator, redis_server):
    game = my_bid(ann)
    with unchanged(redis_server):
        for response in (operator.get(ME), operator.move(game, BID), operator.delete(at(game, "/seats/0"))):
            assert "Tricklog-Player" in refused(response, 403, "forbidden")["detail"]


def test_naming_a_player_who_does_not_exist_is_not_found(api):
    for player_id in (NO_SUCH_ID, "*", ""):
        refused(acting_as(api, player_id).get(ME), 404, "not_found")


def test_only_the_operator_sends_the_header_or_an_external_id(api, ann, ben, redis_server):
    with unchanged(redis_server):
        for player_id in (ann.id, ben.id):
            refused(ann.get(ME, {"Tricklog-Player": player_id}), 403, "forbidden")
        refused(api.get(ME, {"Tricklog-Player": ann.id}), 401, "unauthenticated")
        for caller in (api, ann):
            refused(caller.post("/v1/players", FROM_THE_STUDIO), 403, "forbidden")


def test_nothing_but_the_whole_key_is_the_operator(api, api_with):
    for token in (OPERATOR_KEY[:-1], OPERATOR_KEY + "x", OPERATOR_KEY.upper()):
        refused(Client(api.http, token).get("/v1/lobby"), 401, "unauthenticated")
    refused(Client(api_with(operator_key=None).http, OPERATOR_KEY).get("/v1/lobby"), 401, "unauthenticated")


def test_closed_signup_lets_only_the_operator_make_players(api_with):
    closed = api_with(signup_open=False)
    player = Client(closed.http, OPERATOR_KEY).sign_up("Ann")
    for caller in (closed, player):
        refused(caller.post("/v1/players", {"name": "Ben"}), 403, "forbidden")
    assert player.create()["you"] == 0
