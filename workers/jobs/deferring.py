"""Which fair queue a bot's move waits in."""

from dataclasses import dataclass

from domain.state import Game
from domain.terms import LEVELS
from domain.timing.schedule import Due
from service.store.jobs.fair_queues import FairQueue, queues_of_level


@dataclass(frozen=True)
class Deferred:
    """A bot's move that is due now, and must wait for its turn."""

    queue: FairQueue
    owner: str
    """Whose share it comes out of."""

    @property
    def awaited(self) -> bool:
        """Whether a person is playing at its table."""
        return self.queue.startswith("awaited")


def deferral(game_id: str, game: Game, due: Due) -> Deferred | None:
    """Where this waits for its turn. None if it need not: it is quick, and a person is waiting."""
    if due.what != "bot":
        return None
    awaited: FairQueue | None
    if due.level not in LEVELS:
        awaited, unattended = queues_of_level(due.level)
    else:
        awaited, unattended = ("awaited", "search") if due.level == "strong" else (None, "turns")
    if any(seat.kind == "human" and not seat.away for seat in game.seats):
        return Deferred(awaited, game.created.creator_id or game_id) if awaited else None
    return Deferred(unattended, game.created.creator_id or "")
