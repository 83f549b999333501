"""Which card to play or discard, by a club player's maxims. Cards are bits under trumps."""

from workers.bots.euchre.bits import ACES, PACK, count, highest, lowest, place, suit_of, under, whole
from workers.bots.euchre.leading import lead
from workers.bots.euchre.rules import Deal, legal_cards, rivals_void, winning


def card(deal: Deal, hand: int, discarded: int) -> int:
    unseen, masters = under(deal.trump, PACK) & ~(deal.gone | hand | discarded), 0
    for suit in range(4):
        others = unseen & whole(suit)
        masters |= whole(suit) & -2 * highest(others) if others else whole(suit)
    return _follow(deal, hand, masters, unseen) if deal.led else lead(deal, hand, masters, unseen)


def discard(trump: int, hand: int) -> int:
    """For a dealer who takes the turned card: no trump and no ace, and for choice the last of a suit."""
    best, least, cards = 0, 99, hand
    while cards:
        each = lowest(cards)
        worth, held = place(each) & 7, hand & suit_of(each)
        if each & whole(trump):
            worth += 40
        else:
            worth += 20 if each & ACES else 5 * min(count(held), 2) + 3 * bool(held & ACES)
        if worth < least:
            best, least = each, worth
        cards -= each
    return best


def _follow(deal: Deal, hand: int, masters: int, unseen: int) -> int:
    """It leaves a partner's good card alone, and goes up high unless it is last or second to a trump."""
    cards, trumps = legal_cards(deal, hand), whole(deal.trump)
    winners = cards & winning(deal)
    if deal.winner == deal.turn ^ 2 and (not deal.waiting or deal.best & masters or not deal.best & deal.led):
        cards, winners = cards & ~trumps or cards, 0
    if winners and not deal.waiting:
        return lowest(winners)
    if not cards & deal.led:
        choices = winners
        for suit in range(4):
            choices |= lowest(cards & whole(suit))
        return _trump_or_throw(deal, choices, hand, masters, unseen)
    if not winners or (deal.waiting == 2 and deal.led == trumps):
        return lowest(winners or cards)
    return lowest(winners & masters) or highest(winners)


def _trump_or_throw(deal: Deal, cards: int, hand: int, masters: int, unseen: int) -> int:
    """By weights that were fitted to the analysis."""
    trumps, beaters = hand & whole(deal.trump), count(unseen & suit_of(deal.best) & -deal.best)
    best, least = 0, 9999
    while cards:
        each = lowest(cards)
        held, out = hand & suit_of(each), count(unseen & suit_of(each))
        below, followed = count(unseen & suit_of(each) & each - 1), not rivals_void(deal, each)
        # It keeps a card that may take a trick, and with a trump in hand it makes a void.
        cost = below * (5 * followed + 7 * (deal.tricks > 2) - 2 * (out - below))
        cost += out * out * (2 * (held != each) - 6 * (trumps != 0)) // 4
        if trumps and deal.drawn and not followed and not each & winning(deal):
            cost += 32
        if each & masters:
            cost += -14 + (held & masters == each) * (17 + 35 * (each != lowest(held)))
            cost += below * (7 * followed - 4 * (deal.absent >= 0))
        if each & trumps:
            cost += 49 - 100 * (each & winning(deal) != 0)
        else:
            # It lets a weak card by if its partner is still to play.
            cost += beaters * (-14 + 15 * (deal.waiting != 2))
        if cost < least:
            best, least = each, cost
        cards -= each
    return best
