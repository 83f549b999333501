"""The store on a Redis Cluster.

redis-py's cluster client retries for seconds, and one dead node fails its whole pipeline. Here a node that
fails is shunned until it answers the topology watcher again, so it costs its own partitions and nothing else.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import AskError, ClusterDownError, MovedError, TryAgainError

from service.store.connection.client import WITNESS_PAUSE_SECONDS, Along, RedisClient, checked
from service.store.connection.failures import NO_ANSWER
from service.store.connection.pool import SOCKET_SECONDS, Command, Pool
from service.store.connection.promotions import Missing
from service.store.connection.topology import TopologyWatcher
from service.store.connection.urls import Address, RedisUrl
from service.store.errors import Unavailable

# While a slot moves, a script that names a key which does not exist yet is refused on both sides.
_PATIENCE_SECONDS = 0.7
_FIRST_PAUSE_SECONDS = 0.005
_UNANSWERED_PING_MS = 2000


class ClusterClient(RedisClient):
    def __init__(self, url: RedisUrl, min_replicas: int, pool_size: int) -> None:
        self._url, self._pool_size = url, pool_size
        self.min_replicas = min_replicas
        self.fake = False
        self._watchers = {}
        self._nodes: dict[Address, Pool] = {}
        self._owners: list[Address | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        self._primaries: list[Address] = []
        self._shunned: set[Address] = set()
        self._topology = TopologyWatcher(self._look, url.addresses)

    def nodes(self) -> list[Pool]:
        self._topology.ready()
        return [self._at(address) for address in self._primaries]

    def answering(self) -> list[Pool]:
        self._topology.ready()
        return [self._at(address) for address in self._primaries if address not in self._shunned]

    def node_for(self, key: str) -> Pool:
        return self._at(self._owner(key))

    def first_answering(self, keys: Sequence[str]) -> str:
        self._topology.ready()
        well = (key for key in keys if (owner := self._owners[_slot(key)]) and owner not in self._shunned)
        return next(well, keys[0])

    def is_primary(self, node: Pool, missing: Missing) -> bool:
        """A failover needs the votes of most primaries, so none can happen while most hear from this one."""
        if missing.seconds < WITNESS_PAUSE_SECONDS:
            return False
        lines = checked(node.send([("CLUSTER", "NODES")])[0]).splitlines()
        name, witnesses = next(line.split()[0] for line in lines if b"myself" in line), 1
        for other in set(self.answering()) - {node}:
            with suppress(Unavailable):
                members, (seconds, _) = map(checked, other.send([("CLUSTER", "NODES"), ("TIME",)]))
                line = next((line for line in members.splitlines() if line.startswith(name)), b"")
                witnesses += _vouches(line.split(), (int(seconds) + 1) * 1000, missing.seconds * 1000)
        return witnesses > len(self.nodes()) / 2

    def send(self, key: str, commands: Sequence[Command]) -> list[Any]:
        """While the slot is moving, each command goes to the side that has its keys."""
        address = self._owner(key)
        return self._settle(address, commands, self._send_to(address, commands))

    def carry(self, key: str, commands: Sequence[Command], along: Along) -> list[Any]:
        """The read's keys may be on other nodes, so it is left to make its own trip."""
        return self.send(key, commands)

    def values(self, keys: Sequence[str]) -> list[bytes | None]:
        return self.gather([("GET", key) for key in keys])

    def scatter(self, commands: Sequence[Command]) -> list[Any]:
        if not commands:
            return []
        self._topology.ready()
        replies: list[Any] = [Unavailable(NO_ANSWER)] * len(commands)
        shares = defaultdict[Address | None, list[int]](list)
        for index, command in enumerate(commands):
            shares[self._owners[_slot(command[1])]].append(index)
        deadline = time.monotonic() + SOCKET_SECONDS
        for address, indexes in shares.items():
            if address is None:
                continue
            share = [commands[index] for index in indexes]
            try:
                answers = self._settle(address, share, self._send_to(address, share))
            except Unavailable as error:
                if error.__cause__ and time.monotonic() > deadline:
                    break  # No time to find that another is frozen too. Next time this one is shunned.
                answers = [error] * len(share)
            for index, answer in zip(indexes, answers, strict=True):
                replies[index] = answer
        return replies

    def close(self) -> None:
        self._close_watchers()
        self._topology.close()
        for node in list(self._nodes.values()):
            node.close()

    def _owner(self, key: str) -> Address:
        self._topology.ready()
        if owner := self._owners[_slot(key)]:
            return owner
        raise Unavailable(NO_ANSWER)

    def _at(self, address: Address) -> Pool:
        if address not in self._nodes:
            self._nodes.setdefault(address, Pool(partial(self._url.dial, address), self._pool_size))
        return self._nodes[address]

    def _send_to(self, address: Address, commands: Sequence[Command], asking: bool = False) -> list[Any]:
        if address in self._shunned:
            self._topology.hurry()
            raise Unavailable(NO_ANSWER)
        try:
            if asking:
                return self._at(address).send([part for c in commands for part in (("ASKING",), c)])[1::2]
            return self._at(address).send(commands)
        except Unavailable as error:
            if error.__cause__:  # Otherwise it is only busy.
                self._shunned.add(address)
                self._topology.hurry()
            raise

    def _settle(self, address: Address, commands: Sequence[Command], replies: list[Any]) -> list[Any]:
        """Follow the redirections among the replies. Those left at the deadline stay as errors."""
        sources, pause = [address] * len(commands), _FIRST_PAUSE_SECONDS
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (redirects := self._redirects(address, sources, replies)) and time.monotonic() < deadline:
            if any(isinstance(reply, TryAgainError) for reply in replies):
                time.sleep(pause)
                pause = min(pause * 2, 0.05)
            for (target, asking), indexes in redirects.items():
                if commands[-1][0] == "WAIT":  # It speaks only for writes on its own connection.
                    indexes.append(len(commands) - 1)
                answers = self._send_to(target, [commands[index] for index in indexes], asking)
                for index, answer in zip(indexes, answers, strict=True):
                    replies[index], sources[index] = answer, target
        return replies

    def _redirects(
        self, first: Address, sources: list[Address], replies: list[Any]
    ) -> dict[tuple[Address, bool], list[int]]:
        """Which commands are to be sent again, by where to and whether after ASKING."""
        redirects = defaultdict[tuple[Address, bool], list[int]](list)
        for index, reply in enumerate(replies):
            if isinstance(reply, AskError):  # MOVED is one too.
                target, moved = (reply.host or sources[index][0], reply.port), isinstance(reply, MovedError)
                if moved:
                    self._owners[reply.slot_id] = target
                redirects[target, not moved].append(index)
            elif isinstance(reply, TryAgainError):
                redirects[first, False].append(index)
            elif isinstance(reply, ClusterDownError):
                self._shunned.add(sources[index])
        return redirects

    def _look(self, address: Address) -> None:
        try:
            questions = [("CLUSTER", "INFO"), ("CLUSTER", "SLOTS")]
            state, ranges = map(checked, self._at(address).send(questions))
            if b"cluster_state:ok" not in state:
                # It may be cut off from the rest, and then its map is out of date.
                raise Unavailable(NO_ANSWER) from redis.ResponseError("The cluster is down.")
        except Unavailable as error:
            if error.__cause__:
                self._shunned.add(address)
            raise
        self._shunned.discard(address)
        members, primaries = set(self._url.addresses), set()
        owners: list[Address | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        for low, high, *holders in ranges:
            found = [((host or b"").decode() or address[0], port) for host, port, *_ in holders]
            owners[low : high + 1] = found[:1] * (high + 1 - low)
            members.update(found)
            primaries.add(found[0])
        # Whichever node spoke last is believed. If it lags, the next command is redirected.
        self._owners, self._primaries = owners, sorted(primaries)
        self._topology.watch(members)


def _vouches(fields: list[bytes], now: int, missing_ms: float) -> bool:
    """Whether a line of CLUSTER NODES is of a primary with slots, heard from since the replica was lost."""
    if len(fields) <= 8 or fields[2] not in (b"master", b"master,nofailover"):
        return False
    pinged_at, heard_at = int(fields[4]) or now, int(fields[5])
    return now - heard_at < missing_ms and now - pinged_at < _UNANSWERED_PING_MS


def _slot(key: str | bytes | int) -> int:
    return key_slot(key if isinstance(key, bytes) else str(key).encode())
