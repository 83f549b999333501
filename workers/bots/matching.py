"""Giving each hidden card a place that may hold it."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def matched(cards: Iterable[T], places_for: Callable[[T], Iterable[int]]) -> dict[int, T] | None:
    """The card in each place, or None if they cannot all have one."""
    filled: dict[int, T] = {}

    def put(card: T, tried: set[int]) -> bool:
        for place in sorted(places_for(card), key=filled.__contains__):
            if place not in tried:
                tried.add(place)
                if place not in filled or put(filled[place], tried):
                    filled[place] = card
                    return True
        return False

    return filled if all(put(card, set()) for card in cards) else None
