"""Sharing a match's rounds among processes, each with its own outside bots."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from functools import cache, partial

from domain.terms import LEVELS
from workers import bots
from workers.arena.outside import PREFIX, OutsideBot
from workers.arena.rounds import Contest, OutsideBots, Round, play_round


def play_rounds(
    contest: Contest, rounds: int, processes: int, prepare: Callable[[], object] | None = None
) -> Generator[Round, None, None]:
    """In order, and the same for any number of processes. With an `exec:` bot, they are played in one.

    Each new process first calls `prepare`.
    """
    if "strong" in contest.levels:
        bots.warm_up()  # Once here, so that the processes find it compiled.
    if processes == 1 or any(level.startswith(PREFIX) for level in contest.levels):
        with ExitStack() as stack:
            outside = _start_outside(contest.levels, contest.players, stack)
            yield from (play_round(contest, number, outside) for number in range(rounds))
        return
    play = partial(_play_in_pool, contest)
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _begin, (prepare,))
    try:
        batch = 64 * processes
        for start in range(0, rounds, batch):
            yield from pool.map(play, range(start, min(start + batch, rounds)))
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(prepare: Callable[[], object] | None) -> None:
    # Ctrl-C is for the parent alone, which then drops the rounds that have not begun.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    """A pool's process would outlive a parent that is killed, and so would its bots."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start_outside(levels: tuple[str, str], players: int, stack: ExitStack) -> OutsideBots:
    return {
        (bot, seat): stack.enter_context(closing(OutsideBot(level, seat)))
        for bot, level in enumerate(levels)
        if level not in LEVELS
        for seat in range(players)
    }


@cache
def _kept_outside(levels: tuple[str, str], players: int) -> OutsideBots:
    """They end with this process."""
    return _start_outside(levels, players, ExitStack())


def _play_in_pool(contest: Contest, number: int) -> Round:
    return play_round(contest, number, _kept_outside(contest.levels, contest.players))
