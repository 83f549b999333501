"""Deals of the hidden cards that agree with all that a seat knows."""

import random

from domain.deal import Deal
from domain.visibility import Knowledge
from workers.bots.general.evidence import Evidence
from workers.bots.general.unseen import Unseen
from workers.bots.matching import matched

_MENDING_STEPS = 1500


class Worlds:
    """A walk, which never goes to a guess that explains less than the last.

    If the rules show so much that no guess which it tries explains it all, it gives the nearest.
    """

    def __init__(self, knowledge: Knowledge, rng: random.Random) -> None:
        self._unseen, self._rng = Unseen(knowledge), rng
        self._evidence, piles = Evidence(self._unseen), self._unseen.piles
        self.guesses = 0
        """How many have been weighed, which is most of the work."""
        cards = rng.sample(self._unseen.cards, len(piles))
        self._allowed = allowed = {card: self._evidence.piles_for(card) for card in cards}
        filled = matched(cards, lambda card: (at for at, pile in enumerate(piles) if pile in allowed[card]))
        if filled is None:
            # In this game a card's effect on what is legal depends on the rest of the hand.
            self._allowed, filled = {card: set(piles) for card in cards}, dict(enumerate(cards))
        self._guess = [filled[at] for at in range(len(piles))]
        self._faults, self._passed = self._evidence.weigh(self._guess, rng)
        for _ in range(_MENDING_STEPS):
            if self._faults:
                self._try(swaps=3)

    def next(self, steps: int) -> Deal:
        """From a new shuffle if that agrees, or else from so many small changes to the last world."""
        if not self._try(swaps=2 * len(self._guess)):
            for _ in range(steps):
                self._try(swaps=3)
        return self._unseen.deal(self._guess, self._passed)

    def _try(self, swaps: int) -> bool:
        guess, piles, allowed, draw = list(self._guess), self._unseen.piles, self._allowed, self._rng.random
        size = len(guess)
        for _ in range(swaps if guess else 0):
            a, b = int(draw() * size), int(draw() * size)
            if piles[b] not in allowed[guess[a]]:
                continue
            if piles[a] in allowed[guess[b]]:
                guess[a], guess[b] = guess[b], guess[a]
                continue
            # Voids can leave three hands with no swap between any two, so cards also go round.
            c = int(draw() * size)
            if piles[c] in allowed[guess[b]] and piles[a] in allowed[guess[c]]:
                guess[a], guess[b], guess[c] = guess[c], guess[a], guess[b]
        self.guesses += 1
        faults, passed = self._evidence.weigh(guess, self._rng)
        if kept := faults <= self._faults:
            self._guess, self._faults, self._passed = guess, faults, passed
        return kept
