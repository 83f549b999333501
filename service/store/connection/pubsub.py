"""One pub/sub connection for a whole process, listening only to what someone here is waiting for.

A wake-up says "look again", and may say at what. Only a notice is sent whole. Messages are lost while the
connection is down, so every watch is woken when it breaks and again when it is back. It is also made anew
whenever the primaries change: the old one may still answer pings, and a failover may have cut a log short.
"""

import logging
import random
import threading
import time
from collections.abc import Iterable, Sequence
from typing import Any, Protocol, Self

import redis

from service.store.connection.client import RedisClient
from service.store.connection.failures import log_failure
from service.store.connection.pool import Pool, read_reply
from service.store.connection.signals import Signal
from service.store.errors import Unavailable

log = logging.getLogger(__name__)

SUBSCRIBE_SECONDS = 1.0
"""How long it is worth waiting for a subscription to be confirmed."""
_PING_SECONDS = 1.0
_SILENT_SECONDS = 3.0
_REDIAL_SECONDS = 0.25
_BROKEN = (redis.RedisError, OSError, Unavailable)


class Subscriber(Protocol):
    @property
    def channels(self) -> Sequence[str]: ...

    def wake(self, channel: str, message: str = "") -> None:
        """It must not block. With no message, anything may have been missed."""


class Watch:
    """Use in a `with`. It is woken once as soon as it is listening, so nothing falls in between."""

    def __init__(self, pubsub: "PubSub", channels: Iterable[str]) -> None:
        self._pubsub = pubsub
        self.channels = tuple(channels)
        self._woken = Signal()
        self._fired: set[str] = set()

    def __enter__(self) -> Self:
        self._pubsub.add(self)
        return self

    def __exit__(self, *_: object) -> None:
        self._pubsub.remove(self)

    def wake(self, channel: str, message: str = "") -> None:
        self._fired.add(channel)
        self._woken.set()

    def wait(self, seconds: float) -> list[str]:
        """The channels that have fired since the last call; none if the time ran out."""
        self._woken.wait(seconds)
        return [self._fired.pop() for _ in range(len(self._fired))]


class PubSub:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._lock = threading.Lock()
        self._watches: dict[str, set[Subscriber]] = {}
        self._connection: Any = None
        self._listener: threading.Thread | None = None
        self.closed = False
        self.breaks = 0
        """How often the connection has been lost, as it is at every failover."""

    def watch(self, *channels: str) -> Watch:
        return Watch(self, channels)

    def add(self, *watches: Subscriber) -> None:
        with self._lock:
            fresh = [channel for w in watches for channel in w.channels if channel not in self._watches]
            for watch in watches:
                for channel in watch.channels:
                    self._watches.setdefault(channel, set()).add(watch)
                    if channel not in fresh or self.closed:
                        watch.wake(channel)
            self._send("SUBSCRIBE", fresh)  # Its confirmation is the first wake-up.
            if self._listener is None:
                self._listener = threading.Thread(target=self._listen, name="wakeups", daemon=True)
                self._listener.start()

    def remove(self, *watches: Subscriber) -> None:
        with self._lock:
            for watch in watches:
                for channel in watch.channels:
                    self._watches[channel].discard(watch)
            unwatched = [channel for w in watches for channel in w.channels if not self._watches[channel]]
            for channel in unwatched:
                del self._watches[channel]
            self._send("UNSUBSCRIBE", unwatched)

    def close(self) -> None:
        """Wake every watch for the last time. Its reader sees `closed`, and finishes."""
        self.closed = True
        self.wake_all()

    def wake_all(self) -> None:
        self._wake(list(self._watches))

    def _send(self, command: str, arguments: list[str]) -> None:
        if arguments and self._connection is not None:
            try:
                self._connection.send_command(command, *arguments, check_health=False)
            except _BROKEN:
                self._connection = None

    def _wake(self, channels: Iterable[str], message: str = "") -> None:
        for channel in channels:
            for watch in tuple(self._watches.get(channel, ())):
                watch.wake(channel, message)

    def _listen(self) -> None:
        while not self.closed:
            try:
                self._listen_once()
            except _BROKEN as error:
                log_failure(error)
            except Exception:  # Such as when a failed send closes the socket under this thread.
                log.warning("Lost the connection for wake-ups.", exc_info=True)
            time.sleep(_REDIAL_SECONDS)

    def _listen_once(self) -> None:
        if not (nodes := self._client.answering()):
            return
        connection: Any = random.choice(nodes).dial()  # A cluster tells each message to every node.
        connection.connect()
        try:
            self._relay(connection, nodes)
        finally:
            with self._lock:
                self._connection = None
            self.breaks += 1
            connection.disconnect()
            self.wake_all()

    def _relay(self, connection: Any, nodes: list[Pool]) -> None:
        with self._lock:
            self._connection = connection
            self._send("SUBSCRIBE", list(self._watches))
        heard, demotions = time.monotonic(), nodes[0].demotions
        while (
            not self.closed
            and self._connection is connection
            and time.monotonic() - heard < _SILENT_SECONDS
            and self._client.answering() == nodes
            and nodes[0].demotions == demotions
        ):
            try:  # Under gevent, asking `can_read` first would cost more than the rest of a wake-up.
                reply, heard = read_reply(connection, timeout=_PING_SECONDS), time.monotonic()
            except redis.TimeoutError:
                with self._lock:
                    self._send("PING", ["alive"])
            else:
                if isinstance(reply, list) and reply[0] in (b"message", b"subscribe"):
                    self._wake([reply[1].decode()], reply[2].decode() if reply[0] == b"message" else "")
