"""When a game's timers really run out, given the times at which nobody could play."""

from dataclasses import dataclass
from typing import assert_never

from domain.state import Game
from domain.timing.schedule import Due, deadline

GRACE_MS = 5000
"""Added for each outage, for clients to connect again."""
SKEW_MS = 2000
"""How far two processes may disagree about the time. Beyond that, the store's clock has been set."""
CATCH_UP_MS = 35_000
"""By then every process has noticed that it was."""


@dataclass(frozen=True)
class Downtime:
    """
    >>> Downtime(outages=((20_000, 90_000),)).postponed(began=0, due=60_000, now=90_000)
    135000
    """

    outages: tuple[tuple[int, int], ...] = ()
    """From when until when no web process was serving, in order."""
    served_at: int | None = None
    """When one last was. None if none has said so."""
    set_back: tuple[int, int] | None = None
    """From what time to what time the store's clock was last set back."""

    def postponed(self, began: int, due: int, now: int) -> int:
        """When a timer runs out that `began` then, and would have run out at `due`."""
        if self.set_back and now + SKEW_MS < began <= self.set_back[0] + CATCH_UP_MS:
            step = self.set_back[0] - self.set_back[1]  # It began by the earlier clock.
            began, due = began - step, due - step
        for start, end in self.outages:
            if began < end and start < due:
                due += end - max(start, began) + GRACE_MS
        return due

    def deadline(self, game: Game, now: int) -> int | None:
        due = deadline(game)
        began = game.created_at if game.status == "waiting" else game.asked_at
        return due and self.postponed(began, due, now)


def began(game: Game, due: Due) -> int:
    """When the wait for this began."""
    match due.what:
        case "bot":
            return game.moved_at
        case "clock":
            return game.asked_at
        case "start":
            return game.created_at
        case "abandon":
            return game.updated_at
        case _:
            assert_never(due.what)
