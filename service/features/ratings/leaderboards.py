"""Reading the leaderboards, and keeping them in step with bans, deletions and the passing of time.

Redis is the truth about who is a bot, banned or deleted. The database has a copy, so ranks need not ask.
"""

from collections.abc import Collection

from domain.competition.ratings import ACTIVE_MS, Leaderboard, Ranked
from domain.visibility import Json
from domain.visibility.ratings import shown_rank
from service.admin.check.findings import Findings
from service.admin.progress import Progress
from service.app.listener import Listener
from service.app.services import Services
from service.features.ratings.leaderboard_repository import Listing, SqlLeaderboards
from service.store.errors import Unavailable

_AT_ONCE = 500
_DELETED = Listing(bot=False, excluded_until=2**62)


class Leaderboards(Listener):
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._repository = SqlLeaderboards(services.history.database)

    def page(self, board: Leaderboard, after: tuple[int, str] | None, limit: int, you: str | None) -> Json:
        now = self._store.clock.now()
        if self._place_some(now):
            raise Unavailable("These figures are still being worked out.")
        for _ in range(2):
            rows, own = self._repository.page(board, now - ACTIVE_MS, after, limit + 1, you)
            ids = {row.player_id for row in (*rows, own) if row}
            loaded = self._store.players.load(ids).values()
            profiles = {player.id: player.profile for player in loaded if not player.is_banned(now)}
            if ids == profiles.keys():
                break
            self._copy(ids - profiles.keys())  # The process that should have done so was stopped.

        def shown(row: Ranked | None) -> Json | None:
            return shown_rank(row, profiles[row.player_id]) if row and row.player_id in profiles else None

        last = rows[limit - 1] if len(rows) > limit else None
        return {
            "items": list(filter(None, map(shown, rows[:limit]))),
            "next": last and f"{last.rating}_{last.player_id}",
            "you": shown(own),
        }

    def player_changed(self, player_id: str, deleted: bool) -> None:
        self._copy([player_id])

    def keep_house(self, now: int) -> bool:
        return self._place_some(now) | self._repository.drop_lapsed(now - ACTIVE_MS, _AT_ONCE)

    def rebuild(self) -> int:
        """From the ratings and the players, while serving if need be. Returns how much was wrong."""
        since = self._store.clock.now() - ACTIVE_MS
        while self._repository.drop_lapsed(since, _AT_ONCE):
            pass
        wrong, player_ids = 0, [""]
        while player_ids := self._repository.players_after(player_ids[-1], _AT_ONCE):
            wrong += self._copy(player_ids, since)
        return wrong + self._repository.recount()

    def _place_some(self, now: int) -> bool:
        """Whether more are waiting for a place, so that ranks would be wrong."""
        if waiting := self._repository.to_place(now, _AT_ONCE + 1):
            self._copy(set(waiting[:_AT_ONCE]))
        return len(waiting) > _AT_ONCE

    def _copy(self, player_ids: Collection[str], since: int | None = None) -> int:
        """Returns how many players' rows were wrong. Redis is read again at the end, in case of a rival."""
        changed, written = 0, None
        while (listings := self._listings(player_ids)) != written:
            changed += self._repository.place(listings, since or self._store.clock.now() - ACTIVE_MS)
            written = listings
        return changed

    def _listings(self, player_ids: Collection[str]) -> dict[str, Listing]:
        players, now = self._store.players.load(player_ids), self._store.clock.now()
        return dict.fromkeys(player_ids, _DELETED) | {
            id_: Listing(player.profile.bot, player.banned_until if player.is_banned(now) else None)
            for id_, player in players.items()
        }


def check_leaderboards(services: Services, found: Findings, _: Progress) -> None:
    with found.about("The leaderboards"):
        found.rebuilt["listings"] += services.of(Leaderboards).rebuild()
