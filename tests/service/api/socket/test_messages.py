"""What is said on the socket, to a session in this process."""

import pytest

from service.api.socket import session
from service.limits.definitions import MESSAGES
from service.store.errors import Unavailable
from tests.service.api.scenes import BID, NO_SUCH_ID, at, finished, my_bid, shared, through, unchanged
from tests.service.api.streams.followers import GameStream
from tests.support.api import ok
from tests.support.going_back import going_back
from tests.support.serving import eventually
from tests.support.sockets import LocalSocket
from tests.support.web_processes import Scrape


@pytest.fixture
def socket_of(api):
    made = []

    def make(player, on=api, **more):
        made.append(LocalSocket(on).hello(player.token, **more))
        return made[-1]

    yield make
    for socket in made:
        socket.close()


@pytest.fixture
def game(ann, ben):
    return shared(ann, ben)


def refusal(answer):
    assert answer["status"] == answer["problem"]["status"]
    return answer["status"], answer["problem"]["code"]


def present(player, game):
    return ok(player.get(at(game, "/presence")))["seats"]


def test_a_move_is_answered_and_then_told_to_each_follower_with_the_streams_id(
    api, ann, ben, game, socket_of
):
    hers, his = socket_of(ann), socket_of(ben)
    assert hers.welcome["player_id"] == ann.id
    assert (hers.follow(game)["view"], his.follow(game)["view"]) == (ann.view(game), ben.view(game))
    before, version = his.event_ids[game["id"]], game["version"] + 1
    assert hers.move(game, BID) == {"type": "answer", "id": 2, "status": 200, "version": version} | {
        "replayed": False
    }
    told = his.next("event")
    assert (told["event"]["bid"], told["changes"]["legal"]["type"]) == (3, "bid")
    assert hers.next("event")["changes"]["legal"] is None
    with api.app.test_client().get(
        at(game, "/stream"), headers=ben.headers | {"Last-Event-ID": before}
    ) as got:
        assert f"id: {told['event_id']}\n" in next(iter(got.response)).decode()
    page = ok(ben.get(at(game, "/events"), last_event_id=before))
    assert (page["items"], page["event_id"]) == ([told["event"]], told["event_id"])


def test_a_retry_may_go_by_either_way(ann, ben, game, socket_of):
    hers, his = socket_of(ann), socket_of(ben)
    first = hers.move(game, BID, key=" a ")["version"]
    second = ok(ben.move(game, BID, key="b"))["version"]
    again = ann.move(game, BID, key="a")
    assert (ok(again)["version"], again.headers["Idempotent-Replayed"]) == (first, "true")
    assert his.move(game, BID, key="b").items() >= {"version": second, "replayed": True}.items()
    other = BID | {"bid": 4}
    assert refusal(hers.move(game, other, key="a"))[1] == ann.move(game, other, key="a").json()["code"]
    assert ann.view(game)["version"] == second


@pytest.mark.parametrize(
    "move", [{"type": "play", "card": "AS"}, {"type": "bid", "bid": 99}, BID | {"version": 1}, {"type": "x"}]
)
def test_a_move_is_refused_as_over_http(ann, game, socket_of, redis_server, move):
    socket = socket_of(ann)
    with unchanged(redis_server):
        answer, over_http = socket.move(game, move), ann.move(game, move)
    assert refusal(answer) == (over_http.status_code, over_http.json()["code"])
    assert socket.move(game, BID)["status"] == 200


@pytest.mark.parametrize(
    ("text", "id_", "status", "cause"),
    [
        ("hello", None, 400, "JSON"),
        ("[1]", None, 422, "object"),
        ("[" * 60_000, None, 400, ""),
        ('{"type": "dance", "id": "a"}', "a", 422, "dance"),
        ('{"type": "follow", "id": 7}', 7, 422, "game_id"),
        ('{"type": "ping", "id": 7, "game_id": "x"}', 7, 422, "game_id"),
        ('{"type": "ping", "id": 1.5}', None, 422, "/id"),
        ('{"type": "ping", "id": 1, "\\ud800": 1}', None, 400, "surrogate"),
        ('{"type": "follow", "id": 1, "game_id": "} \\u0000 *"}', 1, 404, "game"),
        ('{"type": "move", "id": 1, "game_id": "x", "move": null}', 1, 422, "/move"),
        ('{"type": "move", "id": 1, "key": "é"}', 1, 422, "ASCII"),
        ('{"type": "hello", "id": 2}', 2, 400, "hello"),
    ],
    ids=range(12),
)
def test_a_bad_message_is_told_the_cause_and_the_socket_stays_open(ann, socket_of, text, id_, status, cause):
    socket = socket_of(ann)
    socket.send_text(text)
    answer = socket.next("answer")
    assert (answer["id"], answer["status"]) == (id_, status)
    assert cause in str(answer["problem"])
    assert socket.ask("ping")["status"] == 200


def test_the_first_message_must_be_hello_and_come_in_time(api, game, monkeypatch):
    hasty = LocalSocket(api)
    assert refusal(hasty.follow(game)) == (400, "malformed_request")
    assert (hasty.closing().code, "hello" in hasty.closing().reason) == (4400, True)
    monkeypatch.setattr(session, "HELLO_SECONDS", 0)
    assert LocalSocket(api).closing().code == 4408


def test_a_quiet_socket_is_pinged(ann, socket_of, monkeypatch):
    monkeypatch.setattr(session, "QUIET_SECONDS", 0.01)
    assert socket_of(ann).next() == {"type": "ping"}


def test_a_private_game_is_as_unknown_as_none_without_its_invite(cat, game, socket_of):
    socket = socket_of(cat)
    assert socket.follow(game)["problem"] == socket.follow({"id": NO_SUCH_ID})["problem"]
    assert (
        refusal(socket.follow(game, invite="wrong")) == refusal(socket.move(game, BID)) == (404, "not_found")
    )
    assert socket.follow(game, invite=f" {game['invite']}\n")["view"]["hand"] == []


def test_one_who_leaves_a_private_table_is_told_no_more_of_it(ann, ben, socket_of):
    game = ann.create(seats="me open open open")
    seat, socket = ben.join(game)["you"], socket_of(ben)
    socket.follow(game)
    ok(ben.delete(at(game, f"/seats/{seat}")), 204)
    assert socket.next("unfollowed")["problem"]["code"] == "not_found"
    assert socket.ask("ping")["status"] == 200


@pytest.mark.parametrize("how", ["revoke", "delete", "ban", "expire"])
def test_a_token_that_fails_closes_the_socket_before_more_is_told(api, ann, operator, socket_of, how):
    ben = api.sign_up("Ben", expires_in_seconds=600)
    game, socket = shared(ann, ben), socket_of(ben)
    socket.follow(game)
    (token,) = ok(ben.get("/v1/players/me/tokens"))["items"]
    if how == "expire":
        api.wait(600)
    elif how == "ban":
        ok(operator.patch(f"/v1/players/{ben.id}", {"banned_until": "2999-01-01T00:00:00Z"}))
    else:
        ok(ben.delete("/v1/players/me" + (f"/tokens/{token['id']}" if how == "revoke" else "")), 204)
    ok(ann.move(game, BID))
    assert socket.closing().code == 4401
    assert socket.heard[-1]["problem"]["code"] == ben.get("/v1/players/me").json()["code"]
    assert "bid_made" not in str(socket.heard)


def test_a_history_that_has_changed_is_said_so(api, ann, game, socket_of, redis_server):
    socket = socket_of(ann)
    socket.follow(game)
    with going_back(redis_server):
        socket.move(game, BID)
        lost = socket.next("event")["event_id"]
    ok(ann.move(game, BID | {"bid": 4}))
    assert socket.next("unfollowed")["problem"]["code"] == "history_changed"
    for event_id in (lost, "nonsense", "999-00000000"):
        assert refusal(socket.follow(game, last_event_id=event_id)) == (409, "history_changed")
        assert ann.get(at(game, "/events"), last_event_id=event_id).status_code == 409
    assert socket.follow(game)["view"]["seats"][0]["bid"] == 4


def test_a_new_name_is_told_with_no_event(ann, ben, game, socket_of):
    socket = socket_of(ann)
    socket.follow(game)
    socket.next("notice")
    ok(ben.patch("/v1/players/me", {"name": "Benjamin"}))
    assert list(socket.next("view")["changes"]) == ["seats"]
    assert socket.views[game["id"]] == ann.view(game)


def test_the_home_screen_and_notices_come_on_the_same_socket(ann, ben, game, socket_of):
    socket = socket_of(ben)
    socket.follow(game), socket.ask("follow_home")
    assert socket.next("home")["message"]["game"]["id"] == game["id"]
    assert socket.next("home")["message"] == {"type": "ready"}
    emote = ok(ann.get("/v1/emotes"))["items"][0]["name"]
    assert ann.post(at(game, "/emotes"), {"emote": emote}).is_success
    assert socket.next("notice")["notice"].items() >= {"type": "emote", "seat": 0}.items()
    ok(ann.move(game, BID))
    assert socket.next("home")["message"]["game"]["to_move"] == [1]


def test_a_game_that_ended_long_ago_is_told_whole_and_then_let_go(api, ann, socket_of):
    game, socket = finished(api, ann), socket_of(ann)
    first = ok(ann.get(at(game, "/events"), limit=1))["event_id"]
    api.wait(601)
    assert socket.follow(game, last_event_id=first)["view"]["version"] == 1
    assert socket.next("unfollowed") == {"type": "unfollowed", "game_id": game["id"]}
    assert socket.views[game["id"]] == ann.view(game)


def test_a_player_is_absent_at_once_after_a_goodbye_but_not_after_a_lost_connection(
    ann, ben, game, socket_of
):
    phone, tablet = socket_of(ben), socket_of(ben)
    phone.follow(game), tablet.follow(game), tablet.follow(game)
    phone.ask("unfollow", game_id=game["id"])
    assert present(ann, game) == [1]
    tablet.close()
    assert present(ann, game) == []
    phone.follow(game)
    phone.close(on_purpose=False)
    assert present(ann, game) == [1]


def test_an_app_that_goes_to_the_background_is_absent_in_every_process(api, api_with, ann, ben, game):
    other = api_with()
    with GameStream(other, ben, game) as stream:
        assert stream.notice()["seats"] == [1]
        eventually(lambda: ben.delete(at(game, "/presence")).status_code == 204 and present(ann, game) == [])
    assert through(other, ben).get(at(game, "/events"), after=1, wait=1).is_success
    assert present(ann, game) == [1]


def test_the_operator_may_act_as_a_player(ann, game, operator, socket_of):
    socket = socket_of(operator, player_id=ann.id)
    assert socket.follow(game)["view"]["hand"] == game["hand"]
    assert socket.move(game, BID)["status"] == 200
    assert socket_of(operator).follow(game)["view"]["hand"] == []


def test_messages_and_sockets_are_in_the_metrics(ann, game, operator, socket_of):
    socket = socket_of(ann)
    socket.follow(game), socket.move(game, BID, key="a"), socket.move(game, BID, key="a")
    socket.move(game, BID)
    scrape = Scrape(operator)
    assert [scrape("requests_total", operation="socketMove", status=s) for s in ("200", "409")] == [2, 1]
    assert (scrape("player_moves_total"), scrape("open_streams", kind="socket")) == (1, 1)
    socket.close()
    assert Scrape(operator)("open_streams") == 0


def test_each_follow_after_the_first_counts_as_a_stream(api_with, socket_of):
    api = api_with(rate_limits=True, limits={"streams": 2})
    ann = api.sign_up()
    first, second, third = (my_bid(ann) for _ in range(3))
    socket = socket_of(ann, api)
    assert [socket.follow(game)["status"] for game in (first, second, second)] == [200] * 3
    answer = socket.follow(third)
    assert (refusal(answer), answer["retry_after"] > 0) == ((429, "rate_limited"), True)
    assert refusal(socket.ask("follow_home")) == (429, "rate_limited")
    assert socket_of(ann, api).closing().code == 4429
    socket.ask("unfollow", game_id=first["id"])
    assert socket.follow(third)["status"] == 200


def test_each_message_counts_as_a_request(api_with, socket_of):
    api = api_with(rate_limits=True, limits={"requests": 3})
    socket = socket_of(ann := api.sign_up(), api)
    assert [socket.ask("ping")["status"] for _ in range(3)] == [200, 200, 429]
    assert ann.get("/v1/players/me").status_code == 429


def test_a_first_message_that_is_refused_counts_too(api_with, operator):
    api = api_with(rate_limits=True, limits={"requests": 1, "anonymous_requests": 3})
    ann, codes = api.sign_up(), []
    ok(operator.patch(f"/v1/players/{ann.id}", {"banned_until": "2999-01-01T00:00:00Z"}))
    for text in (*[f'{{"type": "hello", "token": "{ann.token}"}}'] * 2, "{", '{"type": "ping"}', "{"):
        (socket := LocalSocket(api)).send_text(text)
        codes.append(socket.closing().code)
    assert codes == [4401, 4429, 4400, 4400, 4429]
    assert LocalSocket(api).hello("wrong").welcome["retry_after"] > 0


def test_in_an_outage_a_client_waits_for_one_failed_read_at_most_and_misses_nothing(api, ann, socket_of):
    games, socket, tried = [my_bid(ann) for _ in range(3)], socket_of(ann), []
    for game in games:
        socket.follow(game)
        ok(ann.move(game, BID))

    def fail(game_id, *_):
        tried.append(game_id)
        raise Unavailable("Redis is silent.")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(api.services.subscriptions, "read_again", fail)
        socket.session.tell_news()
    assert len(tried) == 1
    for game in games:
        assert socket.until(game, lambda view: not view["legal"]) == ann.view(game)


def test_a_flood_is_told_to_slow_down_and_then_closed(api_with, socket_of, monkeypatch):
    api = api_with(rate_limits=True, limits={"messages": 3})
    now = session.monotonic()
    monkeypatch.setattr(session, "monotonic", lambda: now)
    socket = socket_of(api.sign_up(), api)
    assert [socket.ask("ping")["status"] for _ in range(5)] == [200, 200, 429, 429, 429]
    socket.send({"type": "ping"})
    assert (socket.closing().code, MESSAGES.what in socket.closing().reason) == (4429, True)


def test_the_seated_players_are_listed_with_their_metadata(ann, ben, game, operator):
    ok(operator.patch(f"/v1/players/{ben.id}", {"metadata": {"avatar": "owl"}}))
    listed = ok(ann.get(at(game, "/players")))["items"]
    assert [(p["seat"], p["player_id"], p["name"], p["metadata"], p["rating"]) for p in listed] == [
        (0, ann.id, "Ann", {}, None),
        (1, ben.id, "Ben", {"avatar": "owl"}, None),
    ]
    ok(ben.delete("/v1/players/me"), 204)
    assert [player["seat"] for player in ok(ann.get(at(game, "/players")))["items"]] == [0]
