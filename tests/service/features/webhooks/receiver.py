"""A studio's backend: a real HTTP server on loopback that verifies with the `standardwebhooks` library."""

import base64
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

SECRET = "whsec_" + base64.b64encode(b"a webhook secret for tests only!").decode()
PATH = "/hooks/a-secret-path?key=a-secret-query"


@dataclass(frozen=True)
class Attempt:
    id: str
    message: dict
    manner: int | str
    port: int
    proxied: bool


class Receiver:
    """Its `manner` is a status, or `silent`, `hanging_up`, `trickling`, `endless` or `stalled`.

    That may be a function of the message. `attempts` holds only those whose signature was right.
    """

    def __init__(self, secret=SECRET, tls=None):
        self.manner, self.attempts, self.verifier = 204, [], Webhook(secret)
        self.retry_after = None
        self._server = _Server(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.receiver, self.closing = self, threading.Event()
        self._server.server_bind()
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}{PATH}"
        self.env = {"TRICKLOG_WEBHOOK_URL": self.url, "TRICKLOG_WEBHOOK_SECRET": secret}

    def __enter__(self):
        """It holds its port from now, and refuses connections until `listen`."""
        return self

    def __exit__(self, *_):
        self.closing.set()
        if self._thread.is_alive():
            self._server.shutdown()
        self._server.server_close()

    def listen(self):
        self._server.server_activate()
        self._thread.start()
        return self

    def taken(self, game=None):
        """The messages that were answered with success, each once, by the game's version."""
        found = {a.id: a.message for a in list(self.attempts) if a.manner in (200, 204)}.values()
        wanted = [message for message in found if game is None or message["data"]["game_id"] == game["id"]]
        return sorted(wanted, key=lambda message: (message["data"].get("version", 0), message["type"]))


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        receiver, body = self.server.receiver, self.rfile.read(int(self.headers["Content-Length"]))
        try:
            message = receiver.verifier.verify(body, dict(self.headers))
        except WebhookVerificationError:
            return self._answer(401)
        if not self.path.endswith(PATH) or self.headers["Content-Type"] != "application/json":
            return self._answer(404)
        manner = receiver.manner(message) if callable(receiver.manner) else receiver.manner
        # A proxy is asked for the whole URL.
        port, proxied = self.client_address[1], self.path != PATH
        receiver.attempts.append(Attempt(self.headers["webhook-id"], message, manner, port, proxied))
        if isinstance(manner, int):
            return self._answer(manner)
        self.close_connection = True
        opening, drip = {
            "trickling": (b"HTTP/1.1 200 OK\r\nX-Slowly: ", b"z"),
            "stalled": (b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n", b""),
            "endless": (b"HTTP/1.1 200 OK\r\n\r\n", b"z"),
        }.get(manner, (b"", b""))
        self.wfile.write(opening)
        while manner != "hanging_up" and not receiver.closing.wait(0.05):
            self.wfile.write(drip)
        return None

    def _answer(self, status):
        length = "" if status == 204 else "Content-Length: 2\r\n"
        wait = f"Retry-After: {asked}\r\n" if (asked := self.server.receiver.retry_after) else ""
        head = f"HTTP/1.1 {status} X\r\nLocation: {PATH}\r\n{length}{wait}\r\n"
        self.wfile.write(head.encode() + (b"ok" if length else b""))

    def log_message(self, *_):
        pass
