"""Starting the process of an installed bot, and reading what `host.py` answers."""

import json
import os
import sys
from typing import Any

from domain.visibility import Json
from workers.outside.program import NoMove, Program

LOADING_SECONDS = 60.0
# Anything else in a server's environment may be a secret. Windows cannot do without SYSTEMROOT.
_PASSED_ON = ("PATH", "HOME", "LANG", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "SYSTEMROOT")
_PREFIXES_PASSED_ON = ("BOT_", "PYTHON", "LC_", "OMP_", "CUDA_")


class InstalledBot(Program):
    """It is ready once it has been made, which may raise `NoMove`."""

    def __init__(self, level: str, quiet: bool = False, niceness: int = 0) -> None:
        env = {n: v for n, v in os.environ.items() if n in _PASSED_ON or n.startswith(_PREFIXES_PASSED_ON)}
        try:
            super().__init__([sys.executable, "-P", "-m", "workers.outside.host"], env, quiet)
        except OSError as error:
            raise NoMove("exit", f"could not be started. {error.strerror}.") from None
        try:
            loaded = self._answer({"level": level, "niceness": niceness}, LOADING_SECONDS)
        except NoMove as failure:
            slow = f"Importing it took more than {LOADING_SECONDS:g} seconds."
            loaded = {"fault": slow if failure.reason == "timeout" else "Importing it ended its process."}
        if "fault" in loaded:
            self.close(0)
            raise NoMove("exit", f"could not be loaded. {loaded['fault']}")
        self.variants: list[str] | None = loaded["variants"]

    def choose(self, question: Json, seconds: float) -> object:
        """What the function returned. After a `NoMove` whose reason is `error`, it can be asked again."""
        answer = self._answer(question, seconds)
        if "raised" in answer:
            raise NoMove("error", f"raised {answer['raised']}.", where=answer["where"])
        return answer["move"]

    def _answer(self, question: Json, seconds: float) -> Any:
        try:
            return json.loads(self.ask(json.dumps(question), seconds))
        except (ValueError, RecursionError):
            raise NoMove("exit", "gave an answer that is far too large for a move.") from None
