"""A fault run: a crowd plays on a real `tricklog serve` while one fault after another strikes it.

The seed fixes the faults' order and length and the players' dice. The deals and the timing differ each time.
"""

import random
import subprocess
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass

from domain.parsing import milliseconds
from service.limits.definitions import LIMITS
from tests.end_to_end.faults.crowd import Crowd
from tests.end_to_end.faults.failovers import Failovers
from tests.end_to_end.faults.feed_reader import FeedReader
from tests.end_to_end.faults.harm import Harm
from tests.end_to_end.faults.ladder import Ladder
from tests.end_to_end.faults.ledger import Ledger
from tests.end_to_end.faults.restores import Restores
from tests.support.api import OPERATOR_KEY
from tests.support.postgres import PostgresServer
from tests.support.replicated import REPLICATED
from tests.support.serving import TRICKLOG, Server, environment

# Limits stay on, since they use the store too, but out of reach.
ROOMY = {"TRICKLOG_LIMITS": ",".join(f"{name}=1000000000" for name in LIMITS)}
_STAY_SECONDS = 15
"""Games soon leave Redis, so that the faults strike the archive too, but not before a standby has them."""


@dataclass(frozen=True)
class Struck:
    fault: str
    start: float
    end: float


@dataclass(frozen=True)
class Outcome:
    ledger: Ledger
    struck: list[Struck]
    output: str
    checked: str
    """What `tricklog check` said afterwards."""
    pauses: list[float]
    """For each replica that was lost, the seconds until every table had moved again."""

    @property
    def counts(self):
        return Counter(struck.fault for struck in self.struck)

    def bot_waits(self):
        """For each move of a bot, the seconds since the event before, less any during a fault."""
        for events in (game.log["events"] for game in self.ledger.games if game.log):
            times = [milliseconds(event["at"]) / 1000 for event in events]
            for event, due, made in zip(events[1:], times, times[1:], strict=False):
                if event.get("by") == "bot":
                    yield made - due - sum(max(0, min(made, s.end) - max(due, s.start)) for s in self.struck)


def faults_of(*kinds):
    return [fault for kind in kinds for name, fault in vars(kind).items() if not name.startswith("_")]


FAULTS = {"private": faults_of(Harm, Restores)} | dict.fromkeys(REPLICATED, faults_of(Failovers))
"""By the kind of Redis."""


def fault_run(
    folder,
    *,
    faults,
    moves,
    tables,
    seed,
    workers=1,
    deals=1,
    postgresql=True,
    redis="private",
    among=None,
    report=lambda struck, ledger: None,
):
    """Every kind of fault comes once before any comes again, with an equal share of `moves` after each."""
    rng, struck, kinds = random.Random(seed), [], among or FAULTS[redis]
    rounds = (rng.sample(kinds, len(kinds)) for _ in range(faults // len(kinds) + 1))
    plan = [fault for faults_of_round in rounds for fault in faults_of_round][:faults]
    with ExitStack() as stack:
        postgres = stack.enter_context(PostgresServer()) if postgresql else None
        replicated = stack.enter_context(REPLICATED[redis](replicas=2)) if redis in REPLICATED else None
        env = ROOMY | {"TRICKLOG_OPERATOR_KEY": OPERATOR_KEY, "TRICKLOG_ARCHIVE_AFTER_SECONDS": _STAY_SECONDS}
        sqlite = f"sqlite:///{folder}/history.sqlite" if replicated else ""
        env["TRICKLOG_DATABASE_URL"] = postgres.new_database() if postgres else sqlite
        env |= replicated.env if replicated else {}

        def tricklog(*arguments):
            command = [*TRICKLOG, *arguments]
            done = subprocess.run(command, cwd=folder, env=environment(env), capture_output=True, text=True)
            assert done.returncode == 0 or arguments == ("check",), done.stderr
            return done.stdout + done.stderr

        server = stack.enter_context(Server(folder, "--web", 2, workers=workers, env=env))
        crowd = stack.enter_context(Crowd([server.url], tables, seed, deals))
        reader = stack.enter_context(FeedReader(server.url, crowd.ledger))
        ladder = stack.enter_context(Ladder(server.url, crowd.ledger, crowd.gate, seed))
        harm, failovers = Harm(server, rng, postgres), Failovers(replicated, crowd, rng)
        stack.callback(harm.redis.close)
        agents = harm, failovers, Restores(server, postgres, crowd.gate.closed, crowd.ledger, tricklog)
        crowd.play(tables)
        for fault in plan:
            start = time.time()
            fault(next(agent for agent in agents if hasattr(agent, fault.__name__)))
            struck.append(Struck(fault.__name__.replace("_", " "), start, time.time()))
            crowd.play(-(-moves // faults))
            report(struck[-1], crowd.ledger)
        ladder.finish()
        ledger = crowd.finish()
        reader.catch_up()
        ladder.compare_ratings()
        if replicated:
            ledger.mishaps = [finding for finding in ledger.mishaps if not _is_out_of_date(finding)]
        return Outcome(ledger, struck, server.all_output, tricklog("check"), failovers.pauses)


def _is_out_of_date(finding):
    """A client acted on a move that it had read, for which nobody was answered, and a failover took back."""
    codes = ("history_changed", "not_your_turn", "illegal_move", "game_not_started")
    return finding.kind == "refused" and finding.detail.startswith(codes)
