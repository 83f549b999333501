"""Euchre's rules in numbers, which `normal` runs as Python and the search runs compiled.

A move is a number. A call is `PASS`, or a suit with `ALONE` perhaps added. A card is its bit under trumps.
"""

from dataclasses import dataclass

from workers.bots.euchre.bits import NINES, suit_of, under, whole

CALLING, DISCARDING, PLAYING, OVER = range(4)
ALONE, PASS = 4, 8
NOBODY = -1
FAR = 5
"""More points than a deal can give."""


@dataclass
class Deal:
    """What everybody has seen, and no hand. The search keeps the same fields in a record."""

    dealer: int
    turn: int
    turned: int
    """As printed."""
    stick_the_dealer: int
    partner_must_go_alone: int
    even_need: int
    """The points with which the side of seats 0 and 2 would win the game in this deal, or `FAR`."""
    odd_need: int
    phase: int = CALLING
    passes: int = 0
    trump: int = 0
    maker: int = NOBODY
    absent: int = NOBODY
    taken: int = 0
    """The turned card under trumps, if the dealer has picked it up."""
    gone: int = 0
    voids: int = 0
    """A bit for each seat, in the byte of a suit that it has failed to follow."""
    drawn: int = 0
    """Whether trumps have been led."""
    tricks: int = 0
    made: int = 0
    """The makers' tricks."""
    led: int = 0
    """All the bits of the suit that was led to the present trick."""
    best: int = 0
    winner: int = NOBODY
    waiting: int = 0
    """How many seats play to the present trick after the one whose turn it is."""


def need(deal: Deal, seat: int) -> int:
    return deal.odd_need if seat % 2 else deal.even_need


def legal_cards(deal: Deal, hand: int) -> int:
    return hand & deal.led or hand


def winning(deal: Deal) -> int:
    """All the cards that would beat the best of the present trick."""
    suit = suit_of(deal.best)
    return suit & -2 * deal.best | whole(deal.trump) & ~suit


def rivals_void(deal: Deal, card: int) -> bool:
    """Whether an opponent of the seat to play has failed to follow this card's suit."""
    return deal.voids & suit_of(card) & NINES * (0b0101 if deal.turn % 2 else 0b1010) != 0


def make(deal: Deal, move: int) -> None:
    if deal.phase == CALLING:
        _call(deal, move)
    elif deal.phase == DISCARDING:
        _begin_trick(deal, _next_seat(deal, deal.dealer))
    else:
        _play(deal, move)


def _call(deal: Deal, call: int) -> None:
    if call == PASS:
        deal.passes, deal.turn = deal.passes + 1, _next_seat(deal, deal.turn)
        deal.phase = OVER if deal.passes == 8 else CALLING
        return
    deal.maker, deal.trump = deal.turn, call % ALONE
    deal.absent = deal.turn ^ 2 if call >= ALONE else NOBODY
    if deal.passes < 4 and deal.absent != deal.dealer:
        deal.phase, deal.turn, deal.taken = DISCARDING, deal.dealer, under(deal.trump, deal.turned)
    else:
        deal.gone = under(deal.trump, deal.turned)
        _begin_trick(deal, _next_seat(deal, deal.dealer))


def _play(deal: Deal, card: int) -> None:
    if not deal.led or card & winning(deal):
        deal.best, deal.winner = card, deal.turn
    deal.led = deal.led or suit_of(card)
    deal.drawn |= deal.led == whole(deal.trump)
    deal.gone |= card
    if not card & deal.led:
        deal.voids |= (deal.led & -deal.led) << deal.turn
    if deal.waiting:
        deal.turn, deal.waiting = _next_seat(deal, deal.turn), deal.waiting - 1
    else:
        deal.tricks += 1
        deal.made += deal.winner % 2 == deal.maker % 2
        _begin_trick(deal, deal.winner)


def _begin_trick(deal: Deal, leader: int) -> None:
    deal.phase = PLAYING if deal.tricks < 5 else OVER
    deal.turn, deal.led, deal.waiting = leader, 0, 3 if deal.absent == NOBODY else 2


def _next_seat(deal: Deal, seat: int) -> int:
    return (seat + 1 + ((seat + 1) & 3 == deal.absent)) & 3


def lead_gained(deal: Deal, seat: int) -> int:
    """What a deal that is over gives a seat's side, less what it gives the other."""
    if deal.maker == NOBODY:
        return 0
    points = -2 if deal.made < 3 else 1 if deal.made < 5 else 2 if deal.absent == NOBODY else 4
    return points if seat % 2 == deal.maker % 2 else -points
