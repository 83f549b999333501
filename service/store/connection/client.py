"""The Redis client of the store. Whatever goes wrong on it is raised as `Unavailable`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

import redis
from redis.exceptions import NoScriptError

from service.store import keys as key_names
from service.store.connection import replicas
from service.store.connection.failures import NO_ANSWER, unavailable, warn
from service.store.connection.pool import Command, Pool
from service.store.connection.promotions import Missing, promoted
from service.store.connection.replicas import ReplicaWatcher
from service.store.connection.scripts import Script
from service.store.connection.urls import RedisUrl
from service.store.errors import Unavailable

T = TypeVar("T")

ADDRESS_PAUSE_SECONDS = 10.0
"""How long an address is given to lead to a new primary, once a replica is missing."""
SLOW_ADDRESS_SECONDS = 600.0
"""The same if that replica is seen to be a primary. After this, it was detached for some other use."""
WITNESS_PAUSE_SECONDS = 5.0
"""The pause where Sentinels or other primaries can say that they have heard from this one since."""

_TOUCH = Script("connection/touch")
_UNCONFIRMED = "Too few replicas of the store confirmed the write. Retry with the same key."


class Read(Generic[T]):
    """Commands that only read, and what their replies mean.

    A round trip costs far more than a read, so one may be given as `along` to another call, and goes out
    behind that call's commands. `get` makes a trip of its own only if none carried it, as on a cluster.
    """

    def __init__(
        self, client: "RedisClient", commands: Sequence[Command], parse: Callable[[list[Any]], T]
    ) -> None:
        self._client, self._parse = client, parse
        self.commands = commands
        self.replies: list[Any] | None = None
        self._value: list[T] = []

    def get(self) -> T:
        if not self._value:
            replies = self._client.gather(self.commands) if self.replies is None else self.replies
            self._value.append(self._parse([checked(reply) for reply in replies]))
        return self._value[0]


Along = Read[Any] | None


class RedisClient:
    """To a single Redis. `SentinelClient` and `ClusterClient` override how a node is found and reached."""

    def __init__(
        self, node: Pool, min_replicas: int = 0, fake: bool = False, url: RedisUrl | None = None
    ) -> None:
        self._node, self._single_url = node, url
        self.min_replicas = min_replicas
        self.fake = fake
        self._watchers: dict[Pool, ReplicaWatcher] = {}

    def nodes(self) -> list[Pool]:
        """Every primary."""
        return [self._node]

    def answering(self) -> list[Pool]:
        """The primaries that are not known to be down."""
        return self.nodes()

    def node_for(self, key: str) -> Pool:
        return self._node

    def first_answering(self, keys: Sequence[str]) -> str:
        """The first of these keys whose node is not known to be down."""
        return keys[0]

    def one_for_each_primary(self, keys: Sequence[str]) -> list[str]:
        """The first of these keys that each primary holds, but for those that are known to be down."""
        answering, first = self.answering(), dict[Pool, str]()
        for key in keys:
            with suppress(Unavailable):  # No node has its slot.
                first.setdefault(self.node_for(key), key)
        return [key for node, key in first.items() if node in answering]

    def replicas(self, node: Pool) -> ReplicaWatcher:
        if watcher := self._watchers.get(node):
            return watcher
        for demoted in set(self._watchers).difference(self.nodes()):
            if old := self._watchers.pop(demoted, None):
                old.close()
        watcher = ReplicaWatcher(node, partial(self._replicas_key, node), partial(self.is_primary, node))
        return self._watchers.setdefault(node, watcher)

    def is_primary(self, node: Pool, missing: Missing) -> bool:
        """Whether it is sure by now that a replica which is missing has not taken this node's place.

        Here the address says so, which the watcher has just looked up afresh, unless the replica denies it.
        """
        if missing.seconds < ADDRESS_PAUSE_SECONDS:
            return False
        url = self._single_url
        if rival := url and missing.seconds < SLOW_ADDRESS_SECONDS and promoted(url, missing):
            cure = "Lead REDIS_URL to it, or stop it, or make it a replica again."
            warn("promoted", f"The replica at {rival} has been made a primary, so moves wait. {cure}")
        return not rival

    def replicas_to_wait_for(self, key: str) -> int:
        """Raises `Unavailable` while too few confirm writes, so that nobody reads a move that may go."""
        if self.fake:
            return 0
        watcher = self.replicas(self.node_for(key))
        count = watcher.count()
        if count.confirming < (required := max(count.required, self.min_replicas)):
            watcher.topology.hurry()
            raise Unavailable("The store has too few replicas to confirm a write.")
        return required

    def send(self, key: str, commands: Sequence[Command]) -> list[Any]:
        """Send commands, in order on one connection, to whoever holds `key`. Error replies are returned."""
        return self._node.send(commands)

    def scatter(self, commands: Sequence[Command]) -> list[Any]:
        """Send each command to whoever holds its key. Error replies and `Unavailable` are returned."""
        return self.send("", commands) if commands else []

    def carry(self, key: str, commands: Sequence[Command], along: Along) -> list[Any]:
        """`send`, with a read in the same round trip."""
        if along is None:
            return self.send(key, commands)
        replies = self.send(key, [*commands, *along.commands])
        along.replies = replies[len(commands) :]
        return replies[: len(commands)]

    def call(self, name: str, key: str, *arguments: str | bytes | int, along: Along = None) -> Any:
        return checked(self.carry(key, [(name, key, *arguments)], along)[0])

    def gather(self, commands: Sequence[Command]) -> list[Any]:
        """The replies to independent commands, each with its key first, in as few round trips as can be."""
        return [checked(reply) for reply in self.scatter(commands)]

    def values(self, keys: Sequence[str]) -> list[bytes | None]:
        """What each of these strings holds, whichever partitions they are in."""
        found: list[bytes | None] = self.call("MGET", *keys)
        return found

    def fetch(self, *reads: Read[Any]) -> None:
        """Make these reads together, and in this order on each node."""
        replies = iter(self.scatter([command for read in reads for command in read.commands]))
        for read in reads:
            read.replies = [next(replies) for _ in read.commands]

    def run(
        self,
        script: Script,
        keys: Sequence[str],
        arguments: Command = (),
        replicate: bool = False,
        along: Along = None,
    ) -> Any:
        """With `replicate`, it returns only once the primary's replicas hold what it wrote."""
        text, digest = script.forms[self.fake]
        required = self.replicas_to_wait_for(keys[0]) if replicate else 0
        wait = [("WAIT", required, replicas.WAIT_MS)] if required else []
        replies = self.carry(keys[0], [("EVALSHA", digest, len(keys), *keys, *arguments), *wait], along)
        if isinstance(replies[0], NoScriptError):
            replies = self.send(keys[0], [("EVAL", text, len(keys), *keys, *arguments), *wait])
        result = checked(replies[0])
        # It is asked again, since the write may have been held up, or redirected to another primary.
        confirmed = checked(replies[1]) if wait else 0
        if replicate and confirmed < max(required, self.replicas_to_wait_for(keys[0])):
            raise Unavailable(_UNCONFIRMED)
        return result

    def confirm(self, key: str) -> None:
        """Returns once all that could be read from this key's primary would outlast a failover."""
        if self.replicas_to_wait_for(key):
            self.run(_TOUCH, [self._replicas_key(self.node_for(key))], replicate=True)

    def run_all(self, script: Script, calls: Sequence[tuple[Sequence[str], Command]]) -> dict[int, Any]:
        """Run a script with each of these keys and arguments. One Redis takes them together, and syncs once.

        The replies go by the place of their call. One whose node cannot take it is left out.
        """
        replies: dict[int, Any] = {}
        if calls and len(self.nodes()) == 1:
            digest = script.forms[self.fake][1]
            commands = [("EVALSHA", digest, len(keys), *keys, *arguments) for keys, arguments in calls]
            sent = self.send(calls[0][0][0], commands)
            replies = {place: reply for place, reply in enumerate(sent) if not isinstance(reply, Exception)}
        for place, call in enumerate(calls):
            if place not in replies:
                with suppress(Unavailable):
                    replies[place] = self.run(script, *call)
        return replies

    def close(self) -> None:
        self._close_watchers()
        self._node.close()

    def _close_watchers(self) -> None:
        for watcher in list(self._watchers.values()):
            watcher.close()

    def _replicas_key(self, node: Pool) -> str:
        for key in map(key_names.replicas, key_names.PARTITIONS):
            with suppress(Unavailable):  # No node has its slot.
                if self.node_for(key) is node:
                    return key
        raise Unavailable(NO_ANSWER)


def checked(reply: Any) -> Any:
    if not isinstance(reply, Exception):
        return reply
    if isinstance(reply, redis.RedisError):
        raise unavailable(reply) from reply
    raise reply
