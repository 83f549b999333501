"""More callers than connections: they wait their turn while Redis answers, and only then."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import redis

from service.settings import Settings
from service.store.connection import pool
from service.store.connection.connect import store_client
from service.store.errors import Busy, Unavailable
from tests.support.redis_server import RedisServer
from tests.support.serving import eventually
from tests.support.tcp_redis import TcpRedis


def pool_for(server, size):
    return store_client(Settings(server.url, redis_connections=size)).nodes()[0]


def clients(server, field="connected_clients"):
    return server.client.info("clients")[field]


@contextmanager
def held(server, node, callers):
    """One connection is kept busy for the block."""
    holder = callers.submit(node.send, [("BLPOP", "release", 0)])
    eventually(lambda: clients(server, "blocked_clients"))
    try:
        yield
    finally:
        server.client.rpush("release", "")
        holder.result()


def queue_up(node, callers, commands):
    futures = []
    for command in commands:
        futures.append(callers.submit(node.send, [command]))
        eventually(lambda: len(node._turns._waiting) == len(futures))
    return futures


def test_callers_are_served_in_the_order_that_they_came(redis_server):
    node = pool_for(redis_server, 1)
    with ThreadPoolExecutor(12) as callers, held(redis_server, node, callers):
        futures = queue_up(node, callers, [("INCR", "served")] * 10)
    assert [future.result()[0] for future in futures] == list(range(1, 11))


def test_one_who_has_waited_too_long_is_told_that_the_server_is_busy(redis_server, monkeypatch):
    node = pool_for(redis_server, 1)
    monkeypatch.setattr(pool, "QUEUE_SECONDS", 0.05)
    with (
        ThreadPoolExecutor(1) as callers,
        held(redis_server, node, callers),
        pytest.raises(Busy, match="busy"),
    ):
        node.send([("INCR", "served")])
    assert node.send([("INCR", "served")]) == [1]


@pytest.mark.parametrize("fault", [signal.SIGSTOP, signal.SIGKILL], ids=["frozen", "killed"])
def test_when_redis_fails_one_caller_all_who_wait_fail_with_it(fault, monkeypatch):
    monkeypatch.setitem(pool.CONNECTION_OPTIONS, "socket_timeout", 3)
    with RedisServer() as server, ThreadPoolExecutor(6) as callers:
        node, dials = pool_for(server, 1), []
        dial, node.dial = node.dial, lambda: dials.append(1) or dial()
        holder = callers.submit(node.send, [("BLPOP", "release", 0)])
        eventually(lambda: clients(server, "blocked_clients"))
        futures = queue_up(node, callers, [("PING",)] * 4)
        server.process.send_signal(fault)
        for future in (holder, *futures):
            with pytest.raises(Unavailable, match="not answering"):
                future.result()
    assert len(dials) == 1


def test_the_setting_bounds_the_connections_and_those_left_idle_are_closed(monkeypatch):
    with RedisServer() as server, ThreadPoolExecutor(20) as callers:
        node = pool_for(server, 5)
        futures = [callers.submit(node.send, [("BLPOP", "release", 0)]) for _ in range(20)]
        eventually(lambda: (clients(server, "blocked_clients"), len(node._turns._waiting)) == (5, 15))
        server.client.rpush("release", *range(20))
        assert len({future.result()[0][1] for future in futures}) == 20
        assert clients(server) == 1 + 5
        monkeypatch.setattr(pool, "IDLE_SECONDS", 0)
        node.send([("PING",)])
        eventually(lambda: clients(server) == 1 + 1)


@pytest.mark.slow
def test_at_maxclients_callers_share_the_connections_that_there_are_and_leave_some_for_others(logged):
    with TcpRedis("--maxclients", 11) as server, ThreadPoolExecutor(30) as callers:
        node = pool_for(server, 48)
        futures = [callers.submit(node.send, [("BLPOP", "release", 0)]) for _ in range(30)]
        eventually(lambda: (clients(server, "blocked_clients"), len(node._turns._waiting)) == (10, 20))
        with pytest.raises(Unavailable, match="no connection to spare"):
            pool_for(server, 48).send([("PING",)])
        assert "max number of clients reached" in logged()

        server.client.rpush("release", *range(30))
        assert len({future.result()[0][1] for future in futures}) == 30
        eventually(lambda: clients(server) <= 1 + 5)
        assert pool_for(server, 48).send([("PING",)]) == [b"PONG"]


def test_a_caller_whose_refusal_comes_last_still_finds_a_connection(redis_server):
    node, late = pool_for(redis_server, 48), threading.Event()

    def refuse(when):
        when()
        raise redis.ConnectionError("max number of clients reached")

    with ThreadPoolExecutor(3) as callers:
        with held(redis_server, node, callers):
            refusals = [lambda: late.wait(60), lambda: None]
            node.dial = lambda: refuse(refusals.pop(0))
            last = callers.submit(node.send, [("PING",)])
            eventually(lambda: len(refusals) == 1)
            (first,) = queue_up(node, callers, [("PING",)])
        late.set()
        assert first.result() == last.result() == [b"PONG"]


BURST = """
from gevent import monkey; monkey.patch_all()
import sys, gevent
from service.settings import Settings
from service.store.connection.connect import store_client

node = store_client(Settings(sys.argv[1] + "?socket_timeout=60&socket_connect_timeout=60")).nodes()[0]
callers = [gevent.spawn(node.send, [("INCR", "served")]) for _ in range(2000)]
print(len({caller.get()[0] for caller in callers}))
"""


@pytest.mark.slow
@pytest.mark.parametrize("maxclients", [5, 20, 1000])
def test_two_thousand_greenlets_at_once_are_all_served(maxclients):
    with TcpRedis("--maxclients", maxclients) as server:
        assert int(subprocess.check_output([sys.executable, "-c", BURST, server.url])) == 2000


HELD_UP = """
from gevent import monkey; monkey.patch_all()
import sys, time, gevent
from service.settings import Settings
from service.store.connection.connect import store_client

node = store_client(Settings(sys.argv[1] + "?socket_timeout=0.5")).nodes()[0]
node.send([("PING",)])
callers = [gevent.spawn(node.send, [("BLPOP", "nothing", "0.1")]), gevent.spawn(node.send, [("PING",)])]
gevent.sleep(0)
monkey.get_original("time", "sleep")(1.5)
print([caller.get() for caller in callers])
"""


def test_a_reply_that_came_while_the_process_was_held_up_is_not_a_timeout(redis_server):
    output = subprocess.check_output([sys.executable, "-c", HELD_UP, redis_server.url], text=True)
    assert output.strip() == "[[None], [b'PONG']]"
