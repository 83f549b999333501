import json

import pytest

from service.app.accounts.tokens import MAX_TOKENS
from tests.service.api.scenes import (
    NO_SUCH_ID,
    all_stored,
    at,
    events,
    finished,
    frames,
    pages,
    pointers,
    replayed,
    shared,
    unchanged,
    waiting,
)
from tests.support.api import Client, ok, refused

pytestmark = pytest.mark.slow


ME, TOKENS = "/v1/players/me", "/v1/players/me/tokens"


def test_a_token_is_shown_once_and_stored_only_as_a_hash(api, redis_server):
    made = ok(api.post("/v1/players", {"name": "Ann"}), 201)
    ann = Client(api.http, made["token"])
    assert made.keys() == {"id", "name", "bot", "token", "token_id", "scope", "expires_at"}
    assert ok(ann.get(ME)) == {"id": made["id"], "name": "Ann", "bot": False}
    secret = made["token"].rpartition("_")[2]
    assert secret not in ann.get(TOKENS).text
    assert secret.encode() not in all_stored(redis_server)


@pytest.mark.parametrize("name", ["A", "x" * 40, "李小龍", "أحمد", "👩‍👩‍👧", "🂭" * 40, '<b>"{tl}*\\', "null"])
def test_a_name_of_any_script_comes_back_as_it_was_given(api, name):
    assert api.sign_up(name).create()["seats"][0]["name"] == name


def test_a_name_is_trimmed_and_composed(api):
    assert ok(api.sign_up(" Zoe\u0308 ").get(ME))["name"] == "Zoë"


@pytest.mark.parametrize("name", [None, "", "  ", "\u200b", "x" * 41, "a\nb", "a\x00", "\x1b[2J", 7, ["Ann"]])
def test_what_is_not_a_name_is_refused(api, redis_server, name):
    with unchanged(redis_server):
        assert pointers(api.post("/v1/players", {"name": name})) == ["/name"]


def test_a_declared_program_is_a_human_seat_marked_as_a_bot(api):
    seat = api.sign_up("Deep Nil", bot=True).create()["seats"][0]
    assert (seat["kind"], seat["bot"], seat["level"]) == ("human", True, None)


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer nonsense", "Basic QW5uOg==", "{token}", "Bearer {token}0"]
)
def test_a_bad_token_is_refused_even_where_none_is_needed(api, ann, header):
    response = api.get("/v1/lobby", {"Authorization": header.format(token=ann.token)})
    refused(response, 401, "unauthenticated")
    assert response.headers["WWW-Authenticate"].startswith('Bearer realm="tricklog"')


def test_the_scheme_is_read_in_any_case(api, ann):
    assert ok(api.get(ME, {"Authorization": f"bearer  {ann.token} "}))["id"] == ann.id


def test_one_players_secret_does_not_open_anothers_record(api, ann, ben):
    refused(Client(api.http, ann.token.replace(ann.id, ben.id)).get(ME), 401, "unauthenticated")


def test_a_token_in_the_url_is_not_read(api, ann):
    refused(api.get(ME, token=ann.token, access_token=ann.token), 401, "unauthenticated")


def test_a_new_name_shows_in_every_game_and_changes_no_log(ann, ben):
    game = shared(ann, ben)
    assert ok(ann.patch(ME, {"name": "Annie"})) == {"id": ann.id, "name": "Annie", "bot": False}
    seen = ben.view(game)
    assert (seen["seats"][0]["name"], seen["version"]) == ("Annie", game["version"])
    assert ok(ben.get(at(game, "/log")))["names"] == {ann.id: "Annie", ben.id: "Ben"}


def test_only_the_name_can_be_changed(ann, redis_server):
    with unchanged(redis_server):
        assert ok(ann.patch(ME, {"name": None}))["name"] == "Ann"
        assert pointers(ann.patch(ME, {"name": "Annie", "bot": True})) == ["/bot"]


def test_a_second_token_outlives_the_first(api, ann):
    (first,) = ok(ann.get(TOKENS))["items"]
    issued = ok(ann.post(TOKENS), 201)
    tablet = Client(api.http, issued["token"])
    current = {token["id"]: token["current"] for token in ok(tablet.get(TOKENS))["items"]}
    assert current == {first["id"]: False, issued["id"]: True}
    ok(tablet.delete(f"{TOKENS}/{first['id']}"), 204)
    refused(ann.get(ME), 401, "unauthenticated")
    assert ok(tablet.get(ME))["id"] == ann.id


def test_nobody_revokes_anothers_token(ann, ben, redis_server):
    (token,) = ok(ann.get(TOKENS))["items"]
    with unchanged(redis_server):
        for token_id in (token["id"], NO_SUCH_ID):
            refused(ben.delete(f"{TOKENS}/{token_id}"), 404, "not_found")


def test_tokens_are_listed_by_the_page(ann):
    issued = {ok(ann.post(TOKENS), 201)["id"] for _ in range(4)}
    found = pages(ann, TOKENS, limit=2)
    assert list(map(len, found)) == [2, 2, 1]
    assert {token["id"] for page in found for token in page if not token["current"]} == issued


def test_a_player_has_only_so_many_tokens(api, api_with, ann):
    for _ in range(MAX_TOKENS - 1):
        api.services.tokens.add(ann.id)
    refused(Client(api_with(rate_limits=True).http, ann.token).post(TOKENS), 409, "too_many_tokens")


def test_revoking_a_token_ends_its_long_poll(ann, redis_server):
    game, (token,) = ann.create(), ok(ann.get(TOKENS))["items"]
    with waiting(
        redis_server, "tokens", ann.id, lambda: ann.get(at(game), after=game["version"], wait=30)
    ) as answer:
        ok(ann.delete(f"{TOKENS}/{token['id']}"), 204)
        refused(answer.result(), 401, "unauthenticated")


def test_deleting_revokes_every_token_and_leaves_every_seat(api, ann, ben, operator):
    tablet = Client(api.http, ok(ann.post(TOKENS), 201)["token"])
    started, alone, unstarted = shared(ann, ben), ann.create(), ben.create(seats="me open open open")
    ann.join(unstarted)
    ok(ann.delete(ME), 204)
    for device in (ann, tablet):
        refused(device.get(ME), 401, "unauthenticated")
    seat = ben.view(started)["seats"][0]
    assert (seat["player_id"], seat["name"], seat["away"]) == (ann.id, None, "deleted")
    assert ben.view(unstarted)["seats"][1]["kind"] == "open"
    assert events(operator, alone)[-1]["reason"] == "everyone_left"


def test_a_deleted_name_is_left_nowhere_and_the_logs_stay_whole(api, ben, redis_server):
    name = "Wilhelmina Quarrendon"
    player = api.sign_up(name)
    game = finished(api, player, visibility="public")
    ok(player.post(at(game, "/rematch"), key="again"))
    export = ok(ben.get(at(game, "/log")))
    with_views = export | {"events": [event | {"view": game} for event in export["events"]]}
    crowded = export | {"names": {str(number): "x" for number in range(2000)} | export["names"]}
    replays = [
        replayed(api, ben, body)
        for body in ({"log": export}, {"log": with_views}, {"log": crowded}, {"game_id": game["id"]})
    ]
    ok(ben.post("/v1/replays", {"log": export}), 202)
    assert [frames(ben, replay)[0]["view"]["seats"][0]["name"] for replay in replays] == [name] * 4
    assert name.encode() in all_stored(redis_server)

    ok(player.delete(ME), 204)

    assert name.encode() not in all_stored(redis_server)
    assert not any(name in json.dumps(frames(ben, replay)) for replay in replays)
    assert ok(ben.get(at(game, "/log"))) == export | {"names": {}}


def test_a_deleted_player_leaves_no_key_of_their_own_when_their_game_goes_on(api, ann, ben, redis_server):
    game = shared(ann, ben, options={"deals": 1})
    ok(ann.delete(ME), 204)
    assert api.play(game, ben)["status"] == "finished"
    assert [key for key in redis_server.dump() if ann.id.encode() in key] == []


def test_a_deleted_players_tables_leave_the_lobby_unless_someone_else_sits_there(api, ann, ben):
    joined = ann.create(seats="me open open open", visibility="public")
    ben.join(joined)
    empty = [ann.create(seats=f"{first} open open open", visibility="public") for first in ("me", "open")]
    ok(ann.delete(ME), 204)
    assert [api.view(game)["status"] for game in (joined, *empty)] == ["waiting", "abandoned", "abandoned"]


@pytest.mark.parametrize(
    ("header", "error"),
    [(None, ""), ("Basic abc", ""), ("Bearer", ""), ("bearer wrong", ', error="invalid_token"')],
)
def test_the_challenge_calls_a_token_invalid_only_if_one_was_sent(api, header, error):
    response = api.get(ME, headers={"Authorization": header} if header else None)
    assert response.headers["WWW-Authenticate"] == f'Bearer realm="tricklog"{error}'
