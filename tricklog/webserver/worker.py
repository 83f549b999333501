"""One of gunicorn's forked processes. It imports the application only after gevent has patched it."""

import gc
import logging
import socket
from contextlib import AbstractContextManager, nullcontext, suppress
from types import FrameType, TracebackType
from typing import Any

import gevent
from gevent.socket import wait_read
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker

from tricklog.webserver.slow_clients import BODY, Connection, Connections, time_out_unread_answers

log = logging.getLogger(__name__)

# A client that is still sending when its connection closes may lose its answer. So what is left of a
# refused request is read and thrown away, but not for ever.
_PIECE = 64 * 1024
_MOST_PIECES = 512
_NO_TIMEOUT = nullcontext()
# A full collection stops the process for about 0.1 s for each thousand open streams, and finds next to
# nothing. At Python's own 10, a busy process makes one every few seconds.
_YOUNG_COLLECTIONS_TO_A_FULL_ONE = 200


class WebWorker(GeventWorker):  # type: ignore[misc]
    """On SIGTERM it finishes the requests in hand, but waits for no stream or idle connection."""

    def load_wsgi(self) -> None:
        gevent.get_hub().print_exception = _log_uncaught
        gc.disable()  # Importing makes little garbage.
        super().load_wsgi()
        gc.enable()
        gc.freeze()  # Or each full collection would stop every request to go through all that was imported.
        gc.set_threshold(*gc.get_threshold()[:2], _YOUNG_COLLECTIONS_TO_A_FULL_ONE)
        settings = self.wsgi.extensions["services"].settings
        seconds, keep_alive = settings.slow_client_seconds, settings.keep_alive_seconds
        count_drop = self.wsgi.extensions["metrics"].count_drop
        self._connections = Connections(self.worker_connections, seconds, keep_alive, count_drop)
        for listener in self.sockets:
            time_out_unread_answers(listener, seconds)

    def notify(self) -> None:
        """gunicorn calls this once a second, until the process ends."""
        super().notify()
        self._connections.pass_a_second()
        if not self.alive:
            self._connections.hang_up_between_requests()

    def timeout_ctx(self) -> AbstractContextManager[None]:
        """gunicorn would set a timer for each request. `Connections` keeps the time instead."""
        return _NO_TIMEOUT

    def handle(self, listener: socket.socket, client: socket.socket, addr: Any) -> None:
        super().handle(listener, self._connections.admit(client), addr)

    def handle_request(self, listener_name: Any, req: Any, sock: Connection, addr: Any) -> None:
        """StopIteration tells gunicorn to close the connection."""
        sock.stage = BODY
        if req.method == "POST":  # Its answer is never a stream or a file.
            sock.hold()
        try:
            super().handle_request(listener_name, req, sock, addr)
        finally:
            sock.release()
        if sock.successor:
            sock.successor(sock)
            with suppress(OSError):
                sock.shutdown(socket.SHUT_WR)
                if self.alive:
                    _discard(sock.recv)
            raise StopIteration
        if not self.alive or req.body.failed or not _discard(req.body.read):
            raise StopIteration
        sock.rest()

    def handle_error(self, req: Any, client: Connection, addr: Any, exc: BaseException) -> None:
        from tricklog.webserver.parse_errors import answer_to

        if isinstance(exc, Exception):  # Anything else only says that the process is ending.
            answer = answer_to(exc, addr[0], self.wsgi.wsgi_app)
            with suppress(OSError):
                client.sendall(answer)
                client.shutdown(socket.SHUT_WR)
                _discard(client.recv)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        if self.booted:
            gevent.spawn(self.wsgi.extensions["close_streams"])
            gevent.spawn(self._connections.hang_up_between_requests)


def watch_for_draining(drain: int, extensions: dict[str, Any]) -> None:
    """The supervisor closes the socket's other end. Unlike a signal, that reaches a process forked later."""

    def wait() -> None:
        wait_read(drain)
        extensions["draining"] = True

    gevent.spawn(wait)


def _discard(read: Any) -> bool:
    """Whether the end was reached."""
    try:
        for _ in range(_MOST_PIECES):
            if not read(_PIECE):
                return True
            gevent.sleep()  # A fast sender never blocks, and would have the process to itself.
    except (OSError, ParseException):
        pass
    return False


def _log_uncaught(_context: object, _kind: object, error: BaseException, _trace: TracebackType) -> None:
    log.critical("An exception was not caught.", exc_info=error)
