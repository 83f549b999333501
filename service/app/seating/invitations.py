"""Who may be named for a seat, and how often one player may keep a seat for another."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from domain.refusals import Fault, Invalid
from service.app.listener import Listener
from service.app.play.listings import Listings
from service.limits.definitions import INVITATIONS, Limited
from service.limits.rate_limiter import RateLimiter
from service.settings import Settings
from service.store.store import Store

MAX_KEPT_SEATS = 100
"""For one player, by everyone together."""
_RETRY_SECONDS = 60


class Invitations:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        listings: Listings,
        limiter: RateLimiter,
        listeners: Sequence[Listener],
    ) -> None:
        self._listeners = listeners
        self._store = store
        self._listings = listings
        self._limiter = limiter
        self._limited = settings.rate_limits

    def check(self, inviter_id: str | None, named: Mapping[str, str], blocks_hold: bool = True) -> None:
        """Refuses an unknown or banned player, and a flood. `named` has their ids, each by its pointer.

        One who blocks the inviter is refused in the same words, so that the inviter is not told of it.
        An `inviter_id` of None is the operator, who has no limit, and who alone is told of a ban.
        """
        if not named:
            return
        players, now = self._store.players.load(named.values()), self._store.clock.now()
        faults, blockers = [], self.blockers(inviter_id, players) if inviter_id and blocks_hold else set()
        for where, player_id in named.items():
            if player_id not in players or players[player_id].is_banned(now) or player_id in blockers:
                told = "This player is banned." if player_id in players else "There is no such player."
                faults.append(Fault(where, "There is no such player who can play." if inviter_id else told))
        if faults:
            raise Invalid(*faults)
        if inviter_id:
            self.count(inviter_id, named.values())

    def blocks_of(self, player_ids: Collection[str]) -> dict[str, Collection[str]]:
        return {id_: theirs for each in self._listeners for id_, theirs in each.blocks_of(player_ids).items()}

    def blockers(self, inviter_id: str, among: Collection[str]) -> set[str]:
        """Those for whom this player can keep no seat."""
        return {player_id for player_id, blocked in self.blocks_of(among).items() if inviter_id in blocked}

    def count(self, inviter_id: str, player_ids: Iterable[str]) -> None:
        """One invitation to each of these players. Raises `Limited`."""
        if self._limited:
            for player_id in player_ids:
                self._require_room(player_id)
                self._limiter.spend(INVITATIONS, f"{inviter_id} {player_id}")

    def _require_room(self, player_id: str) -> None:
        if len(self._store.indexes.running(player_id)) < MAX_KEPT_SEATS:
            return
        games = self._listings.running(player_id)
        if sum(seat.reserved_for == player_id for s in games for seat in s.game.seats) >= MAX_KEPT_SEATS:
            raise Limited(f"{MAX_KEPT_SEATS} seats are kept for this player already.", _RETRY_SECONDS)
