"""Which card to lead, by maxims whose weights were fitted to the analysis. Cards are bits under trumps."""

from workers.bots.euchre.bits import count, highest, place, suit_of, whole
from workers.bots.euchre.rules import Deal, rivals_void


def lead(deal: Deal, hand: int, masters: int, unseen: int) -> int:
    """A maker with two trumps or more begins by drawing trumps."""
    trumps = hand & whole(deal.trump)
    cards = trumps if deal.turn == deal.maker and count(trumps) > 1 and not deal.drawn else hand
    best, least = 0, 9999
    while cards:
        each = highest(cards)
        cost = _cost(deal, each, hand, masters, unseen)
        if cost < least:
            best, least = each, cost
        cards -= each
    return best


def _cost(deal: Deal, card: int, hand: int, masters: int, unseen: int) -> int:
    suit, trumps, makers = suit_of(card), hand & whole(deal.trump), deal.turn % 2 == deal.maker % 2
    won = deal.made if makers else deal.tricks - deal.made
    lost, alone, lone = deal.tricks - won, deal.turn == deal.absent ^ 2, deal.absent >= 0
    out, above, winners = count(unseen & suit), count(unseen & suit & -card), count(hand & masters & ~trumps)
    several, backed = count(trumps) > 1, hand & suit & masters & ~card != 0
    through = deal.maker == (deal.turn + 1) & 3
    # It cashes a winner, and does not lead low from one.
    cost = -29 if card & masters else 43 * backed - 21 * several - 16 * (not deal.drawn)
    # It leads a low card while there is time, and a high one when a trick would settle the deal.
    cost += above * (-3 + 6 * (won == 2) + 27 * alone) - 2 * (out - above) * makers
    cost += out * (3 * through - 6 * (lone and rivals_void(deal, card)))
    if card == highest(hand & suit):
        cost += winners * (-5 + 5 * (not backed)) - 4 * (not trumps)
    if trumps and lost:
        # With its trumps outranked, it plays on its longest suit.
        cost -= 36 * count(hand & suit) * count(unseen & whole(deal.trump) & -highest(trumps))
    if not card & trumps:
        # A side that needs every trick cannot wait to trump one, and nor can a lone hand.
        return cost + 68 * alone + 47 * (lost > 1)
    # Trumps are drawn to guard plain winners, or two for one when the partner has none.
    cost += 31 + (winners > 0) * (-36 - 16 * (trumps & masters != 0))
    if deal.voids >> (place(card) & 24) + (deal.turn ^ 2) & 1:
        cost += -49 * (won != 2) + 26 * above * several
    cost += (not makers) * (24 * (not backed) + 45 * several)
    return cost + (lost > 0) * (43 * lone - 23 * (deal.maker == (deal.turn + 3) & 3))
