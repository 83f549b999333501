"""The streams of one game in one process share a read. Each here is driven by hand, so nothing is timed."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.visibility import Profile
from service.app.auth import NOBODY, digest_of
from service.app.play.fan_out import SPOT_CHECKS
from service.app.play.live_game import KEPT_EVENTS
from service.app.streams import subscriptions
from service.store import keys
from service.store.errors import Unavailable
from tests.service.api.scenes import at, events, through
from tests.support.api import Client, a_legal_move, ok

pytestmark = pytest.mark.slow


class Stream:
    """It starts after the game's latest event, and listens from the first `read` on."""

    def __init__(self, api, player, game, **query):
        query |= {"view": "true", "after": api.store.games.load(game["id"]).game.version}
        self.answer = api.app.test_client().get(
            at(game, "/stream"), headers=player.headers, query_string=query
        )
        assert next(self.answer.response) == b":\n\n"

    def read(self):
        """The next events that come together, or None once it has ended."""
        chunk = next(self.answer.response, None)
        return chunk and [json.loads(line[6:]) for line in chunk.splitlines() if line.startswith(b"data: ")]


class Table:
    """A public game of four humans. Its streams are on `api`."""

    def __init__(self, api):
        self.api, self.streams = api, []
        self.players = [api.sign_up(name) for name in ("Ann", "Ben", "Cat", "Dan")]
        self.game = self.players[0].create(seats="me open open open", visibility="public")
        for player in self.players[1:]:
            player.join(self.game)

    def spectators(self, count):
        signed = [self.api.services.sign_in.sign_up(NOBODY, Profile("Eve")) for _ in range(count)]
        return [Client(self.api.http, each.issued.text, each.player.id) for each in signed]

    def follow(self, players):
        """Their streams, once every subscription has been confirmed and its wake-up dealt with."""
        streams = [Stream(self.api, player, self.game) for player in players]
        self.streams += streams
        for _ in range(3):
            self.next_move()()
            assert all(stream.read() for stream in self.streams)
            self.hear_all()
        return streams

    def next_move(self, api=None):
        """Call it to make the move, through this process or another."""
        player = self.players[self.api.view(self.game)["to_move"][0]]
        move = a_legal_move(player.view(self.game))
        return lambda: ok(through(api or self.api, player).move(self.game, move))

    def hear_all(self):
        """Messages come in order, so when a new subscription is confirmed, all before it have come."""
        with self.api.store.pubsub.watch(keys.new_id()) as watch:
            assert watch.wait(60)


@pytest.fixture
def table(api):
    table = Table(api)
    yield table
    for stream in table.streams:
        stream.answer.close()


@pytest.fixture(params=["here", "elsewhere"])
def mover(request, api, api_with):
    """The process that takes the moves."""
    return api if request.param == "here" else api_with()


def test_each_viewer_gets_what_they_would_read_for_themselves(api, table, mover):
    viewers = [*table.players, *table.spectators(1), api]
    streams, heard = table.follow(viewers), [[] for _ in viewers]
    start = api.view(table.game)["version"]
    while api.view(table.game)["deal"] == 1:
        table.next_move(mover)()
        for viewer, stream, so_far in zip(viewers, streams, heard, strict=True):
            so_far += stream.read()
            assert so_far[-1].pop("view") == viewer.view(table.game)
    assert heard == [events(viewer, table.game)[start:] for viewer in viewers]


def test_a_move_costs_as_many_commands_with_1000_spectators_as_with_10(api, table, mover, trips):
    def trips_of_a_move():
        move = table.next_move(mover)
        trips.clear()
        version = move()["version"]
        assert {stream.read()[-1]["seq"] for stream in table.streams} == {version}
        return list(trips)

    table.follow(table.players + table.spectators(10))
    few = trips_of_a_move()
    table.follow(table.spectators(990))
    assert trips_of_a_move() == few
    assert len(few) == (2 if mover is api else 3)


def test_long_polls_share_the_read_too(api, api_with, table, trips):
    move, version = table.next_move(api_with()), api.view(table.game)["version"]
    opened = threading.Semaphore(0)
    api.services.subscriptions.count_open = lambda kind, change: opened.release()
    with ThreadPoolExecutor(20) as pool:
        paths = [at(table.game), at(table.game, "/events")] * 10
        polls = [pool.submit(api.get, path, after=version, wait=30, view="true") for path in paths]
        assert all(opened.acquire(timeout=60) for _ in polls)
        trips.clear()
        move()
        assert {ok(poll.result())["version"] for poll in polls} == {version + 1}
    assert len(trips) <= 2 + 3  # The move, and a read on opening, on subscribing and on its announcement.


def test_a_rename_shows_with_the_next_event(table, mover):
    (stream,) = table.follow(table.spectators(1))
    for player in table.players:
        ok(through(mover, player).patch("/v1/players/me", {"name": "New"}))
    table.next_move(mover)()
    assert [seat["name"] for seat in stream.read()[-1]["view"]["seats"]] == ["New"] * 4


def revoke_unannounced(redis_server, player):
    assert redis_server.client.hdel(keys.player(player.id), f"token:{digest_of(player.token)}")


def test_a_players_token_that_goes_unannounced_ends_its_stream_at_once(table, mover, redis_server):
    table.follow(table.spectators(3 * SPOT_CHECKS))
    ann = table.players[0]
    phone = Client(ann.http, ok(ann.post("/v1/players/me/tokens"), 201)["token"], ann.id)
    kept, lost = table.follow([ann, phone])
    revoke_unannounced(redis_server, phone)
    table.next_move(mover)()
    assert lost.read() is None
    assert kept.read()


def test_spectators_who_go_unannounced_are_found_in_rotation(table, mover, redis_server):
    spectators = table.spectators(3 * SPOT_CHECKS)
    streams = table.follow(spectators)
    for spectator in spectators[1::2]:
        revoke_unannounced(redis_server, spectator)
    redis_server.client.delete(*(keys.player(spectator.id) for spectator in spectators[::2]))
    for _ in range(3):
        table.next_move(mover)()
        streams = [stream for stream in streams if stream.read()]
    assert streams == []


def test_every_token_is_looked_up_when_the_connection_for_wake_ups_breaks(table, redis_server):
    spectators = table.spectators(3 * SPOT_CHECKS)
    streams = table.follow(spectators)
    for spectator in spectators:
        revoke_unannounced(redis_server, spectator)
    redis_server.client.client_kill_filter(_type="pubsub")
    assert [stream.read() for stream in streams] == [None] * len(streams)


def test_a_viewer_who_loses_access_loses_the_stream(api, ann, ben, mover):
    game = ann.create(seats="me open open open")
    ben.join(game)
    streams = [Stream(api, player, game) for player in (ann, ben)]
    ok(ann.post(at(game, "/seats"), {"kind": "bot"}))
    assert all(stream.read() for stream in streams)
    ok(through(mover, ben).delete(at(game, "/seats/1")), 204)
    assert streams[1].read() is None
    assert streams[0].read()[0]["type"] == "seat_left"
    streams[0].answer.close()


def test_a_stream_that_falls_behind_what_is_kept_reads_the_log(api, table):
    quick, slow = table.follow([api, api])
    start = api.view(table.game)["version"]
    for _ in range(KEPT_EVENTS + 5):
        table.next_move()()
        quick.read()
    assert [event["seq"] for event in slow.read()] == [e["seq"] for e in events(api, table.game)[start:]]


@pytest.mark.parametrize("moves_since", [1, 2])
def test_a_stream_ends_when_the_history_that_it_followed_is_lost(table, mover, redis_server, moves_since):
    (stream,) = table.follow(table.players[:1])
    names, client = [keys.log(table.game["id"]), keys.snapshot(table.game["id"])], redis_server.client
    earlier = [client.dump(name) for name in names]
    table.next_move()()
    assert stream.read()
    for name, value in zip(names, earlier, strict=True):
        client.restore(name, 0, value, replace=True)
    for _ in range(moves_since):
        table.next_move(mover)()
    assert stream.read() is None


def test_a_shared_read_that_fails_is_made_again(api, api_with, table, monkeypatch):
    (stream,) = table.follow([api])
    fetch, failures = api.store.client.fetch, [Unavailable("Down.")] * 2

    def fail_twice(*reads):
        if failures:
            raise failures.pop()
        fetch(*reads)

    monkeypatch.setattr(api.store.client, "fetch", fail_twice)
    monkeypatch.setattr(subscriptions, "_OUTAGE_SECONDS", 0.01)
    version = table.next_move(api_with())()["version"]
    assert (stream.read()[-1]["seq"], failures) == (version, [])


def test_nothing_is_listened_to_once_the_last_stream_has_closed(table, redis_server):
    for stream in table.follow(table.players):
        stream.answer.close()
    table.hear_all()
    # That one is kept for as long as anybody counts as present.
    assert set(redis_server.client.pubsub_channels("tl:wake:*")) <= {b"tl:wake:background:all"}
