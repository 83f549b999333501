"""Reading players' ratings and statistics."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from domain.competition.ratings import FIRST_RATING
from domain.refusals import Refusal
from domain.variants import VARIANTS
from domain.visibility import Json
from domain.visibility.ratings import shown_rating, shown_statistics
from service.app.optional_history import required
from service.store.store import Store

if TYPE_CHECKING:
    from service.history.history import History


class Ratings:
    def __init__(self, store: Store, history: "History | None") -> None:
        self._store = store
        self._history = history

    def require_database(self) -> None:
        """Raises `no_database`. It does not ask whether the database is up, since results can wait."""
        required(self._history)

    def of_players(self, variant: str, player_ids: Collection[str]) -> dict[str, int]:
        """One who has no rating yet has the first."""
        found = required(self._history).statistics.ratings_of(variant, player_ids)
        return dict.fromkeys(player_ids, FIRST_RATING) | found

    def statistics(self, player_id: str) -> Json:
        found = {each.variant: each for each in self._history_of(player_id).statistics.of_player(player_id)}
        return {"items": [shown_statistics(found[name]) for name in VARIANTS if name in found], "next": None}

    def history(self, player_id: str, variant: str, before: int | None, limit: int) -> Json:
        rows = self._history_of(player_id).statistics.rating_history(player_id, variant, before, limit + 1)
        return {
            "items": [shown_rating(at, rating) for _, at, rating in rows[:limit]],
            "next": str(rows[limit - 1][0]) if len(rows) > limit else None,
        }

    def _history_of(self, player_id: str) -> "History":
        history = required(self._history)
        if not self._store.players.profiles([player_id]):
            raise Refusal("not_found", "There is no such player.")
        return history
