"""How a check says that a game is faulty. None uses `assert`, which `python -O` would leave out."""

from typing import Literal

Check = Literal[
    "dealing",
    "soundness",
    "legal moves",
    "cards",
    "ending",
    "determinism",
    "scores",
    "counts",
    "log",
    "bots",
    "secrecy",
]


class Failure(Exception):
    def __init__(self, check: Check, detail: str) -> None:
        super().__init__(f'The check "{check}" failed: {detail}')
        self.check = check
