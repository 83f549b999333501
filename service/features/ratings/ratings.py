"""Reading players' ratings and statistics."""

from collections.abc import Collection, Sequence

from domain.competition.ratings import RatingChange
from domain.refusals import Refusal
from domain.variants import VARIANTS
from domain.visibility import Json
from domain.visibility.ratings import shown_rating, shown_statistics
from service.app.listener import Listener
from service.app.services import Services
from service.features.ratings.statistics import SqlStatistics
from service.history.feed import FeedEntry


class Ratings(Listener):
    def __init__(self, services: Services) -> None:
        self._players = services.store.players
        self._repository = SqlStatistics(services.history.database)

    def ratings_of(self, variant: str, player_ids: Collection[str]) -> dict[str, int]:
        return self._repository.ratings_of(variant, player_ids)

    def rating_changes(self, entries: Sequence[FeedEntry]) -> dict[int, dict[str, RatingChange]]:
        return self._repository.changes_in(entries)

    def statistics(self, player_id: str) -> Json:
        self._require(player_id)
        found = {each.variant: each for each in self._repository.of_player(player_id)}
        return {"items": [shown_statistics(found[name]) for name in VARIANTS if name in found], "next": None}

    def history(self, player_id: str, variant: str, before: int | None, limit: int) -> Json:
        self._require(player_id)
        rows = self._repository.rating_history(player_id, variant, before, limit + 1)
        return {
            "items": [shown_rating(at, rating) for _, at, rating in rows[:limit]],
            "next": str(rows[limit - 1][0]) if len(rows) > limit else None,
        }

    def _require(self, player_id: str) -> None:
        if not self._players.profiles([player_id]):
            raise Refusal("not_found", "There is no such player.")
