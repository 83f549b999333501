"""What the library raises."""

from typing import Any


class TricklogError(Exception):
    """The base of the others. By itself, it means that whatever answered is not a tricklog server."""


class Refused(TricklogError):
    """The server said no, and changed nothing. Go by `code`; the message is the problem's `detail`."""

    def __init__(self, problem: dict[str, Any]) -> None:
        super().__init__(problem)
        self.problem = problem
        self.status: int = problem["status"]
        self.code: str = problem["code"]

    def __str__(self) -> str:
        return str(self.problem["detail"])


class Unanswered(TricklogError):
    """The client gave up. The request may have taken effect, so repeat it only with the same `key`."""

    key: str | None = None
