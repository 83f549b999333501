"""Making a rated game, of which a player has one at a time against bots in each variant."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from domain.competition.rated_games import is_rated_against_bots, rated_plan
from domain.creation import Plan
from domain.refusals import Refusal
from domain.variants import VARIANTS
from service.app.play.games import CommandResult, Games
from service.app.play.listings import Listings
from service.app.seating.tables import Tables
from service.features.ratings.ratings import Ratings
from service.store import keys
from service.store.errors import Unavailable
from service.store.games.idempotency import IdempotencyKey
from service.store.store import Store

_LOCK_MS = 10_000
_PATIENCE_SECONDS = 3


class RatedGames:
    def __init__(
        self, store: Store, games: Games, tables: Tables, listings: Listings, ratings: Ratings
    ) -> None:
        self._store = store
        self._games = games
        self._tables = tables
        self._listings = listings
        self._ratings = ratings

    def create(self, plan: Plan, idempotency_key: IdempotencyKey | None = None) -> CommandResult:
        plan = rated_plan(plan)
        self._ratings.require_database()
        if plan.creator_id is None:
            return self._tables.create(plan, idempotency_key)
        with self._locked(keys.derived_id("rated", plan.creator_id, plan.variant)):
            running = [stored.game.created for stored in self._listings.running(plan.creator_id)]
            if not any(is_rated_against_bots(game) and game.variant == plan.variant for game in running):
                return self._tables.create(plan, idempotency_key)

        def refuse() -> NoReturn:
            title = VARIANTS[plan.variant].title
            raise Refusal(
                "too_many_games",
                f"You are in a rated game of {title} against bots. Finish or leave it first.",
            )

        # A retry of the request that made that game gets its answer again.
        return self._games.create_from(refuse, idempotency_key)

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
