"""A real Redis Cluster of a test's own, with a plain Redis for the job queue.

with Cluster() as cluster:
    Api(cluster.url, queue_url=cluster.queue_url)    # or Server(folder, env=cluster.env)
"""

from contextlib import ExitStack

from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS
from redis.crc import key_slot

from tests.support.redis_server import RedisServer
from tests.support.serving import eventually
from tests.support.tcp_redis import HOST, TcpRedis, free_port, url_of


class Cluster:
    """Three primaries in `nodes`, and the first one's `replicas`."""

    def __init__(self, *arguments, replicas=0, password=None, node_timeout_ms=15_000, tls=None):
        arguments += ("--cluster-enabled", "yes", "--cluster-require-full-coverage", "no")
        arguments += ("--cluster-node-timeout", node_timeout_ms, "--cluster-replica-validity-factor", 0)
        arguments += ("--cluster-allow-replica-migration", "no")
        self._buses = [free_port() for _ in range(3 + replicas)]
        self.members = [
            TcpRedis(*arguments, "--cluster-port", bus, password=password, tls=tls) for bus in self._buses
        ]
        self.nodes, self.replicas = self.members[:3], self.members[3:]
        self.queue = RedisServer()
        self.url = url_of("+cluster", ",".join(node.address for node in self.nodes), password, tls)
        self.queue_url = self.queue.url
        self.env = {"REDIS_URL": self.url, "TRICKLOG_QUEUE_URL": self.queue_url}

    def __enter__(self):
        with ExitStack() as stack:
            for server in (*self.members, self.queue):
                stack.enter_context(server)
            self._form()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def flush(self):
        for server in (*self.nodes, self.queue):
            server.client.flushall()

    def dump(self):
        return {key: value for node in self.nodes for key, value in node.dump().items()}

    def holder(self, key):
        """The primary that has this key's slot."""
        slot = key_slot(key.encode())
        port = next(r[2][1] for r in self.nodes[0].ask("CLUSTER", "SLOTS") if r[0] <= slot <= r[1])
        return next(member for member in self.members if member.port == port)

    def move_slot(self, key, midway=lambda: None):
        """Move a key's slot to the next node, key by key as redis-cli does, calling `midway` at each step."""
        slot, source = key_slot(key.encode()), self.holder(key)
        target = self.nodes[(self.nodes.index(source) + 1) % len(self.nodes)]
        target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", _id(source))
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", _id(target))
        midway()
        while names := source.ask("CLUSTER", "GETKEYSINSLOT", slot, 2):
            source.ask("MIGRATE", HOST, target.port, "", 0, 30_000, "KEYS", *names)
            midway()
        for node in (target, source, *(node for node in self.nodes if node not in (source, target))):
            node.ask("CLUSTER", "SETSLOT", slot, "NODE", _id(target))
        # Two moves made before the nodes agree on the first could claim the same epoch.
        eventually(self._agreed, "the nodes to agree")

    def _form(self):
        for index, node in enumerate(self.nodes):
            node.ask("CLUSTER", "ADDSLOTSRANGE", SLOTS * index // 3, SLOTS * (index + 1) // 3 - 1)
        for index, member in enumerate(self.members):
            member.ask("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
        for index, member in enumerate(self.members):
            for other, bus in zip(self.members[:index], self._buses, strict=False):
                member.ask("CLUSTER", "MEET", HOST, other.port, bus)
        eventually(self._formed, "the cluster to form")
        for replica in self.replicas:
            replica.ask("CLUSTER", "REPLICATE", _id(self.nodes[0]))
        eventually(self._replicated, "the replicas to join")

    def _formed(self):
        whole = (b"cluster_state:ok", b"cluster_slots_ok:%d" % SLOTS)
        return all(
            all(line in member.ask("CLUSTER", "INFO") for line in whole)
            and b"handshake" not in member.ask("CLUSTER", "NODES")
            for member in self.members
        )

    def _replicated(self):
        return self.nodes[0].is_followed(len(self.replicas)) and all(
            member.ask("CLUSTER", "NODES").count(b"slave") == len(self.replicas) for member in self.members
        )

    def _agreed(self):
        lines = (line for node in self.nodes for line in node.ask("CLUSTER", "INFO").split())
        return len({line for line in lines if line.startswith(b"cluster_current_epoch")}) == 1


def _id(node):
    return node.ask("CLUSTER", "MYID")
