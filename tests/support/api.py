"""The API as a client meets it: in this process on a real Redis, or over HTTP to a running server."""

import random
from dataclasses import replace
from itertools import chain

import httpx

from service.api.app import create_app
from service.settings import Settings
from service.store import keys
from tricklog.commands.open_database import prepare_database
from tricklog.wiring import services_for
from workers import bots
from workers.jobs.replays import do_replay
from workers.jobs.turns import Turns

OPERATOR_KEY = "an-operator-key-for-tests-only"
READER_KEY = "a-reader-key-for-tests-only"


class Client:
    """One caller. `get`, `post`, `put`, `patch` and `delete` give an httpx response."""

    def __init__(self, http, token=None, id=None, headers=None):
        self.http, self.token, self.id = http, token, id
        self.headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})

    def request(self, method, path, body=None, key=None, headers=None, **more):
        retry = {"Idempotency-Key": key} if key else {}
        return self.http.request(
            method, path, json=body, headers=self.headers | retry | (headers or {}), **more
        )

    def get(self, path, headers=None, **query):
        return self.request("GET", path, headers=headers, params=query or None)

    def post(self, path, body=None, **more):
        return self.request("POST", path, body, **more)

    def put(self, path, body=None):
        return self.request("PUT", path, body)

    def patch(self, path, body=None):
        return self.request("PATCH", path, body)

    def delete(self, path):
        return self.request("DELETE", path)

    def sign_up(self, name="Ann", **more):
        """A client for a new player."""
        player = ok(self.post("/v1/players", {"name": name, **more}), 201)
        return Client(self.http, player["token"], player["id"])

    def create(self, variant="spades", seats=None, **more):
        """A new game's view. `seats` is words, such as "me open bot random"."""
        if seats:
            seats = [
                {"kind": s} if s in ("me", "open", "bot") else {"kind": "bot", "level": s}
                for s in seats.split()
            ]
        return ok(self.post("/v1/games", {"variant": variant, "seats": seats, **more}), 201)

    def view(self, game, **query):
        return ok(self.get(f"/v1/games/{game['id']}", **query))

    def join(self, game, **more):
        return ok(self.post(f"/v1/games/{game['id']}/seats", {"invite": game["invite"], **more}))

    def move(self, game, move, **more):
        return self.post(f"/v1/games/{game['id']}/moves", move, **more)


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refused(response, status, code):
    """The problem, once it is known to be this one."""
    assert response.headers["Content-Type"] == "application/problem+json", response.text
    problem = response.json()
    assert (response.status_code, problem["status"], problem["code"]) == (status, status, code), problem
    return problem


def a_legal_move(view, rng=random):
    legal = view["legal"]
    match legal["type"]:
        case "bid":
            return {"type": "bid", "bid": rng.choice(legal["bids"][:5])}
        case "blind":
            return {"type": "blind", "blind": rng.random() < 0.3}
        case "call":
            return {"type": "call", "call": rng.choice(legal["calls"][: rng.choice((1, 9))])["call"]}
        case "pass" | "discard":
            return {"type": legal["type"], "cards": rng.sample(legal["cards"], legal["count"])}
    return {"type": "play", "card": rng.choice(legal["cards"])}


def over_http(url):
    """A caller with no token, to a running server."""
    return Client(httpx.Client(base_url=url, timeout=60, trust_env=False))


class Api(Client):
    """The application in this process, as a caller with no token. No worker runs: call `work`."""

    def __init__(self, redis_url, **settings):
        self.settings = replace(Settings(redis_url=redis_url, rate_limits=False), **settings)
        if self.settings.database_url:
            prepare_database(self.settings)
        self.services = services_for(self.settings)
        self.store = self.services.store
        self.app = create_app(self.services)
        super().__init__(
            httpx.Client(transport=httpx.WSGITransport(self.app), base_url="http://tricklog.test")
        )

    def close(self):
        self.services.close()

    def wait(self, seconds):
        """Move the service's clock on. A sweeper, which goes by Redis's, does not notice."""
        earlier = self.store.clock.now
        self.store.clock.now = lambda: earlier() + int(seconds * 1000)

    def work(self, game):
        """Do all that is due in a game, as workers would."""
        turns, commit = Turns(self.services, bots.choose), None
        while True:
            turns.take(game["id"], "search")
            stored = self.store.games.load(game["id"])
            if stored is None or stored.commit == commit:
                return
            commit = stored.commit

    def hand_over(self):
        """Record and archive all that is due by the service's clock, as workers would."""
        while self.services.recording.look():
            pass
        now = self.store.clock.now()
        reads = [
            ("ZRANGEBYSCORE", keys.due(kind, p), "-inf", now)
            for kind in ("results", "archive")
            for p in keys.PARTITIONS
        ]
        return self.services.recording.hand_over(
            {id_.decode() for ids in self.store.client.gather(reads) for id_ in ids}
        )

    def replay(self, replay):
        while do_replay(self.services, replay["id"], its_turn=True):
            pass

    def play(self, game, *players, until=lambda view: False, rng=None):
        """Make legal moves for these players and the bots until the game ends. The first one's last view."""
        rng = rng or random.Random(1)
        while True:
            self.work(game)
            first = players[0].view(game)
            if until(first) or first["status"] != "playing":
                return first
            views = chain([first], (player.view(game) for player in players[1:]))
            player, view = next((p, v) for p, v in zip(players, views, strict=True) if v["legal"])
            ok(player.move(game, a_legal_move(view, rng)))

    def due_at(self, game):
        found = self.store.client.call("ZSCORE", keys.due("games", keys.partition_of(game["id"])), game["id"])
        return found and int(float(found))
