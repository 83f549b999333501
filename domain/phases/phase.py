"""What every phase of a deal answers."""

from abc import ABC, abstractmethod

from domain import events as ev
from domain.deal import Deal
from domain.moves import Legal, Move
from domain.terms import MovedBy, MoveType
from domain.variants.rules import Rules


class Phase(ABC):
    """It has no state of its own. `rules` are always those under the deal's trumps."""

    move_type: MoveType
    at_once = False
    """Its seats choose at the same time, so the move of one does not begin a new turn for the others."""

    def asks(self, deal: Deal, seat: int) -> MoveType:
        return self.move_type

    @abstractmethod
    def begin(self, rules: Rules, deal: Deal) -> Deal:
        """With the first seats `to_move`. A phase with nobody to move and nothing to follow is skipped."""

    @abstractmethod
    def legal(self, rules: Rules, deal: Deal, seat: int) -> Legal:
        """For a seat that is to move."""

    def note(self, rules: Rules, deal: Deal, seat: int) -> str:
        """What to tell a seat that is to move, beside what is `legal`."""
        return ""

    @abstractmethod
    def event(self, rules: Rules, deal: Deal, seat: int, move: Move, by: MovedBy) -> ev.PhaseEvent:
        """What records a move of the type that it `asks` for. Raises `IllegalMove`."""

    @abstractmethod
    def after(self, rules: Rules, deal: Deal, event: ev.PhaseEvent) -> Deal:
        """The deal after one of this phase's events, with the next seats `to_move`."""

    def follows(self, rules: Rules, deal: Deal) -> ev.PhaseEvent | None:
        """The event that comes by itself now that nobody is to move. None ends the phase."""
        return None
