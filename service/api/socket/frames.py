"""Carrying a session's messages over a connection, as the `websockets` library frames them."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from websockets import protocol
from websockets.frames import CTRL_OPCODES, CloseCode, Frame

from domain.visibility import Json
from service.api.bodies import MAX_BODY
from service.api.responses import encode
from service.api.socket.session import Closing, Outlet, Session
from service.store.connection.signals import Signal

log = logging.getLogger(__name__)

_LONGEST_REASON = 123
_LIBRARY_LOG = logging.Logger("websockets", logging.WARNING)  # It would note every close.


class Connection(Protocol):
    def receive(self, signal: Signal, seconds: float, expendable: bool) -> bytes: ...

    def send(self, data: bytes) -> int: ...


class _WebSocket:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.state = protocol.Protocol(protocol.SERVER, max_size=MAX_BODY, logger=_LIBRARY_LOG)
        self._begun = b""

    def send(self, message: Json) -> None:
        if self.state.state is protocol.OPEN:
            self.state.send_text(encode(message))

    def flush(self) -> None:
        """It blocks while the client is not reading, so nothing piles up for one that has stopped."""
        if data := b"".join(self.state.data_to_send()):
            self._connection.send(data)

    def receive(self, session: Session) -> None:
        if data := self._connection.receive(session.signal, session.seconds_to_wait(), not session.is_open):
            self.state.receive_data(data)
        for frame in self.state.events_received():
            assert isinstance(frame, Frame)
            if frame.opcode in CTRL_OPCODES or not frame.fin:
                self._begun += b"" if frame.opcode in CTRL_OPCODES else frame.data
                session.count_frame()
            else:
                message, self._begun = self._begun + frame.data, b""
                session.receive(message)


def serve(start: Callable[[Outlet], Session], connection: Connection) -> None:
    """Until either end closes it."""
    socket = _WebSocket(connection)
    session, code, reason = start(socket), int(CloseCode.INTERNAL_ERROR), "The server failed."
    try:
        while socket.state.state is protocol.OPEN:
            session.tell_news()
            socket.flush()
            socket.receive(session)
    except Closing as closing:
        code, reason = closing.args
    except BrokenPipeError:
        pass
    except Exception:
        log.exception("A socket failed.")
    finally:
        session.close(on_purpose=socket.state.close_rcvd is not None)
    if socket.state.state is protocol.OPEN:
        socket.state.send_close(code, reason.encode()[:_LONGEST_REASON].decode(errors="ignore"))
    with suppress(BrokenPipeError):
        socket.flush()
