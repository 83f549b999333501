"""Clients' connections to one web process, and hanging up on those that keep it waiting.

gunicorn leaves slow clients to a proxy: its gevent worker puts no time limit on reading a body or on sending
an answer, and tricklog may have no proxy in front.

A request sets no timer and reads no clock. A connection only notes that it is waiting for its client, and
once a second each one found so is charged that second. Time that the process itself lost is never charged.
"""

import errno
import os
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import gevent
from gunicorn.http.errors import LimitRequestHeaders

if TYPE_CHECKING:
    from service.store.connection.signals import Signal

SLOWEST_BYTES_A_SECOND = 4096
LONGEST_HEAD = 64 * 1024
"""gunicorn's own limits would let each connection hold 800 KB of headers."""

IDLE, HEAD, BODY, ANSWER = "idle", "head", "body", "answer"

_READABLE = 1
_AT_A_TIME = 2048
"""Other connections get a turn after each such piece of a flood."""
_NO_LINGER = struct.pack("ii", 1, 0)


class Connections:
    """`count_drop` is told why each was hung up on before its time: `slow` or `crowded`."""

    def __init__(
        self, most: int, slow_seconds: int, keep_alive_seconds: int, count_drop: Callable[[str], None]
    ) -> None:
        # gunicorn accepts nobody while it holds `most`, so room is made a little before then.
        self._crowd = most - max(1, most // 50)
        self._slow_seconds, self._keep_alive_seconds = slow_seconds, keep_alive_seconds
        self.count_drop = count_drop
        self.open = 0
        self.waiting: dict[Connection, None] = {}
        """Those that are blocked on their clients, the longest first."""

    def admit(self, client: socket.socket) -> "Connection":
        connection = Connection(client, self)
        self._make_room()
        return connection

    def pass_a_second(self) -> None:
        for connection in list(self.waiting):
            connection.waited += 1
            if connection.stage is IDLE:
                if connection.waited > self._keep_alive_seconds:
                    connection.hang_up()
            elif connection.waited > self._slow_seconds:
                connection.hang_up()
                self.count_drop("slow")
        self._make_room()

    def hang_up_between_requests(self) -> None:
        for connection in list(self.waiting):
            if connection.stage in (IDLE, HEAD):
                connection.hang_up()

    def _make_room(self) -> None:
        while self.open > self._crowd and self.waiting:
            next(iter(self.waiting)).hang_up()
            self.count_drop("crowded")


class Connection:
    """What gunicorn is given in place of a client's socket."""

    __slots__ = (
        "_all",
        "_ended",
        "_held",
        "_received",
        "_socket",
        "_watcher",
        "stage",
        "successor",
        "waited",
    )

    def __init__(self, client: socket.socket, among: Connections) -> None:
        self._socket, self._all = client, among
        self._ended, self._received = False, 0
        self.stage, self.waited = HEAD, 0.0
        self._held: list[bytes] | None = None
        self._watcher: Any = None
        self.successor: Callable[[Connection], None] | None = None
        """The application may leave this, to be given the connection once its request is answered."""
        among.open += 1

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)

    def rest(self) -> None:
        """A request is over, and the next has not begun."""
        self.stage, self.waited, self._received = IDLE, 0.0, 0

    def recv(self, size: int) -> bytes:
        if self._received >= LONGEST_HEAD and self.stage is HEAD:
            raise LimitRequestHeaders("too long in all")
        data: bytes = self._blocking(self._socket.recv, size)
        if self.stage is IDLE:
            self.stage, self.waited = HEAD, 0.0
        self._received += len(data)
        if self.waited:
            self._forgive(len(data))
        return data

    def receive(self, signal: "Signal", seconds: float, expendable: bool) -> bytes:
        """For a successor: what has come once anything does, the signal is set or the time is up.

        One wait serves for all three, so a WebSocket needs no second greenlet to write. While it is
        `expendable`, it is hung up on to make room, as an idle connection is.
        """
        self._watcher = self._watcher or gevent.get_hub().loop.io(self._socket.fileno(), _READABLE)
        self._watcher.start(signal.set)
        if expendable:
            self.stage, self._all.waiting[self] = HEAD, None
        try:
            signal.wait(seconds)
            data = os.read(self._socket.fileno(), _AT_A_TIME)
        except BlockingIOError:
            return b""
        except OSError as error:
            self._fail(error)
            data = b""
        finally:
            self._watcher.stop()
            self._all.waiting.pop(self, None)
        if data:
            return data
        self._end()
        raise BrokenPipeError(errno.EPIPE, "The client is gone")

    def hold(self) -> None:
        """Keep what `sendall` is given until `release`. gunicorn writes a head and its body apart, and each
        write costs a packet and a system call."""
        self._held = []

    def release(self) -> None:
        held, self._held = self._held, None
        if held:
            self.send(b"".join(held))

    def sendall(self, data: bytes) -> None:
        if self._held is None:
            self.send(data)
        else:
            self._held.append(data)

    def send(self, data: bytes) -> int:
        self.stage, self.waited = ANSWER, 0.0
        sent = self._blocking(self._socket.send, data)
        while sent < len(data):
            more = self._blocking(self._socket.send, memoryview(data)[sent:])
            self._forgive(more)
            sent += more
        self.stage = BODY
        return len(data)

    def has_hung_up(self) -> bool:
        """Whether the client has closed its end. It never waits."""
        timeout = self._socket.gettimeout()
        try:
            self._socket.settimeout(0)
            return not self._socket.recv(1, socket.MSG_PEEK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        finally:
            with suppress(OSError):
                self._socket.settimeout(timeout)

    def hang_up(self) -> None:
        """Its greenlet wakes with an error, and closes it."""
        self._end()
        with suppress(OSError):
            if self.stage is ANSWER:  # Or the kernel would keep all that is unsent.
                self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _NO_LINGER)
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._end()
        if self._watcher:
            self._watcher.close()
        self._socket.close()

    def _blocking(self, call: Callable[[Any], Any], argument: object) -> Any:
        if not self._ended:
            waiting = self._all.waiting
            waiting[self] = None
            try:
                result = call(argument)
            except OSError as error:
                self._fail(error)
            else:
                # A request that came in just as we hung up could not be answered, so it is not carried out.
                if not self._ended:
                    return result
            finally:
                waiting.pop(self, None)
        # However the client went, this is the error that gunicorn takes for no news.
        raise BrokenPipeError(errno.EPIPE, "The client is gone")

    def _fail(self, error: OSError) -> None:
        if error.errno == errno.ETIMEDOUT and not self._ended:
            self._all.count_drop("slow")
        self._end()

    def _forgive(self, moved: int) -> None:
        self.waited = max(0.0, self.waited - moved / SLOWEST_BYTES_A_SECOND)

    def _end(self) -> None:
        if not self._ended:
            self._ended = True
            self._all.open -= 1
            self._all.waiting.pop(self, None)


def time_out_unread_answers(listener: socket.socket, seconds: int) -> None:
    """A stream sends too little ever to block, so only the kernel sees that it is not being read, or that
    its client has vanished. Accepted sockets inherit the option, which only Linux has."""
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, seconds * 1000)
