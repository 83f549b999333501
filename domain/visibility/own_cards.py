"""The cards that one seat is entitled to see."""

from domain.cards import Hand
from domain.state import Deal


def own_cards(deal: Deal | None, seat: int | None) -> tuple[Hand, Hand, Hand]:
    """Its hand, the cards that it passed, and those that it has received."""
    if deal is None or seat is None or seat in deal.unseen:
        return (), (), ()
    exchanged = deal.pass_offset and deal.phase != "passing"
    return deal.hands[seat], deal.passed[seat], deal.passed[seat - deal.pass_offset] if exchanged else ()
