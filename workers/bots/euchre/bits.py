"""Sets of cards as bits. A suit is a byte, in which a higher bit is a higher card."""

SUITS, RANKS = "CSDH", "9TJQKA"
"""In this order `suit ^ 1` is the other suit of a colour."""
NINES = 0x01010101
JACKS, ACES, LEFT_BOWERS, RIGHT_BOWERS = NINES << 2, NINES << 5, NINES << 6, NINES << 7
PACK = NINES * 0x3F


def under(trump: int, cards: int) -> int:
    """Printed cards, with the two bowers moved to the top of trumps."""
    right, left = cards & JACKS & whole(trump), cards & JACKS & whole(trump ^ 1)
    return cards - right - left + (right << 5) + (LEFT_BOWERS & whole(trump) if left else 0)


def whole(suit: int) -> int:
    return 0xFF << 8 * suit


def count(cards: int) -> int:
    return cards.bit_count()


def place(cards: int) -> int:
    """The number of the highest bit."""
    return cards.bit_length() - 1


def highest(cards: int) -> int:
    return 1 << place(cards)


def lowest(cards: int) -> int:
    return cards & -cards


def suit_of(card: int) -> int:
    """All the bits of its suit."""
    return whole(place(card) >> 3)
