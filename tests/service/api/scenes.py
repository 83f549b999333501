"""Tables in the states that these tests start from, and ways to look at what came of a request."""

import re
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from service.store import keys
from tests.support.api import Client, a_legal_move, ok, refused
from tests.support.serving import eventually

BID = {"type": "bid", "bid": 3}
ONE_DEAL = {"deals": 1}
NO_SUCH_ID = "0" * 24


def at(game, rest=""):
    return f"/v1/games/{game['id']}{rest}"


def my_bid(player, seats="me random random random", **more):
    """A game of Spades in which seat 0 bids first."""
    return player.create(seats=seats, setup={"dealer": 3}, **more)


def shared(ann, ben, **more):
    """A started game with Ann, who is to bid, in seat 0 and Ben in seat 1. Ann's view."""
    game = my_bid(ann, "me open random random", **more)
    ben.join(game)
    return ann.view(game)


def finished(api, player, variant="spades", **more):
    return api.play(player.create(variant, options=ONE_DEAL, **more), player)


def move_on(player, game):
    return ok(player.move(game, a_legal_move(player.view(game))))


def events(player, game, **query):
    return ok(player.get(at(game, "/events"), limit=1000, **query))["items"]


def kinds(items):
    return [item["type"] for item in items]


def listed(player, path="/v1/games", **query):
    return [game["id"] for game in ok(player.get(path, **query))["items"]]


def pages(player, path, **query):
    found = [ok(player.get(path, **query))]
    while found[-1]["next"] is not None:
        found.append(ok(player.get(path, **query, cursor=found[-1]["next"])))
    return [page["items"] for page in found]


def replayed(api, player, body, **query):
    """A replay that has been asked for and done."""
    replay = ok(player.post("/v1/replays", body, params=query), 202)
    api.replay(replay)
    return ok(player.get(f"/v1/replays/{replay['id']}"))


def frames(player, replay):
    return [f for page in pages(player, f"/v1/replays/{replay['id']}/frames", limit=200) for f in page]


def pointers(response):
    return [fault["pointer"] for fault in refused(response, 422, "invalid_request")["errors"]]


def cards_in(text):
    return set(re.findall(r"\b[2-9TJQKA][CDHS]\b", text))


def through(api, player):
    """The same player, served by another instance of the application."""
    return Client(api.http, player.token, player.id)


def at_once(*calls):
    barrier = threading.Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


@contextmanager
def waiting(redis_server, topic, id_, call):
    """The future answer of a long poll, once it is listening."""
    with ThreadPoolExecutor(1) as pool:
        answer, channel = pool.submit(call), keys.channel(topic, id_)
        eventually(lambda: answer.done() or redis_server.client.pubsub_numsub(channel)[0][1], "a listener")
        assert not answer.done(), answer.result().text
        yield answer


@contextmanager
def unchanged(redis_server):
    """Nothing is written, except that a refused request still counts toward its caller's limits."""
    before = redis_server.dump()
    yield
    after = redis_server.dump()
    changed = [key for key in before.keys() | after.keys() if before.get(key) != after.get(key)]
    # The streams of an earlier test may still be sending their heartbeats, or winding up.
    written = [
        key for key in changed if key.split(b":")[2] not in (b"usage", b"presence", b"present", b"web")
    ]
    assert not written, written


def all_stored(redis_server):
    """Every key and value as bytes, with whatever is deflated inside them inflated."""
    client, parts = redis_server.client, []
    for key in client.scan_iter(count=1000):
        match client.type(key):
            case b"string":
                values = [client.get(key)]
            case b"hash":
                values = [part for item in client.hgetall(key).items() for part in item]
            case b"stream":
                values = [value for _, entry in client.xrange(key) for value in entry.values()]
            case _:
                values = client.zrange(key, 0, -1)
        parts += [key, *values]
    for value in list(parts):
        for header in re.finditer(rb"\x78[\x01\x9c\xda]", value):
            with suppress(zlib.error):
                parts.append(zlib.decompressobj().decompress(value[header.start() :]))
    return b"\n".join(parts)
