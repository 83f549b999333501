"""Hands and deals as people write them, Portable Bridge Notation (PBN) included. Readers raise ValueError."""

import re

from domain.cards import RANKS, STANDARD_PACK, SUIT_NAMES, SUIT_SIGNS, Hand, Hands, read_card
from domain.parsing import quoted

COMPASS = ("North", "East", "South", "West")
"""The seats of a table of four, from seat 0."""
MAX_CHARACTERS = 1000
PBN_GAP = r"(?:\s++|[;%][^\r\n]*+|\{[^}]*+\})*+"
"""A pattern for what may stand between tags: spaces, both kinds of comment, and `%` lines."""

_SEATS = {name.lower(): seat for seat, point in enumerate(COMPASS) for name in (point, point[0])}
_PBN_SUITS = "SHDC"
_DASHES = ("-", "–", "—")
_WORD = re.compile(r"[^\s,;]+")
_RANK = re.compile(r"10|\S")
_DEAL_TAG = re.compile(rf'{PBN_GAP}\[\s*deal\s*"([^"]*)"\s*\]{PBN_GAP}', re.IGNORECASE)
_BRACED = re.compile(r"\{[^{}]*\}")
_SUIT_HEADING = re.compile(rf"([{_PBN_SUITS}{''.join(SUIT_SIGNS.values())}])\ufe0f?:?", re.IGNORECASE)


def compass_seat(value: object) -> int | None:
    """
    >>> compass_seat("W"), compass_seat(" east"), compass_seat("2")
    (3, 1, None)
    """
    return _SEATS.get(value.strip().lower()) if isinstance(value, str) else None


def read_hand(text: str) -> Hand:
    """Card by card, in PBN, or suit by suit.

    >>> read_hand("AS, 10s 2♣") == read_hand("AT...2") == read_hand("♠ A 10 ♥ - ♣ 2") == ("AS", "TS", "2C")
    True
    """
    _check_length(text)
    if "." in text:
        return _pbn_hand(text)
    try:
        return tuple(map(read_card, _WORD.findall(text)))
    except ValueError:
        before, *parts = _SUIT_HEADING.split(text)
        if before.strip() or not parts:
            raise
    return tuple(card for at in range(0, len(parts), 2) for card in _suit(parts[at], parts[at + 1]))


def read_deal(text: str) -> Hands:
    """The hands by seat. They are written clockwise from the seat named, or else from seat 0.

    >>> read_deal("W:A... .K.. ..Q. ...J")
    (('KH',), ('QD',), ('JC',), ('AS',))
    """
    _check_length(text)
    if tag := _DEAL_TAG.fullmatch(text.strip()):
        text = tag[1]
    elif "[" in text:
        raise ValueError(
            f'Expected one whole [Deal "…"] tag, and only comments around it, not {quoted(text)}.'
        )
    text = _BRACED.sub(" ", text)
    named, colon, rest = text.rpartition(":")
    first, written = compass_seat(named) if colon else 0, _WORD.findall(rest)
    if first is None:
        raise ValueError(f"A PBN deal begins with N:, E:, S: or W:, not {quoted(named + colon)}.")
    if not colon and "." not in text:
        raise ValueError(
            f'Expected a list of hands, or a PBN deal that begins as "N:AQ3.K85", not {quoted(text)}.'
        )
    if colon and len(written) != len(COMPASS):
        raise ValueError(f"A PBN deal has 4 hands with a space between them, but this has {len(written)}.")
    hands = {}
    for place, hand in enumerate(written):
        seat = (first + place) % len(written)
        try:
            hands[seat] = _pbn_hand(hand)
        except ValueError as error:
            raise ValueError(f"Seat {seat}{f' ({COMPASS[seat]})' if colon else ''}: {error}") from None
    return tuple(hands[seat] for seat in range(len(hands)))


def write_deal(hands: Hands) -> str:
    """In PBN, from seat 0. Only a table of four has points of the compass.

    >>> write_deal((("2S", "AS"), ("KH",), ("QD",), ("JC",)))
    'N:A2... .K.. ..Q. ...J'
    """
    if any(card not in STANDARD_PACK for hand in hands for card in hand):
        raise ValueError("PBN has no way to write a joker.")
    written = " ".join(
        ".".join("".join(rank for rank in reversed(RANKS) if rank + suit in hand) for suit in _PBN_SUITS)
        for hand in hands
    )
    return f"N:{written}" if len(hands) == len(COMPASS) else written


def _check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"Expected at most {MAX_CHARACTERS:,} characters, not {len(text):,}.")


def _pbn_hand(text: str) -> Hand:
    if text in _DASHES:
        raise ValueError(f"{quoted(text)} stands for an unknown hand, but every hand is needed.")
    suits = text.split(".")
    if len(suits) != len(_PBN_SUITS):
        raise ValueError(
            f"A PBN hand has 4 suits (spades.hearts.diamonds.clubs), but {quoted(text)} has {len(suits)}. "
            "An empty suit keeps its dot."
        )
    return tuple(card for suit, ranks in zip(_PBN_SUITS, suits, strict=True) for card in _suit(suit, ranks))


def _suit(suit: str, text: str) -> Hand:
    ranks = _RANK.findall(" ".join(_WORD.findall(text)))
    if len(ranks) == 1 and ranks[0] in _DASHES:
        return ()
    cards = []
    for rank in ranks:
        try:
            cards.append(read_card(rank + suit))
        except ValueError:
            name = SUIT_NAMES[read_card("A" + suit)[1]]
            raise ValueError(
                f"{quoted(rank)} in the {name} {quoted(text.strip())} is not a rank (2-9, T, J, Q, K, A)."
            ) from None
    return tuple(cards)
