"""Reading the leaderboards, and keeping them in step with bans, deletions and the passing of time.

Redis is the truth about who is banned or deleted. The database has a copy, so that ranks need not ask.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TYPE_CHECKING

from domain.competition.ratings import ACTIVE_MS, Ranked
from domain.visibility import Json
from domain.visibility.ratings import shown_rank
from service.app.optional_history import required
from service.store.errors import Unavailable
from service.store.store import Store

if TYPE_CHECKING:
    from service.features.ratings.leaderboard_repository import SqlLeaderboards
    from service.history.history import History

_AT_ONCE = 500
_FOR_EVER = 2**62


class Leaderboards:
    def __init__(self, store: Store, history: "History | None") -> None:
        self._store = store
        self._history = history

    def page(self, variant: str, after: tuple[int, str] | None, limit: int, you: str | None) -> Json:
        now = self._store.clock.now()
        if returning := self._repository.no_longer_excluded(now, _AT_ONCE):
            self._copy(returning)
        for _ in range(2):
            rows, own = self._repository.page(variant, now - ACTIVE_MS, after, limit + 1, you)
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

    def update(self, player_ids: Collection[str]) -> None:
        """After a ban has changed or a player is deleted. If the database is down, a worker does it later."""
        if self._history:
            with suppress(Unavailable):
                self._copy(player_ids)

    def keep_house(self, now: int, forget: Callable[[str], None]) -> bool:
        """Whether there may be more to do. `forget` is given those deleted while the database was down."""
        pending = {
            *self._store.exclusions.pending(_AT_ONCE),
            *self._repository.no_longer_excluded(now, _AT_ONCE),
        }
        for player_id in pending - self._store.players.profiles(pending).keys():
            forget(player_id)
        if pending:
            self._copy(pending)
        return self._repository.drop_lapsed(now - ACTIVE_MS, _AT_ONCE) or len(pending) >= _AT_ONCE

    def rebuild(self) -> int:
        """From the ratings and the players, while serving if need be. Returns how much was wrong."""
        since = self._store.clock.now() - ACTIVE_MS
        while self._repository.drop_lapsed(since, _AT_ONCE):
            pass
        wrong, player_ids = 0, [""]
        while player_ids := self._repository.players_after(player_ids[-1], _AT_ONCE):
            wrong += self._copy(player_ids, since)
        return wrong + self._repository.recount()

    @property
    def _repository(self) -> "SqlLeaderboards":
        return required(self._history).leaderboards

    def _copy(self, player_ids: Collection[str], since: int | None = None) -> int:
        """Returns how many players' rows changed. Redis is read again at the end, in case of a rival."""
        changed, written = 0, None
        while (until := self._exclusions(player_ids)) != written:
            self._store.exclusions.begin(player_ids)
            changed += self._repository.exclude(until, since or self._store.clock.now() - ACTIVE_MS)
            self._store.exclusions.end(player_ids)
            written = until
        return changed

    def _exclusions(self, player_ids: Collection[str]) -> dict[str, int | None]:
        players, now = self._store.players.load(player_ids), self._store.clock.now()
        bans = {
            id_: player.banned_until if player.is_banned(now) else None for id_, player in players.items()
        }
        return dict.fromkeys(player_ids, _FOR_EVER) | bans
