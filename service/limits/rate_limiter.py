"""Limits on how much a caller uses in a window of time.

The count is in the store, and a process takes from it in blocks, so most requests cost no round trip.
What is taken counts as used and lapses with its window, so all processes together never pass the limit.
A library such as `limits` asks Redis about every request.
"""

import math
from dataclasses import dataclass
from time import monotonic

from service.limits.definitions import Limit
from service.settings import Settings
from service.store.connection.pool import SOCKET_SECONDS
from service.store.errors import Unavailable
from service.store.limits.usage import Usage

_UNCOUNTED_SECONDS = 5.0
_FEWEST_TO_PRUNE = 1000


@dataclass(slots=True)
class _Share:
    """What this process has of one caller's allowance, in the window that ends at `until`."""

    until: float = 0.0
    left: float = 0
    taken: int = 0
    is_last: bool = False
    asking: int = 0


class RateLimiter:
    def __init__(self, usage: Usage, settings: Settings) -> None:
        self._usage = usage
        self._settings = settings
        self._shares: dict[tuple[str, str], _Share] = {}
        self._prune_at = _FEWEST_TO_PRUNE

    def spend(self, limit: Limit, who: str, amount: int = 1) -> None:
        """Raises `Limited`, and spends nothing, if `who` has less than `amount` left."""
        share = self._shares.get((limit.name, who))
        if share is not None and share.left >= amount and monotonic() < share.until:
            share.left -= amount
        elif self._settings.rate_limits:
            self._top_up(limit, who, amount, share or self._new_share(limit, who))

    def give_back(self, limit: Limit, who: str, amount: int) -> None:
        """What was spent and then not used. It stays with this process, as a block does."""
        if share := self._shares.get((limit.name, who)):
            share.left += min(amount, self._settings.most(limit))

    def _top_up(self, limit: Limit, who: str, amount: int, share: _Share) -> None:
        most, asked_at = self._settings.most(limit), monotonic()
        amount = min(amount, most)  # Or no wait would ever be long enough.
        _lapse(share, asked_at)
        if not share.is_last:
            # Blocks grow with use, and only one is on its way at a time, so little is left unused.
            block = 0 if limit.block == 1 or share.asking else max(limit.block, share.taken // 2)
            share.asking += 1
            try:
                quota = self._usage.take(limit.name, who, amount, block, most, limit.seconds)
            except Unavailable:
                # Games may be readable when a count is not writable, so the request goes on uncounted;
                # unless it has had its time already, and then its retry does.
                share.until, share.left = monotonic() + _UNCOUNTED_SECONDS, math.inf
                if monotonic() - asked_at >= SOCKET_SECONDS / 2:
                    raise
                return
            finally:
                share.asking -= 1
            if share.left == math.inf or monotonic() >= share.until:
                share.left = share.taken = 0
            share.until, share.is_last = asked_at + quota.seconds_left, quota.is_last
            share.left += quota.amount
            share.taken += quota.amount
        if share.left < amount:
            wait = max(1, math.ceil(share.until - asked_at - 1e-6))
            raise limit.reached(most, wait)
        share.left -= amount

    def _new_share(self, limit: Limit, who: str) -> _Share:
        if len(self._shares) >= self._prune_at:
            now = monotonic()
            self._shares = {name: s for name, s in list(self._shares.items()) if s.until > now or s.asking}
            self._prune_at = max(_FEWEST_TO_PRUNE, 2 * len(self._shares))
        return self._shares.setdefault((limit.name, who), _Share())


def _lapse(share: _Share, now: float) -> None:
    if now >= share.until:
        share.left, share.taken, share.is_last = 0, 0, False
