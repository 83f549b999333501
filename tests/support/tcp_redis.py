"""A real Redis on a loopback port, as Cluster, Sentinel and replicas need."""

import os
import random
import signal
import socket

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.redis_server import RedisServer

HOST = "127.0.0.1"
_held = []


def free_port():
    """One that stays ours while its server is dead: below the range that the system hands out, and
    held against other test processes by a UDP socket of the same number."""
    while True:
        port, token = random.SystemRandom().randrange(20000, 32000), socket.socket(type=socket.SOCK_DGRAM)
        try:
            token.bind((HOST, port))
            with socket.socket() as trial:
                trial.bind((HOST, port))
        except OSError:
            token.close()
        else:
            _held.append(token)
            return port


def url_of(kind, where, password, tls):
    login = f":{password}@" if password else ""
    return f"rediss{kind}://{login}{where}?ssl_ca_certs={tls}" if tls else f"redis{kind}://{login}{where}"


class TcpRedis(RedisServer):
    """With `tls`, a file from `self_signed`, it speaks nothing else."""

    def __init__(self, *arguments, password=None, tls=None):
        super().__init__()
        self.port = free_port()
        self.address = f"{HOST}:{self.port}"
        self.url = url_of("", self.address, password, tls)
        self.client = redis.Redis(
            HOST,
            self.port,
            password=password,
            ssl=bool(tls),
            ssl_ca_certs=tls,
            protocol=2,
            socket_timeout=30,
            retry=Retry(NoBackoff(), 1),
        )
        locked = ("--requirepass", password, "--masterauth", password) if password else ()
        quick = ("--save", "", "--repl-diskless-sync-delay", 0)
        port = ("--port", self.port)
        if tls:
            port = ("--port", 0, "--tls-port", self.port, "--tls-auth-clients", "no")
            port += ("--tls-cert-file", tls, "--tls-key-file", tls, "--tls-ca-cert-file", tls)
            port += ("--tls-cluster", "yes", "--tls-replication", "yes")
        self._arguments = [*map(str, (*arguments, "--bind", HOST, *port, *quick, *locked))]

    def freeze(self):
        os.kill(self.process.pid, signal.SIGSTOP)

    def thaw(self):
        os.kill(self.process.pid, signal.SIGCONT)

    def ask(self, *command):
        """The reply as Redis gave it. A Sentinel hangs up on a server's clients when it changes its role."""
        connection = self.client.connection_pool.get_connection()

        def exchange():
            connection.send_command(*command)
            return connection.read_response()

        try:
            return connection.retry.call_with_retry(exchange, lambda _: connection.disconnect())
        finally:
            self.client.connection_pool.release(connection)

    def is_primary(self):
        return self.ask("ROLE")[0] == b"master"

    def is_followed(self, replicas=1):
        """Whether replicas confirm a write made now. Deleting no functions is a write that needs no key."""
        pipeline = self.client.pipeline(transaction=False)
        return pipeline.execute_command("FUNCTION", "FLUSH").wait(replicas, 500).execute()[-1] >= replicas
