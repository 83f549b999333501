"""Which card to play or discard, by a club player's maxims. Cards are bits under trumps."""

from workers.bots.euchre.bits import ACES, PACK, count, highest, lowest, place, suit_of, under, whole
from workers.bots.euchre.rules import Deal, legal_cards, winning


def card(deal: Deal, hand: int, discarded: int) -> int:
    unseen, masters = under(deal.trump, PACK) & ~(deal.gone | hand | discarded), 0
    for suit in range(4):
        others = unseen & whole(suit)
        masters |= whole(suit) & -2 * highest(others) if others else whole(suit)
    return _follow(deal, hand, masters) if deal.led else _lead(deal, hand, masters, unseen)


def discard(trump: int, hand: int) -> int:
    """For a dealer who takes the turned card into this hand."""
    return _least_missed(trump, hand, hand | lowest(whole(trump)), 0)


def _lead(deal: Deal, hand: int, masters: int, unseen: int) -> int:
    """The makers draw trumps. Then anybody cashes a winner, or else leads toward a void or a fresh suit."""
    trumps = hand & whole(deal.trump)
    plain, several = hand - trumps, count(trumps) > 1
    makers, alone = deal.turn % 2 == deal.maker % 2, deal.turn == deal.absent ^ 2
    lost = deal.tricks - deal.made if makers else deal.made
    # A side that needs every trick cannot wait to trump one, and nor can a lone hand that may yet march.
    marching = alone and not lost and trumps and count(unseen & whole(deal.trump) & -highest(trumps)) < 3
    if not plain or (trumps and lost > 1) or marching:
        return highest(trumps)
    rivals = (0b0101 if deal.turn % 2 else 0b1010) << 8 * deal.trump
    may_ruff = unseen & whole(deal.trump) and deal.voids & rivals != rivals
    if trumps and makers and not deal.drawn and (several or trumps & masters or deal.turn != deal.maker):
        return highest(trumps) if trumps & masters or alone or deal.turn != deal.maker else lowest(trumps)
    partner_is_out = deal.voids >> 8 * deal.trump + (deal.turn ^ 2) & 1
    if trumps & masters and deal.drawn and may_ruff and (several or plain & masters or partner_is_out):
        return highest(trumps)
    if plain & masters:
        return _safest(plain & masters, unseen)
    if deal.tricks and not several and deal.maker != (deal.turn + 1) & 3:
        return _safest(plain, unseen)
    return _least_missed(deal.trump, plain, hand, masters)


def _safest(cards: int, unseen: int) -> int:
    """The card whose suit has the most still to come, and so is the least likely to be trumped."""
    best, most = 0, -1
    while cards:
        each = highest(cards)
        to_come = count(unseen & suit_of(each))
        if to_come > most:
            best, most = each, to_come
        cards -= each
    return best


def _follow(deal: Deal, hand: int, masters: int) -> int:
    """It leaves a partner's good card alone, trumps low, and goes up high unless it is second to a trump."""
    cards = legal_cards(deal, hand)
    winners, partners = cards & winning(deal), deal.winner == deal.turn ^ 2
    safe = not deal.waiting or deal.best & masters or not deal.best & deal.led
    if not winners or (partners and safe):
        return _least_missed(deal.trump, cards, hand, masters)
    if not deal.waiting or not winners & deal.led or (deal.waiting == 2 and deal.led == whole(deal.trump)):
        return lowest(winners)
    return lowest(winners & masters) or highest(winners)


def _least_missed(trump: int, cards: int, hand: int, masters: int) -> int:
    """No trump and no winner, and for choice the last of a suit, which leaves a void to trump in."""
    best, least = 0, 99
    while cards:
        each = lowest(cards)
        worth, held = place(each) & 7, hand & suit_of(each)
        if each & whole(trump):
            worth += 40
        elif each & (masters | ACES):
            worth += 20
        elif hand & whole(trump):
            worth += 5 * min(count(held), 2) + 3 * bool(held & ACES)
        if worth < least:
            best, least = each, worth
        cards -= each
    return best
