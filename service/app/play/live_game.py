"""A game with all that its followers need of it in memory: its latest events and its players' names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from domain.visibility import Json, Profile, public_view
from service.store.games.codec import Entry
from service.store.games.snapshots import StoredGame

KEPT_EVENTS = 16
"""Enough for a reader who is a turn or two behind. One who is further behind reads the log."""


class Position(NamedTuple):
    """How far a reader has come. With `commit`, in which history."""

    seq: int = 0
    commit: str | None = None

    @property
    def event_id(self) -> str:
        return f"{self.seq}-{self.commit}"


def head_of(stored: StoredGame) -> Position:
    return Position(stored.game.version, stored.commit)


@dataclass(frozen=True)
class LiveGame(StoredGame):
    profiles: Mapping[str, Profile]
    """As they were when the latest events were read."""
    start: Position
    entries: Sequence[Entry]
    """All from just after `start` to the game's version."""
    voided: bool = False

    @classmethod
    def of(cls, stored: StoredGame, profiles: Mapping[str, Profile]) -> "LiveGame":
        return cls(stored.id, stored.commit, stored.game, profiles, head_of(stored), ())

    def then(self, stored: StoredGame, added: Sequence[Entry], profiles: Mapping[str, Profile]) -> "LiveGame":
        """`added` lead from this game to `stored`."""
        start, kept = self.start, self.entries
        if len(kept) > KEPT_EVENTS:
            last_dropped, kept = kept[-KEPT_EVENTS - 1], kept[-KEPT_EVENTS:]
            start = Position(last_dropped.seq, last_dropped.commit)
        return LiveGame(stored.id, stored.commit, stored.game, profiles, start, (*kept, *added))

    def entries_after(self, position: Position) -> Sequence[Entry] | None:
        """None unless the position is among those kept, and in this history."""
        passed = position.seq - self.start.seq
        if not 0 <= passed <= len(self.entries):
            return None
        commit = self.entries[passed - 1].commit if passed else self.start.commit
        return self.entries[passed:] if commit == position.commit else None

    @cached_property
    def public_view(self) -> Json:
        return public_view(self.game, self.id, self.profiles)

    @cached_property
    def earlier_views(self) -> dict[int, Json]:
        """The public views after its other entries, by version, as far as any follower has needed them."""
        return {}
