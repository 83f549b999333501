"""The store, or the queue, on whichever Redis the Sentinels name as the primary.

redis-py asks a Sentinel only when it opens a connection, and believes the first that answers. So it goes on
writing to an old primary that is cut off from the Sentinels but not from us. Here every Sentinel is asked
every second, and the one that knows of the latest failover is believed.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import redis
from redis.exceptions import ReadOnlyError

from service.store.connection.client import WITNESS_PAUSE_SECONDS, RedisClient, checked
from service.store.connection.pool import Command, Pool
from service.store.connection.promotions import Missing
from service.store.connection.replies import pairs
from service.store.connection.topology import TopologyWatcher
from service.store.connection.urls import Address, RedisUrl
from service.store.errors import Unavailable

# A Sentinel that has gone must not outvote for ever a set that was built anew, with its epochs from 0.
_BELIEVED_SECONDS = 60
_LATELY_SECONDS = 2.5
"""A Sentinel pings each server every second, and is itself asked as often."""


@dataclass(frozen=True, order=True)
class _Report:
    epoch: int
    primary: Address
    heard_at: float
    in_touch: bool
    """It has lately heard from that primary, and from most of the Sentinels."""
    failing_over: bool
    """It is about to replace that primary."""


class Sentinels:
    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        self._signed_in: set[Address] = set()
        self._sentinels = {address: Pool(partial(self._dial, address)) for address in url.addresses}
        self._reports: dict[Address, _Report] = {}
        self._primary: Address = ("", 0)
        self.topology = TopologyWatcher(self._look, url.addresses)

    def primary(self) -> Address:
        """With every Sentinel gone, the last one that they named."""
        self.topology.ready()
        return self._primary

    def vouch_for(self, primary: Address) -> bool:
        """Whether most of them hear from it, and none is replacing it."""
        reports = [r for r in list(self._reports.values()) if r.heard_at > time.monotonic() - _LATELY_SECONDS]
        witnesses = sum(report.in_touch and report.primary == primary for report in reports)
        return witnesses > len(self._sentinels) / 2 and not any(report.failing_over for report in reports)

    def close(self) -> None:
        self.topology.close()
        for node in self._sentinels.values():
            node.close()

    def _dial(self, address: Address) -> Any:
        login = {} if address in self._signed_in else {"username": None, "password": None}
        return self._url.dial(address, db=0, **login)

    def _look(self, address: Address) -> None:
        name = self._url.name
        # The first gives the old address until a failover is over; the second has no epoch.
        questions = [
            ("SENTINEL", about, name) for about in ("MASTER", "GET-MASTER-ADDR-BY-NAME", "SENTINELS")
        ]
        try:
            *answers, others = self._sentinels[address].send(questions)
            flat, (host, port) = map(checked, answers)
        except Unavailable as error:
            # A Sentinel with no password refuses one, so it is sent only where it is asked for.
            if isinstance(error.__cause__, redis.AuthenticationError):
                self._signed_in ^= {address}
                self.topology.hurry()
            raise
        primary, now = dict(pairs(flat)), time.monotonic()
        peers = [_answers_pings(dict(pairs(other))) for other in others] if isinstance(others, list) else []
        self._reports[address] = _Report(
            int(primary[b"config-epoch"]),
            (host.decode(), int(port)),
            now,
            _answers_pings(primary) and 1 + sum(peers) > (1 + len(peers)) / 2,
            b"failover_in_progress" in primary[b"flags"]
            and (primary[b"ip"], primary[b"port"]) == (host, port),
        )
        recent = [
            report for report in list(self._reports.values()) if report.heard_at > now - _BELIEVED_SECONDS
        ]
        self._primary = max(recent).primary


def _answers_pings(server: dict[bytes, bytes]) -> bool:
    return int(server[b"last-ok-ping-reply"]) < _LATELY_SECONDS * 1000


class SentinelClient(RedisClient):
    def __init__(self, url: RedisUrl, min_replicas: int, pool_size: int) -> None:
        self._url, self._pool_size = url, pool_size
        self.min_replicas = min_replicas
        self.fake = False
        self._watchers = {}
        self._sentinels = Sentinels(url)
        self._current: tuple[Address, Pool] | None = None

    def nodes(self) -> list[Pool]:
        return [self.node_for("")]

    def node_for(self, key: str) -> Pool:
        address, current = self._sentinels.primary(), self._current
        if current and current[0] == address:
            return current[1]
        node = Pool(partial(self._url.dial, address), self._pool_size)
        self._current = (address, node)
        if current:
            current[1].close()
        return node

    def is_primary(self, node: Pool, missing: Missing) -> bool:
        address = self._sentinels.primary()
        waited = missing.seconds >= WITNESS_PAUSE_SECONDS
        return waited and self._current == (address, node) and self._sentinels.vouch_for(address)

    def send(self, key: str, commands: Sequence[Command]) -> list[Any]:
        try:
            replies = self.node_for(key).send(commands)
        except Unavailable:
            self._sentinels.topology.hurry()
            raise
        if isinstance(replies[0], ReadOnlyError):
            self._sentinels.topology.hurry()
        return replies

    def close(self) -> None:
        self._close_watchers()
        self._sentinels.close()
        if self._current:
            self._current[1].close()
