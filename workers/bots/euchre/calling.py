"""When to call: a count of the hand's points, against a bar that depends on the seat and the score."""

from workers.bots.euchre.bits import ACES, RIGHT_BOWERS, count, place, under, whole
from workers.bots.euchre.play import discard
from workers.bots.euchre.rules import ALONE, PASS, Deal, need

_TRUMP_POINTS = (18, 18, 0, 19, 19, 20, 24, 30)
"""From the nine up to the right bower."""
_ACE, _VOID, _TURNED_BOWER, _NEXT = 11, 5, 8, 8
_BARS = (70, 53, 74, 58, 53, 44, 54, 44)
"""The points that a call needs, by the number of passes before it."""
_LONE_BARS = (82, 84, 92, 84, 84, 83, 85, 80)
_ONLY_ALONE = 72
"""The bar for a dealer's partner who may not call otherwise."""
_LAST_POINTS = 6


def call(deal: Deal, dealt: int) -> int:
    """The call for a printed hand."""
    turned = place(deal.turned) >> 3
    trump, points = turned, -99
    for suit in range(4):
        worth = _worth(deal, dealt, suit) if (suit == turned) == (deal.passes < 4) else points
        if worth > points:
            trump, points = suit, worth
    if deal.passes == 1 and deal.partner_must_go_alone:
        return trump + ALONE if points >= _ONLY_ALONE else PASS
    if points >= _LONE_BARS[deal.passes] and need(deal, deal.turn) > 2:
        return trump + ALONE
    # A euchre costs nothing extra when one point wins the others the game, and most when two do.
    theirs = need(deal, deal.turn + 1)
    bar = _BARS[deal.passes] + _LAST_POINTS * ((theirs == 2) - (theirs == 1))
    return trump if points >= bar or (deal.passes == 7 and deal.stick_the_dealer) else PASS


def _worth(deal: Deal, dealt: int, trump: int) -> int:
    hand, turned = under(trump, dealt), under(trump, deal.turned)
    dealers_side = deal.turn % 2 == deal.dealer % 2
    if deal.passes > 3:
        # Those who turned a suit down are unlikely to hold the bowers of the next, which has its colour.
        is_next = place(deal.turned) >> 3 == trump ^ 1
        return _points(hand, trump) + _NEXT * (is_next and not dealers_side)
    if deal.turn == deal.dealer:
        return _points(hand + turned - discard(trump, hand), trump)
    return _points(hand, trump) + _TURNED_BOWER * bool(turned & RIGHT_BOWERS) * (1 if dealers_side else -1)


def _points(hand: int, trump: int) -> int:
    trumps = hand & whole(trump)
    points = _ACE * count(hand & ACES & ~trumps)
    for suit in range(4):
        points += _VOID * (count(trumps) > 1 and not hand & whole(suit))
    while trumps:
        points += _TRUMP_POINTS[place(trumps) & 7]
        trumps -= 1 << place(trumps)
    return points
