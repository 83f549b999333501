"""Results as far as Redis has them. With a database, `feed.py` knows more."""

from collections.abc import Iterator
from contextlib import suppress

from domain.competition.results import Result, result_of
from domain.refusals import Refusal
from domain.visibility import Json, shown_result
from service.app.play.listings import Listings
from service.game_failures import GameFailed, guarded
from service.store.games.snapshots import StoredGame
from service.store.store import Store
from service.time_slicing import paced

PAGE = 200


class Results:
    def __init__(self, store: Store, listings: Listings) -> None:
        self._store = store
        self._listings = listings

    def of_game(self, stored: StoredGame) -> Json:
        require_ended(stored)
        return shown_result(stored.id, self._from_log(stored))

    def of_player(self, player_id: str) -> Iterator[list[Json]]:
        """A page at a time, with each game once, as its result stood when it was read."""
        page, cursor = self._listed(player_id, None, PAGE)
        yield page
        while cursor:
            page, cursor = self._listed(player_id, cursor, PAGE)
            yield page

    def _from_log(self, stored: StoredGame) -> Result:
        log = self._store.games.entries(stored.id, 1, stored.game.version)
        with guarded(stored.id, stored.game.created):
            return result_of(stored.game, [entry.event for entry in log])

    def _listed(self, player_id: str, cursor: str | None, limit: int) -> tuple[list[Json], str | None]:
        page = self._listings.of_player(player_id, ("finished", "abandoned"), None, False, cursor, limit)
        played = (stored for stored in page.games if player_id in stored.game.player_ids)
        results = []
        for stored in paced(played):
            with suppress(GameFailed):
                results.append(self.of_game(stored))
        return results, page.next


def require_ended(stored: StoredGame) -> None:
    if not stored.game.ended:
        raise Refusal("game_not_over", "The game has not ended, so it has no result.")
