"""Server-Sent Events, from a real server."""

import json
import time
from contextlib import ExitStack, contextmanager
from itertools import islice

import pytest

from service.app.streams import subscriptions as waiting_module
from service.store import keys
from tests.service.api.scenes import BID, ONE_DEAL, at, events, finished, kinds, my_bid, shared, waiting
from tests.support.api import a_legal_move, ok, over_http, refused
from tests.support.redis_server import RedisServer
from tests.support.serving import Server, eventually


@pytest.fixture
def ann(served):
    return served.sign_up("Ann")


@pytest.fixture
def ben(served):
    return served.sign_up("Ben")


@contextmanager
def following(player, game, last_id=None, **query):
    """The stream's messages, each as its id and its event."""

    def messages(lines):
        fields = {}
        for line in lines:
            if line and not line.startswith(":"):
                name, value = line.split(": ", 1)
                fields[name] = value
            elif fields:
                assert list(fields) == ["id", "data"]
                yield fields.pop("id"), json.loads(fields.pop("data"))

    headers = player.headers | ({"Last-Event-ID": last_id} if last_id else {})
    with player.http.stream("GET", at(game, "/stream"), headers=headers, params=query) as answer:
        assert answer.status_code == 200, answer.read()
        assert answer.headers["Content-Type"].startswith("text/event-stream")
        yield messages(answer.iter_lines())


@pytest.mark.slow
def test_one_stream_with_views_drives_a_whole_game_and_then_closes(served, ann):
    game, heard = my_bid(ann, options=ONE_DEAL), []
    with following(ann, game, view="true") as stream:
        for _, event in stream:
            view = event.pop("view", None)
            heard.append(event)
            if view and view["legal"]:
                ok(ann.move(game, a_legal_move(view) | {"seen_version": view["version"]}))
                served.beside.work(game)
    assert heard == events(ann, game)
    assert view == ann.view(game) and view["status"] == "finished"


@pytest.mark.slow
def test_a_stream_resumes_after_the_last_id_or_else_after(served, ann):
    game = finished(served.beside, ann)
    with following(ann, game) as stream:
        whole = list(stream)
    with following(ann, game, whole[9][0], after=2) as stream:
        assert list(stream) == whole[10:]
    with following(ann, game, after=70) as stream:
        assert list(stream) == whole[70:]
    ok(ann.get(at(game, "/stream"), headers={"Last-Event-ID": whole[-1][0]}), 204)


@pytest.mark.slow
def test_an_id_from_another_history_is_refused(ann):
    game, other = my_bid(ann), my_bid(ann)
    with following(ann, other) as stream:
        ids = [id_ for id_, _ in islice(stream, 3)]
    for foreign in (ids[0], ids[2], "99-00000000", "nonsense"):
        refused(ann.get(at(game, "/stream"), headers={"Last-Event-ID": foreign}), 409, "history_changed")


@pytest.mark.slow
def test_a_stream_belongs_to_a_player_and_not_to_a_seat(ann, ben, served):
    game, cat = ann.create(seats="me open open bot"), served.sign_up("Cat")
    ben.join(game, seat=1)
    with ExitStack() as stack:
        leaver, comer = (stack.enter_context(following(p, game, invite=game["invite"])) for p in (ben, cat))
        ok(ben.delete(at(game, "/seats/1")), 204)
        cat.join(game, seat=1)
        ok(ann.post(at(game, "/seats"), {"kind": "bot"}))
        dealt = [next(e for _, e in stream if e["type"] == "deal_started") for stream in (leaver, comer)]
    assert "hand" not in dealt[0]
    assert dealt[1]["hand"] == cat.view(game)["hand"]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["revoke", "delete"])
def test_a_token_that_is_gone_ends_its_stream_before_anything_more_is_sent(ann, ben, how):
    game = shared(ann, ben)
    (token,) = ok(ben.get("/v1/players/me/tokens"))["items"]
    with following(ben, game, after=game["version"]) as stream:
        ok(ben.delete("/v1/players/me" + (f"/tokens/{token['id']}" if how == "revoke" else "")), 204)
        ok(ann.move(game, BID))
        assert "bid_made" not in kinds(event for _, event in stream)
    refused(ben.get(at(game, "/stream")), 401, "unauthenticated")


@pytest.mark.slow
def test_a_stream_catches_up_on_what_happened_while_wake_ups_were_lost(served, ann):
    game = my_bid(ann)
    with following(ann, game, after=game["version"]) as stream:
        eventually(lambda: served.redis.client.pubsub_numsub(keys.channel("game", game["id"]))[0][1])
        served.redis.client.client_kill_filter(_type="pubsub")
        ok(ann.move(game, BID))
        assert next(stream)[1]["type"] == "bid_made"


def test_a_quiet_stream_gets_comments(api, monkeypatch):
    monkeypatch.setattr(waiting_module, "QUIET_SECONDS", 0.01)
    player = api.sign_up()
    game = my_bid(player)
    with api.app.test_client().get(at(game, "/stream?after=3"), headers=player.headers) as answer:
        assert list(islice(answer.response, 3)) == [b":\n\n"] * 3


@pytest.mark.slow
def test_idle_streams_polls_and_waiting_games_ask_redis_for_nothing(tmp_path):
    with (
        RedisServer() as redis,
        Server(tmp_path, env={"REDIS_URL": redis.url}) as server,
        ExitStack() as held,
    ):
        ann = over_http(server.url).sign_up()
        games = [ann.create(seats="me open open open", start_in_seconds=3600) for _ in range(10)]
        for game in games[1:]:
            held.enter_context(following(ann, game))

        def poll():
            return ann.get(at(games[0]), after=1, wait=30)

        def mentions(seconds):
            """The commands of the next seconds that name the player or one of the games."""
            ids, found, until = [ann.id, *(game["id"] for game in games)], [], time.monotonic() + seconds
            with redis.client.monitor() as monitor:
                while time.monotonic() < until:
                    command = monitor.next_command()["command"]  # The sweeper's come every second.
                    found += [command] if any(id_ in command for id_ in ids) else []
            return found

        with waiting(redis, "game", games[0]["id"], poll):
            eventually(lambda: not mentions(1), "the read that each makes as soon as it is listening")
            assert mentions(3) == []
            ok(ann.delete(at(games[0])), 204)
