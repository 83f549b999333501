"""A real primary and replica of a test's own, watched by real Sentinels.

with Sentinel() as sentinel:
    Api(sentinel.url)    # or Server(folder, env=sentinel.env)
"""

from contextlib import ExitStack

import redis

from tests.support.serving import eventually
from tests.support.tcp_redis import HOST, TcpRedis, url_of

NAME = "games"


class Sentinel:
    """`primary` and `replica` keep their names through a failover. `locked` Sentinels need `password`."""

    def __init__(self, *arguments, sentinels=1, replicas=1, password=None, locked=False, tls=None):
        self.primary = TcpRedis(*arguments, password=password, tls=tls)
        following = (*arguments, "--replicaof", HOST, self.primary.port)
        self.replicas = [TcpRedis(*following, password=password, tls=tls) for _ in range(replicas)]
        self.replica = self.replicas[0]
        lines = [
            f"sentinel monitor {NAME} {HOST} {self.primary.port} {sentinels // 2 + 1}",
            f"sentinel down-after-milliseconds {NAME} 30000",
            f"sentinel failover-timeout {NAME} 5000",
            *([f"sentinel auth-pass {NAME} {password}"] if password else []),
        ]
        self.watchers = [
            TcpRedis("sentinel.conf", "--sentinel", password=password if locked else None, tls=tls)
            for _ in range(sentinels)
        ]
        for watcher in self.watchers:
            (watcher.folder / "sentinel.conf").write_text("\n".join(lines) + "\n")
        self.url = url_of("+sentinel", f"{','.join(w.address for w in self.watchers)}/{NAME}", password, tls)
        self.env = {"REDIS_URL": self.url}

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(self.primary)
            for replica in self.replicas:
                stack.enter_context(replica)
            eventually(lambda: self.primary.is_followed(len(self.replicas)), "the replicas to catch up")
            for watcher in self.watchers:
                stack.enter_context(watcher)
                # They find each other, and take an old primary back, after multiples of this.
                watcher.ask("SENTINEL", "DEBUG", "PUBLISH-PERIOD", 250, "INFO-PERIOD", 250)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def flush(self):
        self.primary.client.flushall()

    def wait_until_guarded(self):
        """Until a failover is possible: each Sentinel has heard from the replica and the other Sentinels."""

        def guards(watcher):
            others = watcher.ask("SENTINEL", "SENTINELS", NAME)
            replicas = watcher.ask("SENTINEL", "REPLICAS", NAME)
            return len(others) == len(self.watchers) - 1 and any(b"ok" in fields for fields in replicas)

        eventually(lambda: all(map(guards, self.watchers)), "the Sentinels to find everything")

    def fail_over(self):
        """Returns once the first Sentinel has promoted the replica. The old primary runs on."""
        self.wait_until_guarded()
        eventually(self.asked_to_fail_over, "the failover to begin")
        eventually(self.has_failed_over, "the failover")

    def has_failed_over(self):
        named = (watcher.ask("SENTINEL", "GET-MASTER-ADDR-BY-NAME", NAME) for watcher in self.watchers)
        return any(int(port) == self.replica.port for _, port in named)

    def asked_to_fail_over(self):
        try:
            return self.watchers[0].ask("SENTINEL", "FAILOVER", NAME)
        except redis.ResponseError:  # It has not heard from the replica lately.
            return False
