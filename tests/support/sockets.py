"""A client of the socket: over the network to a running server, or to a session in this process."""

import json
from collections import deque
from itertools import count

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from service.api.responses import encode
from service.api.socket.session import Closing, Session
from tests.support.serving import eventually


class Closed(Exception):
    def __init__(self, code, reason):
        super().__init__(code, reason)
        self.code, self.reason = code, reason


class Socket:
    """`heard` has every message so far. `views` and `event_ids` are kept by game, as a client keeps them."""

    def __init__(self):
        self.heard, self.views, self.event_ids = [], {}, {}
        self._ids, self._unread = count(1), deque()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def hello(self, token=None, **more):
        self.send({"type": "hello", **({"token": token} if token else {}), **more})
        self.welcome = self._take()
        return self

    def send(self, message):
        self.send_text(json.dumps(message))

    def ask(self, type, **fields):
        """The answer. What comes before it is left for `next`."""
        self.send({"type": type, "id": (id := next(self._ids)), **fields})
        while (message := self._take()).get("id") != id:
            self._unread.append(message)
        return message

    def follow(self, game, **more):
        answer = self.ask("follow", game_id=game["id"], **more)
        if "view" in answer:
            self.views[game["id"]], self.event_ids[game["id"]] = answer["view"], answer["event_id"]
        return answer

    def move(self, game, move, **more):
        return self.ask("move", game_id=game["id"], move=move, **more)

    def next(self, type=None, **fields):
        """The next message that matches. Those before it are passed over."""
        while True:
            message = self._unread.popleft() if self._unread else self._take()
            if type in (None, message["type"]) and fields.items() <= message.items():
                return message

    def until(self, game, condition):
        """The game's view, once it meets the condition."""
        while not condition(self.views[game["id"]]):
            self._unread.append(self._take())
        return self.views[game["id"]]

    def closing(self):
        """How the server closes it."""
        try:
            while True:
                self._take()
        except Closed as closed:
            return closed

    def _take(self):
        self.heard.append(message := json.loads(self._receive()))
        if "changes" in message:
            self.views[message["game_id"]] = self.views[message["game_id"]] | message["changes"]
        if message["type"] == "event":
            self.event_ids[message["game_id"]] = message["event_id"]
        return message


class NetworkSocket(Socket):
    def __init__(self, url, seconds=30, **options):
        super().__init__()
        self._seconds = seconds
        self.wire = connect(f"ws{url.removeprefix('http')}/v1/socket", proxy=None, legacy=True, **options)
        self.send_text, self.close = self.wire.send, self.wire.close

    def _receive(self):
        try:
            return self.wire.recv(self._seconds)
        except ConnectionClosed as closed:
            raise Closed(self.wire.close_code, self.wire.close_reason) from closed


class LocalSocket(Socket):
    """It has no frames, and its session runs only while the test waits for a message."""

    def __init__(self, api):
        super().__init__()
        self._sent, self._closed, app = _Outlet(), None, api.app.extensions
        about = {"REQUEST_METHOD": "GET", "REMOTE_ADDR": "127.0.0.1"}
        self.session = Session(api.services, about, app["observer"], app["metrics"], self._sent)

    def send_text(self, text):
        self._run(self.session.receive, text.encode())

    def close(self, on_purpose=True):
        if not self._closed:
            self._closed = Closed(1000, "")
            self.session.close(on_purpose)

    def _run(self, step, *arguments):
        try:
            self._closed or step(*arguments)
        except Closing as closing:
            self.close(on_purpose=False)
            self._closed = Closed(*closing.args)

    def _receive(self):
        eventually(self._has_news, "a message", 30)
        if self._sent:
            return self._sent.popleft()
        raise self._closed

    def _has_news(self):
        for seconds in (0, 0.2):
            if not self._sent:
                self.session.signal.wait(seconds)
                self._run(self.session.tell_news)
        return self._sent or self._closed


class _Outlet(deque):
    def send(self, message):
        self.append(encode(message))

    def flush(self):
        pass


def all_that_is_told(api, caller, game, **query):
    """Every message that the caller can get of a game on a socket, from its first event on."""
    first = caller.get(f"/v1/games/{game['id']}/events", limit=1, **query).json().get("event_id", "")
    acting = {"player_id": id_} if (id_ := caller.headers.get("Tricklog-Player")) else {}
    with LocalSocket(api).hello(caller.token, **acting) as socket:
        if view := socket.follow(game, **query).get("view"):
            socket.follow(game, last_event_id=first, **query)
            socket.until(game, lambda told: told["version"] == view["version"])
        if socket.ask("follow_home")["status"] == 200:
            socket.next("home", message={"type": "ready"})
    return socket.heard
