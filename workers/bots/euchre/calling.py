"""When to call: a count of the hand's points, against a bar that depends on the seat and the score."""

from workers.bots.euchre.bits import ACES, JACKS, RIGHT_BOWERS, count, place, under, whole
from workers.bots.euchre.play import discard
from workers.bots.euchre.rules import ALONE, PASS, Deal, need

_POINTS = (19, 19, 0, 20, 20, 20, 21, 36, 0, 9, 5)
"""For each trump from the nine up to the right bower, and then for a plain king, a plain ace and a void."""
_LONE_POINTS = (14, 14, 0, 14, 15, 18, 24, 29, 5, 16, 9)
"""Three tricks come from length in trumps, but all five need high cards."""
_KING, _ACE, _VOID = 8, 9, 10
_TURNED_BOWER, _NEXT, _OTHER_JACK = 8, 16, 9
_BARS = (81, 55, 82, 61, 56, 43, 54, 44)
"""The points that a call needs, by the number of passes before it."""
_LONE_BARS = (84, 88, 93, 87, 84, 86, 86, 80)
_ONLY_ALONE = 76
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
    lone_points = _points(deal, dealt, trump, _LONE_POINTS)
    if deal.passes == 1 and deal.partner_must_go_alone:
        return trump + ALONE if lone_points >= _ONLY_ALONE else PASS
    if lone_points >= _LONE_BARS[deal.passes] and need(deal, deal.turn) > 2:
        return trump + ALONE
    # A euchre costs nothing extra when one point wins the others the game, and most when two do.
    theirs = need(deal, deal.turn + 1)
    bar = _BARS[deal.passes] + _LAST_POINTS * ((theirs == 2) - (theirs == 1))
    return trump if points >= bar or (deal.passes == 7 and deal.stick_the_dealer) else PASS


def _worth(deal: Deal, dealt: int, trump: int) -> int:
    points = _points(deal, dealt, trump, _POINTS)
    if deal.passes > 3:
        # Those who turned a suit down are unlikely to hold the bowers of the next, which has its colour.
        points += _NEXT * (place(deal.turned) >> 3 == trump ^ 1 and deal.turn % 2 != deal.dealer % 2)
        # Jacks of the other colour are wasted, and would defend against another's call.
        points -= _OTHER_JACK * count(dealt & JACKS & ~whole(trump) & ~whole(trump ^ 1))
    return points


def _points(deal: Deal, dealt: int, trump: int, table: tuple[int, ...]) -> int:
    hand, turned, points = under(trump, dealt), under(trump, deal.turned), 0
    if deal.passes == 3:
        hand += turned - discard(trump, hand)
    elif deal.passes < 3 and turned & RIGHT_BOWERS:
        points = _TURNED_BOWER if deal.passes == 1 else -_TURNED_BOWER
    trumps = hand & whole(trump)
    points += table[_ACE] * count(hand & ACES & ~trumps) + table[_KING] * count(hand & ACES >> 1 & ~trumps)
    for suit in range(4):
        points += table[_VOID] * (count(trumps) > 1 and not hand & whole(suit))
    while trumps:
        points += table[place(trumps) & 7]
        trumps -= 1 << place(trumps)
    return points
