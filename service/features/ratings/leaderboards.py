"""Reading the leaderboards, and keeping them in step with bans, deletions and the passing of time.

Redis is the truth about who is a bot, banned or deleted. The database has a copy, so ranks need not ask.
"""

from collections.abc import Callable, Collection
from datetime import date
from zoneinfo import ZoneInfo

from domain.competition.ratings import ACTIVE_MS, Leaderboard, Ranked
from domain.competition.seasons import Period, day_at, season_on
from domain.visibility import Json
from domain.visibility.ratings import shown_rank, shown_season
from service.admin.check.findings import Findings
from service.admin.progress import Progress
from service.app.listener import Listener
from service.app.services import Services
from service.features.ratings.leaderboard_repository import Listing, SqlLeaderboards
from service.features.ratings.paging import Page, Paging
from service.features.ratings.season_repository import SqlSeasons
from service.store.errors import Unavailable

_AT_ONCE = 500
_DELETED = Listing(bot=False, excluded_until=2**62)


class Leaderboards(Listener):
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._history = services.history
        self._zone = ZoneInfo(services.settings.time_zone)
        self._repository = SqlLeaderboards(services.history.database)
        self._seasons = SqlSeasons(services.history.database, self._zone.key)

    def page(self, board: Leaderboard, paging: Paging) -> Json:
        now = self._store.clock.now()
        waiting = self._repository.to_place(now, _AT_ONCE + 1)
        return self._shown(lambda: self._repository.page(board, now - ACTIVE_MS, paging), waiting, now)

    def page_of_period(
        self, board: Leaderboard, paging: Paging, period: Period, on: date | None, room: str | None
    ) -> Json:
        now = self._store.clock.now()
        season = season_on(on or day_at(now, self._zone), period, room)
        page = self._shown(lambda: self._seasons.page(board, season, paging), self._all_waiting(now), now)
        return page | {"period": shown_season(season, self._zone)}

    def starting(self) -> None:
        if self._seasons.take_zone():
            self._history.catch_up()  # A short feed would otherwise pass for one that has been taken in.

    def player_changed(self, player_id: str, deleted: bool) -> None:
        self._copy([player_id])

    def keep_house(self, now: int) -> bool:
        return self._place_some(self._all_waiting(now)) | self._repository.drop_lapsed(
            now - ACTIVE_MS, _AT_ONCE
        )

    def rebuild(self) -> int:
        """From the ratings and the players, while serving if need be. Returns how much was wrong."""
        since = self._store.clock.now() - ACTIVE_MS
        while self._repository.drop_lapsed(since, _AT_ONCE):
            pass
        wrong, player_ids = 0, [""]
        while player_ids := self._repository.players_after(player_ids[-1], _AT_ONCE):
            wrong += self._copy(player_ids, since)
        return wrong + self._repository.recount()

    def _shown(self, read: Callable[[], Page], waiting: list[str], now: int) -> Json:
        if self._place_some(waiting):
            raise Unavailable("These figures are still being worked out.")
        for _ in range(2):
            rows, own, last = read()
            ids = {row.player_id for row in (*rows, own) if row}
            loaded = self._store.players.load(ids).values()
            profiles = {player.id: player.profile for player in loaded if not player.is_banned(now)}
            if ids == profiles.keys():
                break
            self._copy(ids - profiles.keys())  # The process that should have done so was stopped.

        def shown(row: Ranked | None) -> Json | None:
            return shown_rank(row, profiles[row.player_id]) if row and row.player_id in profiles else None

        return {
            "items": list(filter(None, map(shown, rows))),
            "next": last and "{}_{}".format(*last),
            "you": shown(own),
        }

    def _all_waiting(self, now: int) -> list[str]:
        return [*self._repository.to_place(now, _AT_ONCE + 1), *self._seasons.new_players(_AT_ONCE + 1)]

    def _place_some(self, waiting: list[str]) -> bool:
        """Whether more are waiting for a place, so that ranks would be wrong."""
        if waiting:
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
