"""A real primary with replicas, in each of the three ways that tricklog can be led to one.

with REPLICATED["sentinel"](replicas=2) as redis:
    redis.promote(redis.replicas()[0])
    redis.heal()
"""

from contextlib import ExitStack, suppress

import redis

from tests.support.cluster import Cluster
from tests.support.sentinel import NAME, Sentinel
from tests.support.serving import eventually
from tests.support.tcp_redis import HOST, TcpRedis

_ON_DISK = ("--appendonly", "yes")  # So that one which is killed comes back with its data.


class Replicated:
    """`members` are one primary and its replicas, whichever is which by now. `env` leads to them."""

    def __enter__(self):
        self._servers.__enter__()
        self.primary = self.members[0]
        return self

    def __exit__(self, *_):
        self._servers.__exit__(None, None, None)

    def replicas(self):
        return [member for member in self.members if member is not self.primary]

    def cut_off(self, replica):
        """It goes on running, and can be promoted, but the primary no longer knows of it."""
        replica.client.config_set("masterauth", "not the password")
        replica.ask("CLIENT", "KILL", "TYPE", "master")

    def promote(self, replica):
        """The old primary is not asked, and may go on taking writes."""
        self._promote(replica)
        eventually(replica.is_primary, "the promotion")
        self.primary = replica

    def heal(self):
        """Returns once every other member is running, and is the primary's replica."""
        for member in self.members:
            member.thaw() if member.process.poll() is None else member.start()
            member.client.config_set("masterauth", "")
        self._rejoin()
        eventually(lambda: self.primary.is_followed(len(self.members) - 1), "the replicas to catch up")

    def _rejoin(self):
        pass


class BehindSentinel(Replicated):
    def __init__(self, replicas):
        self._servers = Sentinel(*_ON_DISK, sentinels=3, replicas=replicas)
        self.members, self.env = [self._servers.primary, *self._servers.replicas], self._servers.env
        self.witnesses = self._servers.watchers

    def _promote(self, replica):
        for member in self.members:
            with suppress(redis.ConnectionError):
                member.client.config_set("replica-priority", 100 if member is replica else 0)

        def is_chosen():
            listed = self.witnesses[0].ask("SENTINEL", "REPLICAS", NAME)
            known = [dict(zip(fields[::2], fields[1::2], strict=True)) for fields in listed]
            able = (r for r in known if r[b"slave-priority"] != b"0" and r[b"flags"] == b"slave")
            return [int(r[b"port"]) for r in able] == [replica.port]

        eventually(is_chosen, "the Sentinel to hear of the priorities")
        eventually(self._servers.asked_to_fail_over, "the failover to begin")

    def _rejoin(self):
        self._servers.wait_until_guarded()


class InCluster(Replicated):
    """The members hold a third of the slots, the first partition's among them. The others have no replica."""

    def __init__(self, replicas):
        self._servers = Cluster(*_ON_DISK, replicas=replicas)
        self.members, self.env = [self._servers.nodes[0], *self._servers.replicas], self._servers.env
        self.witnesses = self._servers.nodes[1:]

    def _promote(self, replica):
        replica.ask("CLUSTER", "FAILOVER", "TAKEOVER")


class BehindOneAddress(Replicated):
    """The address is a link to a socket, which is looked up for each new connection, as a name is."""

    witnesses = ()

    def __init__(self, replicas):
        options = (*_ON_DISK, "--unixsocket", "redis.sock")
        first = TcpRedis(*options)
        self.members = [
            first,
            *(TcpRedis(*options, "--replicaof", HOST, first.port) for _ in range(replicas)),
        ]
        self._address, self._servers = first.folder / "address", ExitStack()
        self.env = {"REDIS_URL": f"unix://{self._address}"}

    def __enter__(self):
        for member in self.members:
            self._servers.enter_context(member)
        self._lead_to(self.members[0])
        super().__enter__().heal()
        return self

    def _promote(self, replica):
        replica.ask("REPLICAOF", "NO", "ONE")
        self._lead_to(replica)

    def _rejoin(self):
        for replica in self.replicas():
            replica.ask("REPLICAOF", HOST, self.primary.port)

    def _lead_to(self, member):
        (link := self._address.with_suffix(".new")).symlink_to(member.folder / "redis.sock")
        link.replace(self._address)


REPLICATED = {"sentinel": BehindSentinel, "cluster": InCluster, "address": BehindOneAddress}
