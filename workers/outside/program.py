"""A process that answers each line with a line, and that never outlives the one which started it."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Literal

Reason = Literal["error", "illegal_move", "timeout", "exit", "resting", "not_installed"]

_LONGEST_LINE = 65_536


class NoMove(Exception):
    """`what` the bot did follows its name in a sentence, and names no card. `detail` may name one."""

    def __init__(self, reason: Reason, what: str, detail: str = "", where: str | None = None) -> None:
        super().__init__(detail or what)
        self.reason, self.what, self.where = reason, what, where


class Program:
    """A `command` that is one text is for the shell. It must be closed."""

    def __init__(
        self, command: str | list[str], env: Mapping[str, str] | None = None, quiet: bool = False
    ) -> None:
        self._process = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            start_new_session=True,  # So that whatever it starts can be ended with it.
        )
        if sys.platform != "win32":
            # Its input ends when this process does, however that comes about.
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", f"read _; kill -s KILL -- -{self._process.pid}"],
                env={},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def ask(self, question: str, seconds: float) -> bytes:
        """The next line that is not blank. Raises `NoMove`, after which it can only be closed."""
        try:
            line = _within(seconds, lambda: self._ask(question))
        except Empty:
            raise NoMove("timeout", f"gave no move in {seconds:g} seconds.") from None
        if line:
            return line
        with suppress(subprocess.TimeoutExpired):
            raise NoMove("exit", f"ended with status {self._process.wait(1)} before it gave a move.")
        raise NoMove("exit", "closed its input or output before it gave a move.")

    def close(self, seconds: float = 1) -> None:
        """It has this long to end by itself, once its input ends."""
        with suppress(Empty):
            _within(seconds, self._hang_up)
        if sys.platform == "win32":
            self._process.kill()
            return
        # macOS answers "not permitted" for a group of which only zombies are left.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._guard.kill()
        self._guard.communicate()

    def _hang_up(self) -> bytes:
        with suppress(BrokenPipeError), self._process:  # Leaving this closes its pipes, and waits for it.
            pass
        return b""

    def _ask(self, question: str) -> bytes:
        """Nothing if the program has gone, or has been closed meanwhile."""
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(f"{question}\n".encode())
            self._process.stdin.flush()
            while (line := self._process.stdout.readline(_LONGEST_LINE)).isspace():
                pass
        except (OSError, ValueError):
            return b""
        return line


def _within(seconds: float, task: Callable[[], bytes]) -> bytes:
    """Raises `Empty`. Its thread is a daemon, so a program that hangs cannot keep this one from ending."""
    done = SimpleQueue[bytes]()
    threading.Thread(target=lambda: done.put(task()), daemon=True).start()
    return done.get(timeout=seconds)
