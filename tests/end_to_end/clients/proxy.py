"""A bad network: an HTTP proxy on loopback that asks its `plan` what to do to each request."""

import json
import random
import socket
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from websockets.frames import Frame, Opcode

REQUEST_FAULTS = ("drop_request", "drop_answer", "cut_answer", "bad_gateway")
STREAM_FAULTS = ("drop_request", "cut_stream", "end_stream", "bad_gateway")
RETRY_AFTER = 1

_HOP_BY_HOP = ("connection", "content-length", "transfer-encoding", "keep-alive")


@dataclass
class Exchange:
    """`fault` is set only once the harm has been done. `status` is the real server's.

    A message on a WebSocket is one too. Its `method` is SOCKET, and a move has the path and key of HTTP's.
    """

    method: str
    path: str
    headers: dict
    at: float = field(default_factory=time.monotonic)
    fault: str | None = None
    status: int | None = None
    replayed: bool = False
    message: dict | None = None

    @property
    def kind(self):
        last = urlsplit(self.path).path.rpartition("/")[2]
        return {"stream": "stream", "moves": "move"}.get(last, "other")


def at_random(seed, clean=6):
    """A plan that deals each kind of request its faults from a shuffled pack, so that none is left out."""
    rngs = {kind: random.Random(f"{seed} {kind}") for kind in ("stream", "move", "other")}
    packs = {kind: [] for kind in rngs}

    def plan(exchange):
        pack = packs[exchange.kind]
        if not pack:
            streams = [*STREAM_FAULTS, "cut_stream", "end_stream"]
            pack += streams if exchange.kind == "stream" else [*REQUEST_FAULTS, *[None] * clean]
            rngs[exchange.kind].shuffle(pack)
        return pack.pop()

    return plan


def first(kind, *faults):
    """A plan that does these to the first requests of one kind, and then no more harm."""
    left = iter(faults)
    return lambda exchange: next(left, None) if exchange.kind == kind else None


class Proxy(ThreadingHTTPServer):
    """`plan(exchange)` gives None, one of the faults above, `busy`, `silent_answer` or `silent_stream`.

    It passes WebSockets on only with `sockets`. A fault in one of their messages cuts the socket, before or
    after the message has arrived, or with `silent_answer` leaves it open and dead. All is held up for a
    random time of up to `delay` seconds.
    """

    request_queue_size = 128

    def __init__(self, url, plan=lambda exchange: None, seed=0, sockets=False, delay=0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream, self.plan, self.rng = urlsplit(url).netloc, plan, random.Random(seed)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.exchanges, self.streams, self.lock = [], set(), threading.Lock()
        self.sockets, self.delay = sockets, delay

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.cut_streams()
        self.server_close()

    def of(self, kind):
        return [exchange for exchange in list(self.exchanges) if exchange.kind == kind]

    def decide(self, exchange):
        with self.lock:
            fault = self.plan(exchange)
            self.exchanges.append(exchange)
        self.hold_up()
        return fault

    def hold_up(self):
        if self.delay:
            time.sleep(random.uniform(0, self.delay))

    def cut_streams(self):
        """And sockets and long polls."""
        for stream in list(self.streams):
            with suppress(OSError):
                stream.shutdown(socket.SHUT_RDWR)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError, HTTPException):  # Either end has hung up.
            super().handle()

    def do_GET(self):
        proxy, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        exchange = Exchange(self.command, self.path, {k.lower(): v for k, v in self.headers.items()})
        fault = proxy.decide(exchange)
        if proxy.sockets and "upgrade" in exchange.headers and not fault:
            return self._tunnel()
        if fault not in ("drop_request", "bad_gateway", "busy"):
            return self._forward(exchange, body, fault)
        self.close_connection, exchange.fault = fault == "drop_request", fault
        if fault == "bad_gateway":
            self._answer(502, [("Content-Type", "text/html")], b"<h1>Bad gateway</h1>")
        if fault == "busy":
            self._answer(429, [("Retry-After", RETRY_AFTER)], b"")
        return None

    do_POST = do_PATCH = do_DELETE = do_OPTIONS = do_GET

    def _forward(self, exchange, body, fault):
        with closing(HTTPConnection(self.server.upstream)) as upstream:
            upstream.request(self.command, self.path, body or None, _end_to_end(self.headers.items()))
            if "wait=" in self.path:
                self.server.streams.add(upstream.sock)
            connection, answer = upstream.sock, upstream.getresponse()
            exchange.status, exchange.replayed = answer.status, "Idempotent-Replayed" in answer.headers
            headers = _end_to_end(answer.getheaders()).items()
            if answer.headers.get_content_type() == "text/event-stream":
                self.close_connection = True
                self.server.streams.add(connection)
                self._head(200, [*headers, ("Transfer-Encoding", "chunked"), ("Connection", "close")])
                return self._relay(answer, exchange, fault)
            content = answer.read()
        if fault not in ("drop_answer", "cut_answer", "silent_answer"):
            return self._answer(answer.status, headers, content)
        self.close_connection, exchange.fault = True, fault
        if fault == "cut_answer":
            self._head(answer.status, [*headers, ("Content-Length", len(content))])
            self.wfile.write(content[: len(content) // 2])
        if fault == "silent_answer":
            self._say_nothing()
        return None

    def _tunnel(self):
        self.close_connection, dead = True, threading.Event()
        host, port = self.server.upstream.split(":")
        with socket.create_connection((host, int(port))) as upstream:
            upstream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.server.streams.add(upstream)
            head = [self.requestline, *(f"{name}: {value}" for name, value in self.headers.items()), "", ""]
            upstream.sendall("\r\n".join(head).encode())
            threading.Thread(target=self._pass_down, args=(upstream, dead), daemon=True).start()
            try:
                self._pass_up(upstream, dead)
            finally:
                upstream.shutdown(socket.SHUT_RDWR)

    def _pass_up(self, upstream, dead):
        while frame := _frame_from(self.rfile):
            exchange = _exchange_of(json.loads(bytes(frame.data))) if frame.opcode is Opcode.TEXT else None
            if fault := exchange and self.server.decide(exchange):
                exchange.fault = fault
                dead.set()
            if fault in (None, "drop_answer", "cut_answer", "silent_answer"):
                upstream.sendall(frame.serialize(mask=True))
            if fault:
                # Until the client gives up, which it does with a closing frame.
                return _frame_from(self.rfile) if fault == "silent_answer" else None
        return None

    def _pass_down(self, upstream, dead):
        with suppress(OSError):
            while data := upstream.recv(65536):
                self.server.hold_up()
                if not dead.is_set():
                    self.connection.sendall(data)
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)

    def _relay(self, answer, exchange, fault):
        """A fault strikes after some number of bytes, so nearly always inside a message."""
        room = self.server.rng.randrange(1, 6000) if fault else float("inf")
        while room and (data := answer.read1(min(room, 65536))):
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
            room -= len(data)
        exchange.fault = None if room else fault
        if exchange.fault == "silent_stream":
            self._say_nothing()
        elif exchange.fault != "cut_stream":
            self.wfile.write(b"0\r\n\r\n")

    def _say_nothing(self):
        """Until the client gives up."""
        self.rfile.read()

    def _head(self, status, headers):
        self.send_response_only(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()

    def _answer(self, status, headers, content):
        self._head(status, [*headers, ("Content-Length", len(content))])
        self.wfile.write(content)


def _frame_from(file):
    """None once the client has hung up."""

    def read(count):
        if len(data := file.read(count)) < count:
            raise EOFError
        return data
        yield

    try:
        next(Frame.parse(read, mask=True))
    except StopIteration as parsed:
        return parsed.value
    except EOFError:
        return None


def _exchange_of(message):
    if message["type"] != "move":
        return Exchange("SOCKET", "/v1/socket", {}, message=message)
    path = f"/v1/games/{message['game_id']}/moves"
    return Exchange("SOCKET", path, {"idempotency-key": message["key"]}, message=message)


def _end_to_end(headers):
    return {name: value for name, value in headers if name.lower() not in _HOP_BY_HOP}
