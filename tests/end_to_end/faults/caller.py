"""HTTP and the socket as a careful client speaks them: to any server, and again until answered.

It uses `http.client`, which leaves far more of the machine to the servers than httpx would.
"""

import json
import random
import time
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException

from tests.end_to_end.faults.ledger import Finding
from tests.support.sockets import Closed, NetworkSocket

PATIENCE_SECONDS = 120
"""How long without progress counts as a stall. It is far above the 10 s promised, for a busy machine."""
# Shorter than some freezes, so that a retry races the request that it repeats.
_TIMEOUT_SECONDS = 3
_STREAM_TIMEOUT_SECONDS = 45
_PAUSE_SECONDS = 0.2
_BROKEN = (OSError, HTTPException, WebSocketException, Closed)


class Refused(Exception):
    def __init__(self, code):
        self.code = code


class Stalled(Exception):
    pass


class Caller:
    """For one thread. It gives up when `dismissed` is set."""

    def __init__(self, urls, ledger, dismissed):
        self._servers = [urlsplit(url).netloc for url in urls]
        self._kept = [HTTPConnection(server, timeout=_TIMEOUT_SECONDS) for server in self._servers]
        self._ledger, self._dismissed, self._sockets = ledger, dismissed, {}

    def close(self):
        for connection in (*self._kept, *self._sockets.values()):
            connection.close()

    def attempts(self, what, progress=lambda: None):
        """Loop over this until done. It raises `Stalled` when `progress` has stood still for too long."""
        deadline, reached = time.monotonic() + PATIENCE_SECONDS, progress()
        while time.monotonic() < deadline and not self._dismissed.is_set():
            yield
            if progress() != reached:
                deadline, reached = time.monotonic() + PATIENCE_SECONDS, progress()
        raise Stalled(what)

    def ask(self, method, path, token=None, body=None, key=None):
        """The body of the answer. Raises `Refused` for a 4xx."""
        headers = _bearing(token) | ({"Idempotency-Key": key} if key else {})
        for _ in self.attempts(f"no answer to {method} {path}"):
            connection = random.choice(self._kept)
            try:
                connection.request(method, path, body and json.dumps(body).encode(), headers)
                response = connection.getresponse()
                if response.status < 300:
                    return json.loads(response.read())
                self._failed(path, response)
            except _BROKEN:
                connection.close()
                self._again("no answer")
        raise AssertionError("`attempts` ends only by raising.")

    def move(self, game_id, token, move, key):
        """The version after it. Half are first tried on a socket, and any retry goes by HTTP."""
        if random.random() < 0.5:
            try:
                socket = self._sockets[token] = self._sockets.get(token) or self._socket(
                    token, _TIMEOUT_SECONDS
                )
                if self._is_good("a move", answer := socket.move({"id": game_id}, move, key=key)):
                    return answer["version"]
            except _BROKEN:
                if socket := self._sockets.pop(token, None):
                    socket.close()
                self._again("no answer")
        return self.ask("POST", f"/v1/games/{game_id}/moves", token, move, key)["version"]

    def follow(self, game):
        """Read the game's events into its record, resuming as need be, until the server says it is over.

        Half of the games are followed on a socket, and half by their stream.
        """
        path = f"/v1/games/{game.id}/stream"
        for _ in self.attempts(f"the stream of {game.id} did not end", lambda: game.last_event_id):
            resume = {"Last-Event-ID": game.last_event_id} if game.last_event_id else {}
            connection = HTTPConnection(random.choice(self._servers), timeout=_STREAM_TIMEOUT_SECONDS)
            try:
                if int(game.id, 16) % 2:
                    if self._read_socket(game):
                        return
                    continue
                connection.request("GET", path, headers=_bearing(game.token) | resume)
                response = connection.getresponse()
                if response.status == 204:
                    return
                if response.status == 200:
                    self._read_messages(response, game)
                else:
                    self._failed(path, response)
            except _BROKEN:
                self._again("stream broke")
            except Refused as refusal:
                if refusal.code != "history_changed":
                    raise
                game.streamed, game.last_event_id = [], None
            finally:
                connection.close()

    def _socket(self, token, seconds):
        url = f"http://{random.choice(self._servers)}"
        socket = NetworkSocket(
            url, seconds, open_timeout=_TIMEOUT_SECONDS, close_timeout=0, ping_interval=None
        )
        try:
            if "problem" in socket.hello(token).welcome:
                self._is_good("hello", socket.welcome)
                raise socket.closing()
        except BaseException:
            socket.close()
            raise
        return socket

    def _read_socket(self, game):
        """Whether it has come to the game's end."""
        if not game.last_event_id:
            first = self.ask("GET", f"/v1/games/{game.id}/events?limit=1", game.token)
            game.streamed, game.last_event_id = first["items"], first["event_id"]
        with self._socket(game.token, _STREAM_TIMEOUT_SECONDS) as socket:
            message, heard = (
                socket.follow({"id": game.id}, last_event_id=game.last_event_id),
                time.monotonic(),
            )
            while self._is_good("a follow", message):
                if message["type"] == "event":
                    game.streamed.append(message["event"])
                    game.last_event_id, heard = message["event_id"], time.monotonic()
                if game.streamed[-1]["type"] == "game_finished":
                    return True
                if time.monotonic() > heard + PATIENCE_SECONDS or self._dismissed.is_set():
                    raise Stalled(f"the socket of {game.id} fell silent")
                message = socket.next()
        return False

    def _is_good(self, what, message):
        if problem := message.get("problem"):
            self._note(what, problem["status"], json.dumps(problem))
        return not problem

    def _read_messages(self, response, game):
        fields, heard = {}, time.monotonic()
        for line in response:
            if line != b"\n":
                name, _, value = line.decode().partition(": ")
                fields[name] = value.strip()
            elif "data" in fields:
                game.streamed.append(json.loads(fields.pop("data")))
                game.last_event_id, heard = fields["id"], time.monotonic()
            # Comments keep a deaf stream open, and reconnecting would hide that it was deaf.
            if time.monotonic() > heard + PATIENCE_SECONDS or self._dismissed.is_set():
                raise Stalled(f"the stream of {game.id} fell silent")

    def _failed(self, path, response):
        self._note(path, response.status, response.read().decode())

    def _note(self, path, status, text):
        if status < 500:
            code = json.loads(text)["code"]
            if not (code == "history_changed" and path.startswith("/v1/results")):  # Its reader notes that.
                self._ledger.mishaps.append(Finding("refused", f"{code} for {path}"))
            raise Refused(code)
        if status != 503:
            self._ledger.mishaps.append(Finding("error", f"{status} for {path}: {text}"))
        self._again(json.loads(text)["detail"] if status == 503 else "error")

    def _again(self, why):
        self._ledger.retries.append(why)
        self._dismissed.wait(_PAUSE_SECONDS)


def _bearing(token):
    return {"Authorization": f"Bearer {token}"} if token else {}
