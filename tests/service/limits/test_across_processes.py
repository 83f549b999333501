"""Each limit on a real server, whose two web processes are asked in turn."""

import itertools
from contextlib import ExitStack

import pytest

from domain.cards import STANDARD_PACK
from service.app.ended.replays import MAX_PENDING
from service.limits.definitions import LIMITS
from tests.support.api import OPERATOR_KEY, Client, ok, refused
from tests.support.redis_server import RedisServer
from tests.support.serving import Server, eventually
from tests.support.web_processes import served_by, web_pids

MOST = {
    "requests": 40,
    "anonymous_requests": 9,
    "signups": 3,
    "games": 5,
    "seat_changes": 3,
    "invitations": 2,
    "replays": 3,
    "exports": 2,
    "challenges": 2,
    "tournaments": 2,
    "entries": 2,
    "reports": 1,
    "hints": 2,
    "emotes": 2,
    "upload_bytes": 1000,
    "history_events": 12,
    "stored_bytes": 12_000,
    "streams": 3,
    "anonymous_streams": 1,
}
MAX_GAMES = 3
_addresses = (f"198.51.100.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    with RedisServer() as redis:
        env = {
            "REDIS_URL": redis.url,
            "TRICKLOG_DATABASE_URL": f"sqlite:///{folder}/history.sqlite",
            "TRICKLOG_LIMITS": ",".join(f"{name}={most}" for name, most in MOST.items()),
            "TRICKLOG_MAX_GAMES": MAX_GAMES,
            "TRICKLOG_OPERATOR_KEY": OPERATOR_KEY,
        }
        with Server(folder, "--web", 2, workers=0, env=env) as server:
            server.web = web_pids(server, 2)
            yield server


@pytest.fixture
def caller(server):
    """Makes a caller, from an address of their own, each of whose requests goes to the other process."""
    pair = [served_by(server, pid, server.web).http for pid in server.web]

    class InTurn:
        turns = itertools.cycle(pair)

        def request(self, *arguments, **more):
            return next(self.turns).request(*arguments, **more)

    def make(token=None):
        return Client(InTurn(), token, headers={"X-Forwarded-For": next(_addresses)})

    yield make
    for http in pair:
        http.close()


@pytest.fixture
def ann(caller):
    return caller().sign_up("Ann")


def stops_at(name, ask, status=200, allowed=None):
    """After the allowed number, each process refuses and says how long to wait."""
    allowed = MOST[name] if allowed is None else allowed
    assert [ask().status_code for _ in range(allowed)] == [status] * allowed
    for response in (ask(), ask()):
        detail = refused(response, 429, "rate_limited")["detail"]
        assert f"{MOST[name]:,} {LIMITS[name].what}" in detail
        assert 1 <= int(response.headers["Retry-After"]) <= (LIMITS[name].seconds or 5)


def waiting_game(player, **more):
    return player.create(seats="me open open open", **more)


def test_every_limit_that_processes_share_is_tried_here():
    assert MOST.keys() == LIMITS.keys() - {"messages"}


@pytest.mark.slow
def test_a_players_requests_stop_at_the_limit_and_nobody_elses_do(caller, ann):
    stops_at("requests", lambda: ann.get("/v1/players/me"))
    ok(caller().sign_up("Ben").get("/v1/players/me"))
    ok(ann.get("/healthz"))


@pytest.mark.slow
def test_requests_without_a_token_are_counted_by_address(caller):
    nobody = caller()
    stops_at("anonymous_requests", lambda: nobody.get("/v1/lobby"))
    ok(caller().get("/v1/lobby"))


@pytest.mark.slow
def test_a_wrong_token_counts_against_its_address(caller):
    guesser = caller("not-a-token")
    stops_at("anonymous_requests", lambda: guesser.get("/v1/players/me"), 401)


@pytest.mark.slow
def test_signups_are_counted_by_address_whoever_asks(caller, ann):
    nobody = caller()
    stops_at("signups", lambda: nobody.post("/v1/players", {"name": "Ann"}), 201)
    refused(ann.post("/v1/players", {"name": "Ann"}, headers=nobody.headers), 429, "rate_limited")


@pytest.mark.slow
def test_new_reports_stop_at_the_limit_and_a_repeat_is_still_answered(ann):
    body, seats = {"game_id": ann.create()["id"], "reason": "cheating"}, itertools.count(1)
    stops_at("reports", lambda: ann.post("/v1/reports", body | {"seat": next(seats)}), 201)
    ok(ann.post("/v1/reports", body | {"seat": 1}))


@pytest.mark.slow
def test_preset_deals_stop_at_the_limit_on_stored_bytes(ann):
    hands = [STANDARD_PACK[seat::4] for seat in range(4)]
    body = {"variant": "spades", "setup": {"deals": [hands]}}
    stops_at("stored_bytes", lambda: ann.post("/v1/games", body), 201, allowed=2)


@pytest.mark.slow
def test_the_operator_has_no_limit_but_a_player_that_it_acts_for_has(caller):
    operator = caller(OPERATOR_KEY)
    players = [operator.sign_up() for _ in range(MOST["requests"] + 1)]
    acting = {"Tricklog-Player": players[0].id}
    stops_at("requests", lambda: operator.get("/v1/players/me", acting))


@pytest.mark.slow
def test_games_that_were_called_off_still_count_as_made(ann):
    def make_and_call_off():
        response = ann.post("/v1/games", {"variant": "hearts"})
        if response.is_success:
            ok(ann.delete(response.headers["Location"]), 204)
        return response

    stops_at("games", make_and_call_off, 201)
    refused(ann.post("/v1/matches", {"variant": "hearts"}), 429, "rate_limited")


@pytest.mark.slow
def test_running_games_stop_at_the_limit_until_one_ends(ann):
    games = [waiting_game(ann) for _ in range(MAX_GAMES)]
    refused(ann.post("/v1/games", {"variant": "hearts"}), 409, "too_many_games")
    ok(ann.delete(f"/v1/games/{games[0]['id']}"), 204)
    waiting_game(ann)


@pytest.mark.slow
def test_seat_changes_stop_at_the_limit(ann):
    game, seats = waiting_game(ann), itertools.cycle((1, 2))
    stops_at("seat_changes", lambda: ann.post(f"/v1/games/{game['id']}/seats", {"seat": next(seats)}))
    refused(ann.delete(f"/v1/games/{game['id']}/seats/1"), 429, "rate_limited")


@pytest.mark.slow
def test_invitations_to_one_player_stop_at_the_limit(caller, ann):
    def invite(friend):
        seats = [{"kind": "me"}, {"kind": "open", "reserved_for": friend.id}, {"kind": "bot"}]
        return ann.post("/v1/games", {"variant": "black_maria", "seats": seats})

    ben = caller().sign_up("Ben")
    assert [invite(ben).status_code for _ in range(3)] == [201, 201, 429]
    ok(invite(caller().sign_up("Cat")), 201)


@pytest.mark.slow
def test_exports_challenges_hints_and_emotes_stop_at_their_limits(ann):
    game = f"/v1/games/{ann.create()['id']}"
    stops_at("exports", lambda: ann.get("/v1/players/me/export"))
    stops_at("challenges", lambda: ann.post("/v1/challenges", {"variant": "hearts"}), 201)
    stops_at("hints", lambda: ann.post(f"{game}/hint"), 403)
    stops_at("emotes", lambda: ann.post(f"{game}/emotes", {"emote": "thanks"}), 204)


@pytest.mark.slow
def test_tournaments_and_entries_stop_at_their_limits(ann):
    terms = {"title": "Friday night", "variant": "whist", "rounds": 1}
    stops_at("tournaments", lambda: ann.post("/v1/tournaments", terms), 201)
    paths = itertools.cycle(
        f"/v1/tournaments/{t['id']}/entries" for t in ok(ann.get("/v1/tournaments"))["items"]
    )
    stops_at("entries", lambda: ann.post(next(paths)), 201)


@pytest.mark.slow
def test_replays_stop_at_the_limit(ann):
    assert MOST["replays"] < MAX_PENDING
    game = waiting_game(ann)
    stops_at("replays", lambda: ann.post("/v1/replays", {"game_id": game["id"]}), 202)


@pytest.mark.slow
@pytest.mark.parametrize("chunked", [False, True])
def test_uploads_are_counted_in_bytes_whether_or_not_their_length_is_given(ann, chunked):
    body = b'{"log": 7}'.ljust(MOST["upload_bytes"] * 2 // 5)

    def upload():
        return ann.request("POST", "/v1/replays", content=iter([body]) if chunked else body)

    stops_at("upload_bytes", upload, 422, allowed=2)


@pytest.mark.slow
def test_history_is_counted_in_events_and_the_present_is_free(ann):
    game = ann.create()
    log = f"/v1/games/{game['id']}/log"
    stops_at("history_events", lambda: ann.get(log), allowed=MOST["history_events"] // game["version"])
    refused(ann.get(f"/v1/games/{game['id']}", at=game["version"]), 429, "rate_limited")
    ann.view(game)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["streams", "anonymous_streams"])
def test_streams_and_long_polls_share_a_callers_places(server, caller, ann, name):
    game = waiting_game(ann, visibility="public")
    path, watcher = f"/v1/games/{game['id']}", ann if name == "streams" else caller()
    with ExitStack() as stack:
        for pid in itertools.islice(itertools.cycle(server.web), MOST[name]):
            http = served_by(server, pid, server.web).http
            stack.callback(http.close)
            stream = stack.enter_context(http.stream("GET", f"{path}/stream", headers=watcher.headers))
            assert stream.status_code == 200
        stops_at(name, lambda: watcher.get(f"{path}/stream"), allowed=0)
        stops_at(name, lambda: watcher.get(path, after=game["version"], wait=30), allowed=0)
        watcher.view(game)
        ok(ann.delete(path), 204)

    # A process frees a place a moment after its stream ends. A new address or token would not show that.
    game = waiting_game(ann, visibility="public")
    poll = f"/v1/games/{game['id']}?after={game['version']}&wait=1"
    eventually(lambda: watcher.get(poll).status_code == 200, "a place", 120)
