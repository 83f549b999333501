"""Who is present at a game, as another process sees it."""

import threading
from types import SimpleNamespace

import pytest

from service.app.streams import presence
from service.app.streams.presence import BEAT_SECONDS
from service.store import keys
from service.store.errors import Unavailable
from service.store.people.presence import SILENT_MS
from tests.service.api.scenes import BID, at, shared, through, waiting
from tests.service.api.streams.followers import GameStream
from tests.support.api import ok, refused
from tests.support.serving import eventually
from tests.support.web_processes import connect


@pytest.fixture(autouse=True)
def _beats_by_hand(monkeypatch):
    monkeypatch.setattr(presence, "BEAT_SECONDS", 3600)
    monkeypatch.setattr("service.app.streams.subscriptions.AFTER_STREAM_SECONDS", 0)


@pytest.fixture
def other(api_with):
    return api_with()


@pytest.fixture
def game(ann, ben):
    return shared(ann, ben)


def present(player, game, **query):
    return ok(player.get(at(game, "/presence"), **query))["seats"]


def seats(*numbers):
    return {"type": "presence", "seats": list(numbers)}


def test_a_removed_player_who_goes_on_watching_is_not_present(api, ann, ben, operator, game):
    with GameStream(api, ben, game):
        (seat,) = present(ann, game)
        ok(operator.post(at(game, "/kick"), {"seat": seat}))
        assert present(ann, game) == []


def test_a_player_is_present_until_their_last_stream_has_closed(api, other, ann, ben, game):
    assert present(ann, game) == []
    with GameStream(api, ann, game) as watching:
        assert watching.notice() == seats(0)
        with GameStream(other, ben, game, notices="false"):
            assert watching.notice() == seats(0, 1)
            with GameStream(other, ben, game), GameStream(api, ben, game):
                pass
            for process in (api, other):
                process.services.presence.beat()
            assert present(ann, game) == [0, 1]
        other.services.presence.beat()
        assert watching.notice() == seats(0)
        assert present(through(other, ben), game) == [0]


def test_a_long_poll_counts_and_the_next_one_writes_nothing(other, ann, ben, game, redis_server, trips):
    def poll(path=""):
        return through(other, ben).get(at(game, path), after=game["version"], wait=30)

    ben.view(game)
    assert present(ann, game) == []
    with waiting(redis_server, "game", game["id"], poll) as answer:
        eventually(lambda: present(ann, game) == [1])
        ok(ann.move(game, BID))
        ok(answer.result())
    other.services.presence.beat()
    assert present(ann, game) == [1]
    trips.clear()
    ok(poll("/events"))
    assert not [trip for trip in trips if "EVALSHA" in trip]


@pytest.mark.parametrize("path", ["", "/events"])
def test_a_long_poll_stops_counting_when_its_client_hangs_up(
    api, ann, ben, game, redis_server, monkeypatch, path
):
    monkeypatch.setattr("service.app.streams.subscriptions.AFTER_POLL_SECONDS", 0)
    closed = threading.Event()

    def poll():
        socket = {"gunicorn.socket": SimpleNamespace(has_hung_up=closed.is_set)}
        query = {"after": game["version"], "wait": 30}
        return api.app.test_client().get(
            at(game, path), headers=ben.headers, query_string=query, environ_base=socket
        )

    with waiting(redis_server, "game", game["id"], poll):
        eventually(lambda: present(ann, game) == [1])
        api.services.presence.beat()
        assert present(ann, game) == [1]
        closed.set()
        api.services.presence.beat()
        assert present(ann, game) == []
        ok(ann.move(game, BID))


def test_nobody_stays_present_for_more_than_30_seconds():
    # One beat notices a hang-up, and another that the time is up.
    assert 2 * BEAT_SECONDS + max(presence.AFTER_POLL_SECONDS, presence.AFTER_STREAM_SECONDS) <= 30
    assert SILENT_MS / 1000 + BEAT_SECONDS <= 30


def test_the_players_of_a_process_that_goes_silent_lapse_and_return_with_it(api, other, ann, ben, game):
    with GameStream(other, ben, game), GameStream(api, ann, game) as watching:
        assert watching.notice() == seats(0, 1)
        api.wait(SILENT_MS / 1000)
        api.services.presence.beat()
        assert (watching.notice(), present(ann, game)) == (seats(0), [0])
        other.wait(SILENT_MS / 1000)
        for process in (other, api):
            process.services.presence.beat()
        assert watching.notice() == seats(0, 1)


def test_a_spectator_is_present_from_when_they_sit_and_in_the_seat_they_hold(api, ann, cat):
    game = ann.create(seats="me open open open")
    with GameStream(api, cat, game, invite=game["invite"]) as stream:
        assert stream.notice() == seats()
        for seat in (2, 1):
            cat.join(game, seat=seat)
            assert stream.notice() == seats(seat)
        ok(cat.delete(at(game, "/seats/1")), 204)
        assert (stream.notice(), present(ann, game)) == (seats(), [])


def test_presence_is_shown_only_to_those_who_may_see_the_game(api, cat, game):
    for stranger in (cat, api):
        refused(stranger.get(at(game, "/presence")), 404, "not_found")
        assert present(stranger, game, invite=game["invite"]) == []


def test_all_is_written_again_after_a_failover(api, ann, game, redis_server):
    with GameStream(api, ann, game) as stream:
        assert stream.notice() == seats(0)
        redis_server.client.delete(keys.present(game["id"]))
        redis_server.client.client_kill_filter(_type="pubsub")
        eventually(lambda: api.store.pubsub.breaks)
        api.services.presence.beat()
        assert present(ann, game) == [0]


def test_events_flow_while_presence_cannot_be_kept_and_it_catches_up(api, ann, game, monkeypatch):
    def down(*_, **__):
        raise Unavailable("Down.")

    with monkeypatch.context() as outage:
        for name in ("beat", "mark", "attendance"):
            outage.setattr(api.store.presence, name, down)
        with GameStream(api, ann, game, after=game["version"]) as stream:
            ok(ann.move(game, BID))
            assert next(filter(None, stream))["type"] == "bid_made"
            outage.undo()
            api.services.presence.beat()
            assert stream.notice() == seats(0)


def test_a_beat_costs_one_command_however_many_streams_are_open(api, ann, trips):
    streams = [GameStream(api, ann, ann.create()) for _ in range(10)]
    trips.clear()
    api.services.presence.beat()
    assert trips == [["EVALSHA"]]
    for stream in streams:
        stream.answer.close()


@pytest.mark.slow
def test_a_client_that_hangs_up_is_soon_absent_though_its_stream_has_nothing_to_send(served):
    ann = served.sign_up()
    game = ann.create(seats="me open open open")
    head = f"GET {at(game, '/stream')} HTTP/1.1\r\nHost: t\r\nAuthorization: Bearer {ann.token}\r\n\r\n"
    with connect(served, head) as connection:
        heard = b""
        while b"game_created" not in heard or not heard.endswith(b"\n\n\r\n"):
            heard += connection.recv(65536)
        assert present(ann, game) == [0]
    eventually(lambda: present(ann, game) == [], "Ann to be absent", seconds=25)
