"""What a caller reads of a game: its view, its events and its log."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from domain.events import Recorded
from domain.evolve import step
from domain.logs import export_log
from domain.refusals import Fault, Invalid, Refusal
from domain.seating.hosting import bots_at
from domain.state import Game
from domain.variants import NotInstalled
from domain.visibility import (
    Json,
    Profile,
    event_for,
    frames,
    own_view,
    public_view,
    readable_log,
    summary,
    view,
)
from domain.visibility.events import is_all_readable, shown_time
from service.app.auth import Caller
from service.app.play.absent_hosts import AbsentHosts
from service.app.play.live_game import LiveGame, Position, head_of
from service.game_failures import GameFailed, guarded
from service.store.connection.client import Along, Read
from service.store.games.codec import Entry
from service.store.games.snapshots import StoredGame
from service.store.store import Store
from service.time_slicing import paced

VIEWS_A_PAGE = 200
_EVENTS_A_VIEW = _RECENT = 10
_EVENT_ID = re.compile(r"([0-9]{1,9})-([0-9a-f]{8})")


class Batch(NamedTuple):
    """Events as one caller sees them, each with its position; and how far they were read."""

    events: list[tuple[Position, Json]]
    reached: Position
    version: int
    ended: bool
    game: Game | None = None
    """As it stood at `reached`, if the events have views. The next batch can go on from it."""

    @property
    def more(self) -> bool:
        return self.reached.seq < self.version


class Queries:
    """Each game that is given is one that the caller may see. What a `LiveGame` holds is not read again."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._absent_hosts = AbsentHosts(store)

    def view(
        self,
        game_id: str,
        game: Game,
        caller: Caller,
        others: Read[dict[str, Profile]] | None = None,
        past: bool = False,
        just_changed: bool = False,
    ) -> Json:
        """A view of the `past` has the deadline as it was set. What has `just_changed` is not void."""
        profiles = _with_own(others.get(), caller) if others else self.profiles(game.members, caller)
        with guarded(game_id, game.created):
            shown = view(game, game_id, caller.player_id, profiles)
        if game.ended and not (past or just_changed):
            shown["voided"] = bool(self._store.voids.among([StoredGame(game_id, "", game)]))
        return shown if past else self._as_of_now(shown, game_id, game, caller)

    def latest_view(
        self, stored: StoredGame, caller: Caller, others: Read[dict[str, Profile]] | None = None
    ) -> Json:
        if isinstance(stored, LiveGame):
            with guarded(stored.id, stored.game.created):
                shown = own_view(stored.public_view, stored.game, caller.player_id, stored.profiles)
            shown["voided"] = stored.voided
            return self._as_of_now(shown, stored.id, stored.game, caller)
        return self.view(stored.id, stored.game, caller, others)

    def summaries(self, games: Sequence[StoredGame], caller: Caller) -> list[Json]:
        """Without any whose rules fail or are not installed."""
        profiles = self.profiles({player for stored in games for player in stored.game.members}, caller)
        shown, voided = [], self._store.voids.among(games)
        for s in games:
            with suppress(GameFailed, NotInstalled), guarded(s.id, s.game.created):
                told = summary(s.game, s.id, caller.player_id, profiles) | {"voided": s.id in voided}
                shown.append(self._after_downtime(told, s.id, s.game))
        return shown

    def game(self, stored: StoredGame, at: int | None = None, after: int = 0) -> Game:
        """The game now, or just after event `at`. It must have reached `after`."""
        game = stored.game
        if after > game.version:
            raise history_changed()
        if at is not None and at > game.version:
            raise Invalid(
                Fault("/at", f"Expected an event from 1 to {game.version}, the game's latest, not {at}.")
            )
        with guarded(stored.id, game.created):
            return game if at in (None, game.version) else self._store.games.game_at(stored.id, at or 1)

    def events(
        self,
        stored: StoredGame,
        caller: Caller,
        after: Position,
        limit: int,
        types: Sequence[str] = (),
        with_view: bool = False,
        each_view: bool = False,
        known: Game | None = None,
    ) -> Batch:
        """`known` is the game at `after`, if the caller has it."""
        game, head = stored.game, head_of(stored)
        if after.seq > head.seq:
            raise history_changed()
        if after.seq == head.seq and after.commit in (head.commit, None):
            return Batch([], head, head.seq, game.ended, game if each_view else None)
        entries, others = stored.entries_after(after) if isinstance(stored, LiveGame) else None, None
        if entries is None:
            last = head.seq if types else min(head.seq, after.seq + limit)
            if (with_view or each_view) and last == head.seq:
                others = self._store.players.read_profiles(game.members - {caller.player_id or ""})
            entries = self._entries_after(stored.id, after, last, others)
        wanted = [entry for entry in entries if not types or entry.event.type in types]
        end = wanted[limit - 1] if len(wanted) > limit else entries[-1]
        with guarded(stored.id, game.created):
            events = [
                (Position(entry.seq, entry.commit), event_for(entry, game, caller.player_id))
                for entry in wanted[:limit]
            ]
        reached = Position(end.seq, end.commit)
        if (with_view or each_view) and events and events[-1][0] == head:
            events[-1][1]["view"] = self.latest_view(stored, caller, others)
        if not each_view:
            return Batch(events, reached, head.seq, game.ended)
        if earlier := entries[: min(end.seq, head.seq - 1) - after.seq]:
            by_seq = {at.seq: shown for at, shown in events}
            with guarded(stored.id, game.created):
                known = self._add_views(stored, caller, earlier, known, by_seq)
        return Batch(events, reached, head.seq, game.ended, game if reached == head else known)

    def log(self, stored: StoredGame, caller: Caller) -> Json:
        profiles = self.profiles(stored.game.player_ids, caller)
        names = {id_: profiles[id_].name for id_ in stored.game.player_ids if id_ in profiles}
        entries = self._store.games.entries(stored.id, 1, stored.game.version)
        with guarded(stored.id, stored.game.created):
            return export_log(stored.id, names, entries, paced)

    def frames(self, stored: StoredGame, after: int, limit: int) -> tuple[list[Json], bool]:
        """The table after each readable event past `after`, and whether there are more."""
        last = min(stored.game.version, after + limit + 1)
        log = (
            self._store.games.entries(stored.id, 1, last)
            if is_all_readable(stored.game)
            else self.readable(stored)
        )
        with guarded(stored.id, stored.game.created):
            found = frames(log[: after + limit], after, stored.id, self._store.players.profiles, paced)
        return found, len(log) > after + limit

    def readable(self, stored: StoredGame) -> Sequence[Recorded]:
        """As much of the log as may be read with all hands open."""
        return readable_log(self._store.games.entries(stored.id, 1, stored.game.version))

    def profiles(self, player_ids: Collection[str], caller: Caller) -> dict[str, Profile]:
        return _with_own(self._store.players.profiles(set(player_ids) - {caller.player_id or ""}), caller)

    def _add_views(
        self,
        stored: StoredGame,
        caller: Caller,
        entries: Sequence[Entry],
        game: Game | None,
        events: Mapping[int, Json],
    ) -> Game | None:
        """Give each of `events`, by `seq`, the view just after it. Returns the game after the entries."""
        if game is None and entries[0].seq > 1:
            game = self._store.games.game_at(stored.id, entries[0].seq - 1)
        shared, profiles, asked = {}, {}, set()
        if isinstance(stored, LiveGame):
            shared, profiles, asked = stored.earlier_views, dict(stored.profiles), stored.game.members
        for entry in paced(entries):
            game = step(game, entry)
            if entry.seq in events:
                if others := game.members - asked:
                    profiles, asked = profiles | self.profiles(others, caller), asked | others
                if entry.seq not in shared:
                    shared[entry.seq] = public_view(game, stored.id, profiles)
                events[entry.seq]["view"] = own_view(shared[entry.seq], game, caller.player_id, profiles)
        return game

    def _as_of_now(self, shown: Json, game_id: str, game: Game, caller: Caller) -> Json:
        """The view, with the times that do not follow from the log alone."""
        if not shown["bots_at"] and (since := self._absent_hosts.since(game_id, game, caller.player_id)):
            shown = shown | {"bots_at": shown_time(bots_at(game, False, since))}
        return self._after_downtime(shown, game_id, game)

    def _after_downtime(self, shown: Json, game_id: str, game: Game) -> Json:
        moved = shown["deadline"] and self._store.uptime.moved_deadline(game_id, game)
        return shown | {"deadline": shown_time(moved)} if moved else shown

    def _entries_after(self, game_id: str, after: Position, last: int, along: Along) -> list[Entry]:
        """At least one entry, once it is sure that they follow on from what the reader has."""
        entries = self._store.games.entries(game_id, max(after.seq + (after.commit is None), 1), last, along)
        if entries and after.commit is not None:
            known = entries.pop(0)
            if Position(known.seq, known.commit) != after:
                raise history_changed()
        if not entries:
            raise history_changed()
        return entries


def _with_own(profiles: dict[str, Profile], caller: Caller) -> dict[str, Profile]:
    """The caller's own profile came with their token."""
    return profiles | {caller.player_id: caller.profile} if caller.player_id and caller.profile else profiles


def position_in(event_id: str) -> Position:
    if form := _EVENT_ID.fullmatch(event_id.strip()):
        return Position(int(form[1]), form[2])
    raise history_changed()


def work_for_views(game: Game, after: int, most: int | None = None) -> int:
    """What it costs to give views to the events past `after`, in events of history.

    The game at `after` is folded from the start, unless it is so recent that a checkpoint serves.
    """
    behind = max(game.version - after, 0)
    folded = after if behind and (game.ended or behind > _RECENT) else 0
    return folded + _EVENTS_A_VIEW * min(behind, most or behind)


def history_changed() -> Refusal:
    return Refusal(
        "history_changed", "This game's log does not hold the event that you last saw. Load it anew."
    )
