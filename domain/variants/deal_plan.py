"""What a variant lays down for one deal, before the cards are shuffled."""

from dataclasses import dataclass

from domain.terms import PhaseName


@dataclass(frozen=True)
class DealPlan:
    hand_size: int
    trump: str | None = None
    """The trump suit, where no card is turned to choose it."""
    turned_at: int | None = None
    """The place in the shuffled pack, from 0, of a card that is turned face up."""
    pass_offset: int = 0
    """How many seats to the left cards are passed; 0 for no pass."""
    bidding: bool = False
    order: tuple[PhaseName, ...] = ("calling", "discarding", "passing", "bidding")
    """The phases before the play. The deal skips those in which nothing is to be done."""

    def holder_of_turned(self, dealer: int, players: int) -> int | None:
        """The seat that is dealt the turned card. None if there is none, or if it stays on the table."""
        if self.turned_at is None or self.turned_at >= self.hand_size * players:
            return None
        return (dealer + 1 + self.turned_at) % players
