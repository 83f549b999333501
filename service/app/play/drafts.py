"""Commands that are decided one after another, at one moment, and stored by one append."""

from dataclasses import dataclass, field

from domain.commands import Command
from domain.decide import Step, decide
from domain.soundness import require_sound
from domain.state import Game
from domain.timing.downtime import SKEW_MS
from domain.variants import BUILT_IN
from service.game_failures import guarded
from service.store.games.snapshots import StoredGame, require_storable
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
        with guarded(self.stored.id, self.game.created):
            self.steps.append(checked(Step(self.game, *decide(self.game, command, self.now, paced))))


def checked(step: Step) -> Step:
    """Raises if an installed game has come up with what could not be stored, read back or played on."""
    # Seats must be free to come and go, and the game to be ended, whatever state its rules are in.
    has_moved = step.after.deal is not (step.before and step.before.deal)
    if (has_moved or step.before is None) and step.after.created.variant not in BUILT_IN:
        require_sound(step.after, step.events)
        require_storable(StoredGame("", "", step.after))
    return step
