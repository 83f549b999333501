"""Keeping Redis and the database in agreement, though a failover or a restore can take either back in time.

Redis remembers how far the feed had got. A feed that is short of that has gone back: it gets a new epoch, and
whatever Redis still holds is recorded again. A feed that is past it has results which Redis has not been held
against. A recorded result is final, so Redis loses any game that differs from one.
"""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from sqlalchemy import Connection

from service.app.play.listings import Listings
from service.history import feed, ownership
from service.history.history import History
from service.store import keys
from service.store.damage import Unreadable
from service.store.errors import Unavailable
from service.store.games.feed_positions import FeedPosition
from service.store.store import Store

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())

_AT_ONCE = 500
_LONGEST_GAP = 20_000
"""Past this many results, it is quicker to go through Redis's games."""


class Reconciliation:
    def __init__(
        self,
        store: Store,
        history: History,
        listings: Listings,
        void_again: Callable[[str, FeedPosition], object],
    ) -> None:
        self._store = store
        self._history = history
        self._listings = listings
        self._void_again = void_again

    def compare(self) -> FeedPosition:
        """The feed's head, once the two agree up to it. While they do, this only reads."""
        # Redis first. The feed only grows, so if it is then short of what Redis knew, it has gone back.
        store = self._store
        expected, seen = store.handover.database_id(), store.feed_positions.read()
        owner, head = self._history.database.read(lambda db: (ownership.owner(db), feed.head(db)))
        if expected and owner != (expected, True):
            if not ownership.belongs_to(expected, owner[0]):
                raise Unavailable("The database now belongs to another Redis.")
            self._history.database.write(lambda db: ownership.claim(db, expected))
        if expected is None or set(seen.values()) <= {head}:  # A Redis that lost all has nothing to compare.
            return head
        if _has_gone_back(head, seen.values()):
            head = self._history.database.write(lambda db: _begin_epoch(db, seen.values()))
        # A primary that is down keeps its position, so its turn comes when it is back.
        reached, partitions = min(p.number for p in seen.values()), store.feed_positions.partitions_of(seen)
        is_new_epoch = any(position.epoch != head.epoch for position in seen.values())
        if is_new_epoch or head.number - reached > _LONGEST_GAP:
            self.overrule_among(store.handover.game_ids(partitions))
        else:
            later = self._history.database.read(lambda db: feed.games_numbered(db, reached + 1, head.number))
            self.overrule_among(id_ for id_ in later if keys.partition_of(id_) in partitions)
        if is_new_epoch:
            store.handover.queue_backlog()
            for game_id in store.voids.recent() if keys.SHARED in partitions else ():
                with suppress(Unreadable):
                    self._void_again(game_id, head)
        store.feed_positions.advance(seen, head)
        return head

    def overrule_among(self, game_ids: Iterator[str]) -> int:
        """Returns how many of these games Redis had unlike their recorded end."""
        batches = iter(lambda: list(islice(game_ids, _AT_ONCE)), [])
        return sum(self.overrule(self._history.archive.recorded(batch)) for batch in batches)

    def overrule(self, recorded: Mapping[str, str]) -> int:
        """Drop each of these games that Redis has with another commit id, so that the archive's is read."""
        store = self._store
        found = store.games.load_many(store.games.existing(list(recorded))).values()
        wrong = [stored for stored in found if stored and stored.commit != recorded[stored.id]]
        self._listings.unlist(wrong)
        if not store.handover.evict(wrong, store.clock.now()):
            raise Unavailable("The store cannot drop a game whose end is recorded.")
        for stored in wrong:
            log.warning(
                "Redis has gone back, and had game %s unlike its recorded end, which stands.", stored.id
            )
            store.handover.announce_end(stored.id, recorded[stored.id])
        return len(wrong)


def _has_gone_back(head: FeedPosition, seen: Collection[FeedPosition]) -> bool:
    if numbers := [position.number for position in seen if position.epoch == head.epoch]:
        return max(numbers) > head.number
    followers = {_epoch_after(position) for position in seen if position.epoch}
    return bool(followers) and head.epoch not in followers


def _epoch_after(position: FeedPosition) -> str:
    """Every process works out the same one, so it is changed once however many notice."""
    return keys.derived_id("epoch", position.epoch, str(position.number))[:16]


def _begin_epoch(db: Connection, seen: Collection[FeedPosition]) -> FeedPosition:
    feed.lock(db)
    if _has_gone_back(head := feed.head(db), seen):
        latest = max((position for position in seen if position.epoch), key=lambda position: position.number)
        log.warning("The feed ends at %d, and Redis knew it at %d. It gets a new epoch.", head[1], latest[1])
        feed.begin_epoch(db, _epoch_after(latest))
    return feed.head(db)
