"""What an audit finds."""

from dataclasses import asdict, dataclass
from typing import Literal

from domain import events as ev
from domain.refusals import Code, Rule
from domain.visibility import Json

AuditCode = Literal["invalid_event", "mismatch"] | Code | Rule


class BadEvent(Exception):
    """An event of a log that cannot be read, or that the rules do not give."""

    def __init__(self, code: AuditCode | str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


@dataclass(frozen=True)
class WrongEvent:
    seq: int
    """As the log numbers it, or else its position from 1."""
    code: AuditCode | str
    detail: str


@dataclass(frozen=True)
class Verdict:
    events: list[ev.Recorded]
    """The completed log, up to the first wrong event. Empty if that is the first of all."""
    error: WrongEvent | None
    shuffle_verified: bool | None

    @property
    def valid(self) -> bool:
        return self.error is None

    def result(self) -> Json:
        """The verdict as the API and the command line give it. The scores are those after `events`."""
        latest_first = (recorded.event for recorded in reversed(self.events))
        standing = next((e for e in latest_first if isinstance(e, ev.DealScored | ev.GameCreated)), None)
        last = self.events[-1].event if self.events else None
        return {
            "valid": self.valid,
            "error": self.error and asdict(self.error),
            "shuffle_verified": self.shuffle_verified,
            "version": len(self.events),
            "scores": list(standing.scores) if standing else [],
            "bags": list(standing.bags) if standing else [],
            "winners": list(last.winners) if isinstance(last, ev.GameFinished) else [],
        }
