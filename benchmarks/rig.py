"""What the benchmarks of the server share: real processes on loopback, and games ready to be played.

CPU time and memory are read from /proc, so these run on Linux.
"""

import http.client
import json
import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from domain.commands import MakeMove
from domain.creation import Plan, first_event
from domain.decide import decide, open_game
from domain.events import Occupant
from domain.frozen import replace
from domain.practice.move_notation import write_move
from domain.turns import legal
from domain.visibility import Profile
from service.app.auth import NOBODY
from service.app.play.games import new_secrets
from service.settings import Settings
from service.store import keys
from tests.support.api import OPERATOR_KEY
from tests.support.paths import ROOT
from tests.support.redis_server import SAFE, RedisServer
from tests.support.serving import Server, eventually, processes
from tests.support.tables import random_move
from tricklog.wiring import services_for

ENDLESS = {"deals": 200, "target": 2000}
"""Options under which a game of random Spades goes on for 200 deals."""


class Rig(ExitStack):
    """`tricklog serve` with its default settings, on a Redis that syncs every write to disk if `synced`."""

    def __init__(self, *arguments, workers=0, synced=True, redis=None, **env):
        super().__init__()
        self._synced = synced
        self.redis = redis or self.enter_context(RedisServer(*(SAFE if synced else ())))
        folder = self.enter_context(tempfile.TemporaryDirectory())
        env = {"REDIS_URL": self.redis.url, "PYTHONPATH": ROOT, "TRICKLOG_OPERATOR_KEY": OPERATOR_KEY, **env}
        self.server = self.enter_context(Server(folder, *arguments, workers=workers, env=env))
        self.port = urlsplit(self.server.url).port
        self.web_pids = self.server.pids("webserver.app")[1:]
        self.services = services_for(Settings(redis_url=self.redis.url, rate_limits=False))
        self.callback(self.services.store.close)

    def suspend_slow_lanes(self):
        """They have no part in a move or a `normal` bot's answer, but compile for a long while at first."""
        for pid in self.server.pids("lane search") + self.server.pids("lane replays"):
            os.kill(pid, signal.SIGSTOP)
            self.callback(os.kill, pid, signal.SIGCONT)

    def parts(self):
        """The ids of all its processes. The supervisor and gunicorn's arbiter count among the workers."""
        others = {self.server.process.pid, *self.server.pids()} - set(self.web_pids)
        return {"web": self.web_pids, "workers": others, "Redis": [self.redis.process.pid]}

    def commands(self):
        """How many commands Redis has run, those of scripts too."""
        return self.redis.client.info("stats")["total_commands_processed"]

    @contextmanager
    def filling(self):
        """Setting the scene need not wait for the disk."""
        self.redis.client.config_set("appendfsync", "no")
        yield
        self.redis.client.config_set("appendfsync", "always" if self._synced else "no")
        eventually(lambda: not self.redis.client.info("persistence")["aof_rewrite_in_progress"], seconds=300)

    def player(self):
        """The id and token of a new player."""
        signed = self.services.sign_in.sign_up(NOBODY, Profile("Player"))
        return signed.player.id, signed.issued.text

    def spades(self, player_ids, past_deals=0, **plan):
        """The id of a new game, with `past_deals` already played. Bots take the seats left over."""
        seats = [Occupant("human", player_id) for player_id in player_ids]
        seats += [Occupant("bot", level="normal")] * (4 - len(seats))
        plan = Plan("spades", player_ids[0], tuple(seats), **{"options": ENDLESS} | plan)
        created = first_event(plan, *new_secrets())
        past = random_deals(open_game(created)[0], past_deals)
        return self.services.games.begin(
            keys.new_id(), replace(created, repeats=tuple(map(write_move, past)))
        ).id


def random_deals(game, count, rng=random):
    """The moves of the game's next `count` deals, chosen at random."""
    commands, last = [], game.deal.number + count
    while game.deal.number < last and not game.ended:
        seat = game.to_move[0]
        commands.append(MakeMove(seat, random_move(legal(game, seat), rng)))
        game, _ = decide(game, commands[-1])
    return commands


@contextmanager
def bare_server(redis_url, module="bare_app"):
    """A baseline under the same kind of gunicorn worker. Gives its port and its worker's process id."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = f"-k gevent -b fd://{listener.fileno()} --keep-alive 75 --log-level error"
        options += " --no-control-socket --worker-connections 20000"
        command = [sys.executable, "-m", "gunicorn", *options.split(), f"benchmarks.{module}:app"]
        pids = []
        process = subprocess.Popen(
            command, env=os.environ | {"REDIS_URL": redis_url}, pass_fds=[listener.fileno()]
        )
        try:
            pids = eventually(
                lambda: [pid for pid, (parent, _) in processes().items() if parent == process.pid]
            )
            yield listener.getsockname()[1], pids
        finally:
            process.kill()
            for pid in pids:
                os.kill(pid, signal.SIGKILL)
            process.wait()


class Connection:
    """One kept-alive connection, with as little work on the client's side as can be."""

    def __init__(self, port):
        self._http = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

    def request(self, method, path, token, body=None):
        headers = {"Authorization": f"Bearer {token}"}
        if body is not None:
            headers |= {"Content-Type": "application/json", "Idempotency-Key": keys.new_id()}
        self._http.request(method, path, None if body is None else json.dumps(body).encode(), headers)
        response = self._http.getresponse()
        answer = response.read()
        assert response.status < 300, answer
        return answer

    def move(self, game_id, token, move):
        return self.request("POST", f"/v1/games/{game_id}/moves", token, move)


def cpu_seconds(pids):
    """The time that these processes have spent running, in the kernel and in threads that have ended too."""
    return sum(time.clock_gettime(~pid << 3 | 2) for pid in pids)  # Linux's id for a process's CPU clock.


def resident_bytes(pids):
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
    return pages * os.sysconf("SC_PAGESIZE")


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
