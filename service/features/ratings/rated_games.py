"""A player has one rated game against bots at a time in each variant."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from domain.competition.rated_games import is_rated_against_bots
from domain.events import GameCreated
from domain.refusals import Refusal
from domain.variants import VARIANTS
from service.app.listener import Listener
from service.app.services import Services
from service.store import keys
from service.store.errors import Unavailable

_LOCK_MS = 10_000
_PATIENCE_SECONDS = 3


class RatedGames(Listener):
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._listings = services.listings

    @contextmanager
    def creating(self, created: GameCreated) -> Iterator[None]:
        if not (is_rated_against_bots(created) and created.creator_id):
            yield
            return
        with self._locked(keys.derived_id("rated", created.creator_id, created.variant)):
            running = [stored.game.created for stored in self._listings.running(created.creator_id)]
            if any(is_rated_against_bots(game) and game.variant == created.variant for game in running):
                title = VARIANTS[created.variant].title
                raise Refusal(
                    "too_many_games",
                    f"You are in a rated game of {title} against bots. Finish or leave it first.",
                )
            yield

    @contextmanager
    def _locked(self, lock_id: str) -> Iterator[None]:
        """A game and its player's list lie in different partitions, so no one script can check and append."""
        hold, holder = self._store.schedule.hold, secrets.token_hex(8)
        until = time.monotonic() + _PATIENCE_SECONDS
        while not hold("games", lock_id, holder, _LOCK_MS):
            if time.monotonic() > until:
                raise Unavailable("Another request of yours for a rated game is still under way.")
            time.sleep(0.02)
        try:
            yield
        finally:
            with suppress(Unavailable):  # It runs out by itself.
                hold("games", lock_id, holder, 0)
