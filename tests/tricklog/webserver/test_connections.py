"""When a connection is hung up on. Here the test says when a second has passed."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.serving import eventually
from tricklog.webserver.slow_clients import SLOWEST_BYTES_A_SECOND, Connections

pytestmark = pytest.mark.slow


SLOW = 5
KEEP_ALIVE_SECONDS = 620


class Process:
    def __init__(self, pool):
        self.drops, self.clients, self._pool = [], [], pool
        self.connections = Connections(4, SLOW, KEEP_ALIVE_SECONDS, self.drops.append)

    def accept(self):
        ours, theirs = socket.socketpair()
        self.clients.append(theirs)
        return self.connections.admit(ours), theirs

    def blocked(self, connection, call, argument):
        future = self._pool.submit(call, argument)
        eventually(lambda: connection in self.connections.waiting)
        return future

    def reading(self, connection):
        return self.blocked(connection, connection.recv, 2**16)

    def passes(self, seconds):
        for _ in range(seconds):
            self.connections.pass_a_second()


@pytest.fixture
def process():
    with ThreadPoolExecutor(8) as pool:
        process = Process(pool)
        yield process
        for client in process.clients:
            client.close()


def hung_up(future):
    return isinstance(future.exception(60), BrokenPipeError)


def test_a_trickle_does_not_start_the_time_anew(process):
    connection, client = process.accept()
    for _ in range(SLOW):
        read = process.reading(connection)
        process.passes(1)
        client.send(b"G")
        assert read.result(60) == b"G"
    read = process.reading(connection)
    process.passes(1)
    assert hung_up(read)
    assert process.drops == ["slow"]


def test_an_upload_may_take_long_so_long_as_it_keeps_up_the_least_pace(process):
    connection, client = process.accept()
    for _ in range(2 * SLOW):
        read = process.reading(connection)
        process.passes(1)
        client.send(b"x" * SLOWEST_BYTES_A_SECOND)
        assert read.result(60)


def test_a_fast_start_earns_no_time_to_stall_in(process):
    connection, client = process.accept()
    client.send(b"x" * 10 * SLOWEST_BYTES_A_SECOND)
    connection.recv(2**16)
    read = process.reading(connection)
    process.passes(SLOW + 1)
    assert hung_up(read)


def test_an_answer_that_is_not_read_is_given_up(process):
    connection, _client = process.accept()
    connection.setblocking(True)
    write = process.blocked(connection, connection.sendall, b"x" * 2**23)
    process.passes(SLOW + 1)
    assert hung_up(write)


def test_time_that_the_server_takes_is_not_the_clients(process):
    connection, client = process.accept()
    process.passes(10 * KEEP_ALIVE_SECONDS)
    connection.sendall(b"late")
    assert client.recv(10) == b"late"


def test_between_requests_a_connection_is_kept_longer_and_ends_uncounted(process):
    connection, client = process.accept()
    connection.rest()
    read = process.reading(connection)
    process.passes(KEEP_ALIVE_SECONDS)
    client.send(b"G")
    assert read.result(60) == b"G"

    read = process.reading(connection)
    process.passes(SLOW)
    client.send(b"E")
    assert read.result(60) == b"E"

    connection.rest()
    read = process.reading(connection)
    process.passes(KEEP_ALIVE_SECONDS + 1)
    assert hung_up(read)
    assert process.drops == []


def test_a_newcomer_to_a_crowd_displaces_whoever_has_kept_it_waiting_longest(process):
    _busy, older, newer = (process.accept()[0] for _ in range(3))
    first, _ = process.reading(older), process.reading(newer)
    process.accept()
    assert hung_up(first)
    older.close()
    assert (list(process.connections.waiting), process.connections.open) == ([newer], 3)
    assert process.drops == ["crowded"]
