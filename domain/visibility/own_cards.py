"""The cards that one seat is entitled to see."""

from typing import NamedTuple

from domain.cards import Hand
from domain.deal import Deal


class OwnCards(NamedTuple):
    hand: Hand = ()
    passed: Hand = ()
    received: Hand = ()
    discarded: Hand = ()


def own_cards(deal: Deal | None, seat: int) -> OwnCards:
    if deal is None or seat in deal.unseen:
        return OwnCards()
    giver = (seat - deal.pass_offset) % len(deal.hands)
    is_face_down = deal.pass_rounds and giver in deal.pass_rounds[0]
    received = () if is_face_down else deal.passed[giver]
    return OwnCards(deal.hands[seat], deal.passed[seat], received, deal.discarded[seat])
