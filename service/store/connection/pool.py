"""Commands to one Redis server, over redis-py's connections.

A round trip through redis-py's own pool takes several times the CPU, and a move makes two, so this keeps its
own stack of connections. Nor does that pool fail all its waiters at once when Redis goes silent. Replies are
plain RESP2: bytes, integers, lists and None.
"""

import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import hiredis
import redis
from redis.connection import AbstractConnection

from service.settings import Settings
from service.store.connection.failures import log_failure, unavailable
from service.store.connection.fair_semaphore import FairSemaphore
from service.store.connection.replies import info_fields

Command = Sequence[str | bytes | int]
Dial = Callable[[], AbstractConnection]

MAX_CONNECTIONS = Settings.redis_connections
SOCKET_SECONDS = 1.2
"""How long Redis may be silent. Then the caller fails, and so do all who wait behind it."""
QUEUE_SECONDS = 15.0
"""How long a caller waits for a connection while Redis is answering others."""
IDLE_SECONDS = 30.0
CONNECTION_OPTIONS: dict[str, Any] = {
    "protocol": 2,
    "driver_info": None,  # It would cost a round trip, and bury what a Redis says as it hangs up.
    "socket_timeout": SOCKET_SECONDS,
    "socket_connect_timeout": SOCKET_SECONDS,
}


class Pool:
    def __init__(self, dial: Dial, size: int = MAX_CONNECTIONS) -> None:
        self.dial = dial
        self.demotions = 0
        """How often the server may have been replaced. Older connections may lead to the wrong one."""
        self._idle: deque[tuple[Any, float]] = deque()
        self._turns = FairSemaphore(size)
        self._heard_at = 0.0

    def send(self, commands: Sequence[Command]) -> list[Any]:
        """The replies, from one round trip on one connection. An error reply is returned, not raised.

        Commands that meet a connection which died while idle, or whose server has become a replica, are sent
        again, so each must be safe to repeat.
        """
        deadline, again = time.monotonic() + QUEUE_SECONDS, False
        while (failure := self._turns.acquire(deadline, first=again)) is None:
            try:
                return self._send(commands)
            except (redis.RedisError, OSError) as error:
                again = self._recover(error) and time.monotonic() < deadline
                if not again:
                    raise unavailable(error) from error
            finally:
                self._turns.release()
        raise unavailable(failure) from failure

    def info(self, section: str) -> dict[str, str]:
        """A section of INFO; empty where that command is forbidden."""
        return info_fields(self.send([("INFO", section)])[0])

    def close(self) -> None:
        """Drop the idle connections. The pool can still be used."""
        with suppress(IndexError):
            while True:
                self._idle.pop()[0].disconnect()

    def renew(self) -> None:
        """Use none of the connections that there are now again."""
        self.demotions += 1
        self.close()

    def _send(self, commands: Sequence[Command]) -> list[Any]:
        demotions = self.demotions
        try:
            replies = self._exchange(self._idle.pop()[0], commands)
            if self.demotions == demotions or not any(isinstance(r, redis.ReadOnlyError) for r in replies):
                return replies
        except IndexError:
            pass
        except redis.ConnectionError:
            self.close()
        return self._exchange(self._connect(), commands)

    def _recover(self, error: Exception) -> bool:
        """Whether the caller should wait for another connection."""
        if isinstance(error, redis.ConnectionError) and (others := self._turns.holders - 1 + len(self._idle)):
            # A Redis at its `maxclients` hangs up on a new connection, often unheard, but serves the rest.
            # Half of them are given back, so that other processes get some.
            log_failure(error)
            self._turns.narrow(others // 2)
            return True
        self.close()
        if self._turns.holders == 1 or time.monotonic() - self._heard_at > SOCKET_SECONDS / 2:
            self._turns.dismiss(error)
        return False

    def _connect(self) -> Any:
        connection: Any = self.dial()
        used = time.process_time()
        try:
            connection.connect()
        except redis.TimeoutError:
            if time.process_time() - used < SOCKET_SECONDS / 2:
                raise
            connection.connect()  # The time went on this process's own work.
        return connection

    def _exchange(self, connection: Any, commands: Sequence[Command]) -> list[Any]:
        demotions, replies = self.demotions, []
        try:
            connection.send_packed_command(packed(commands), check_health=False)
            for _ in commands:
                try:
                    replies.append(read_reply(connection))
                except redis.ResponseError as error:
                    replies.append(error)
                    if isinstance(error, redis.ReadOnlyError) and self.demotions == demotions:
                        log_failure(error)
                        self.renew()
        except BaseException:
            connection.disconnect()
            raise
        self._heard_at = now = time.monotonic()
        # A narrowed pool gives connections back, but never its last.
        spare = self._idle and max(len(self._idle) + 1, self._turns.holders) > self._turns.room
        if self.demotions == demotions and not spare:
            self._keep(connection, now)
        else:
            connection.disconnect()
        return replies

    def _keep(self, connection: Any, now: float) -> None:
        self._idle.append((connection, now))
        with suppress(IndexError):  # Another thread took the last one.
            while self._idle[0][1] < now - IDLE_SECONDS:
                self._idle.popleft()[0].disconnect()


def packed(commands: Sequence[Command]) -> list[bytes]:
    """redis-py ends in the same call, but first goes over each argument twice in Python."""
    parts = [hiredis.pack_command(tuple(command)) for command in commands]  # type: ignore[arg-type]
    return [b"".join(parts)]


def read_reply(connection: Any, **options: float) -> Any:
    """A `redis.TimeoutError` leaves the connection open."""
    while True:
        try:
            return connection.read_response(disconnect_on_error=False, **options)
        except redis.TimeoutError:
            # When other greenlets hold the process up, the timer fires although the reply has come.
            if not connection.can_read(0):
                raise
