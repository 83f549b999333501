"""The feed: every result, numbered 1, 2, 3 with no gap. An entry is never changed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import msgspec
from sqlalchemy import Connection, Executable, insert, select, update

from domain.competition.results import Result
from service.history.tables import feed, results
from service.store.damage import Unreadable
from service.store.errors import Unavailable
from service.store.games.feed_positions import FeedPosition


class UnreadableResult(Unavailable, Unreadable):
    """A 503 to a request, and a finding to a check."""


@dataclass(frozen=True)
class FeedEntry:
    number: int
    game_id: str
    commit_id: str
    """Of the append that ended the game."""
    voided: bool
    """It takes back the earlier entry that has the same result."""
    result: Result

    @property
    def sign(self) -> int:
        return -1 if self.voided else 1

    def void(self, number: int) -> "FeedEntry":
        return replace(self, number=number, voided=True)


def lock(db: Connection, since: FeedPosition | None = None) -> int:
    """Become the only writer until the transaction ends. Returns the last number.

    Numbers are taken under this lock and not from a sequence, whose reader could pass a number that
    commits later and never see it. `since` is where the caller last compared the feed with Redis.
    """
    now = FeedPosition(*db.execute(_HEAD.with_for_update()).one())
    if since and (now.epoch != since.epoch or now.number < since.number):
        raise Unavailable("The database has just gone back.")
    return now.number


def append(db: Connection, entries: Sequence[FeedEntry]) -> None:
    """The caller holds the lock, and has numbered them."""
    if not entries:
        return
    db.execute(insert(results), list(map(row_of, entries)))
    db.execute(
        update(feed).where(feed.c.last_number < entries[-1].number).values(last_number=entries[-1].number)
    )


def row_of(entry: FeedEntry) -> dict[str, object]:
    result = entry.result
    return vars(entry) | {"variant": result.variant, "status": result.status, "ended_at": result.ended_at}


def head(db: Connection) -> FeedPosition:
    return FeedPosition(*db.execute(_HEAD).one())


def begin_epoch(db: Connection, epoch: str) -> None:
    db.execute(update(feed).values(epoch=epoch))


def recorded(db: Connection, game_ids: Collection[str]) -> dict[str, str]:
    """The commit id of the recorded end of each of these games that has one."""
    return dict(db.execute(_ENDS.where(results.c.game_id.in_(game_ids))).all()) if game_ids else {}


def games_numbered(db: Connection, first: int, last: int) -> list[str]:
    return list(db.scalars(select(results.c.game_id).where(results.c.number.between(first, last))))


def page(db: Connection, after: int, limit: int) -> list[FeedEntry]:
    return _entries(db, _ENTRIES.where(results.c.number > after).limit(limit))


def of_games(db: Connection, game_ids: Collection[str]) -> list[FeedEntry]:
    return _entries(db, _ENTRIES.where(results.c.game_id.in_(game_ids)))


def numbered(db: Connection, numbers: Collection[int]) -> list[FeedEntry]:
    return _entries(db, _ENTRIES.where(results.c.number.in_(numbers))) if numbers else []


_HEAD = select(feed.c.epoch, feed.c.last_number)
_ENDS = select(results.c.game_id, results.c.commit_id).order_by(results.c.number)
_ENTRIES = select(*(results.c[name] for name in FeedEntry.__dataclass_fields__)).order_by(results.c.number)


def _entries(db: Connection, query: Executable) -> list[FeedEntry]:
    try:
        return msgspec.convert(db.execute(query).all(), list[FeedEntry], from_attributes=True)
    except (msgspec.DecodeError, msgspec.ValidationError):
        raise UnreadableResult("A result is damaged, or was stored by a newer tricklog.") from None
