"""Commands that are decided one after another, at one moment, and stored by one append."""

from dataclasses import dataclass, field

from domain.commands import Command
from domain.decide import Step, decide
from domain.state import Game
from domain.timing.downtime import SKEW_MS
from service.store.games.snapshots import StoredGame
from service.time_slicing import paced


@dataclass
class Draft:
    stored: StoredGame
    now: int
    steps: list[Step] = field(default_factory=list)
    held_until: int | None = None
    """The caller will see to what is due next, and no other worker is offered it until then."""

    def __post_init__(self) -> None:
        if 0 < self.stored.game.updated_at - self.now <= SKEW_MS:
            self.now = self.stored.game.updated_at

    @property
    def game(self) -> Game:
        return self.steps[-1].after if self.steps else self.stored.game

    def decide(self, command: Command) -> None:
        """Raises a `Refusal`, and is then as it was."""
        self.steps.append(Step(self.game, *decide(self.game, command, self.now, paced)))
