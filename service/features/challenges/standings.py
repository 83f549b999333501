"""A challenge's standings, which a worker keeps up to date, and the results of its boards."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from domain.competition.challenges import Challenge
from domain.competition.standings import Standing, matchpoints, standings
from domain.refusals import Refusal
from domain.visibility import Json
from domain.visibility.challenges import shown_board_result, shown_standing
from domain.visibility.views import Profile
from service.app.auth import Caller
from service.app.services import Services
from service.features.challenges.board_ids import board_game_id
from service.features.challenges.boards import Boards
from service.features.challenges.repository import ChallengeRepository
from service.features.challenges.standings_repository import BoardResult, Freshness, StandingsRepository
from service.time_slicing import paced

Row = TypeVar("Row", bound=Standing | BoardResult)

SETTLED_MS = 60_000
"""A move is stamped when it is decided, so one that was in time can be stored a little after the close."""
OVERDUE_MS = 10_000
"""A reader works the standings out if there are none, or if they lack an entry this old."""

_LEAST_PAUSE_MS = 500
_PAUSES = 4
"""After working them out, a worker waits this many times the CPU time that it took."""
_AT_ONCE = 64


class Standings:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._recording = services.recording
        self._boards = services.of(Boards)
        self._challenges = ChallengeRepository(services.history.database)
        self._repository = StandingsRepository(services.history.database)
        self._working: dict[str, threading.Lock] = {}

    def page(self, challenge: Challenge, caller: Caller, skip: int, limit: int) -> Json:
        for again in (False, True):
            self._bring_up_to_date(challenge, at_once=again)
            places, you = self._repository.page(challenge.id, skip, limit + 1, caller.player_id)
            profiles, whole = self._profiles(challenge, [*places, you])
            if whole:
                break
        return _page(places, you, skip, limit, profiles, shown_standing)

    def board(self, challenge: Challenge, board: int, caller: Caller, skip: int, limit: int) -> Json:
        if not 1 <= board <= challenge.boards:
            raise Refusal("not_found", f"This challenge has boards 1 to {challenge.boards}.")
        if not self._boards.is_open_to(challenge, board, caller.viewer()):
            raise Refusal(
                "forbidden", f"Until the challenge closes, only those who played board {board} out see this."
            )
        if (
            challenge.is_closed(self._store.clock.now())
            and not self._repository.freshness(challenge.id).final
        ):
            self._record_waiting(challenge)
        own_game_id = board_game_id(challenge, board, caller.player_id) if caller.player_id else None
        for _ in range(2):
            rows, you, leads = self._repository.board(challenge, board, skip, limit + 1, own_game_id)
            profiles, whole = self._profiles(challenge, [*rows, you])
            if whole:
                break
        points = matchpoints(leads)

        def shown(row: BoardResult, profile: Profile) -> Json:
            percent = points.percent(row.lead if row.counted else None)
            return shown_board_result(row.player_id, row.game_id, row.lead, percent, row.counted, profile)

        return _page(rows, you, skip, limit, profiles, shown)

    def refresh(self, challenge_id: str) -> None:
        """A worker's part. The challenge stays due for as long as results keep coming."""
        schedule, began = self._store.schedule, time.thread_time()
        stored = self._challenges.load(challenge_id)
        if stored and (freshness := self._repository.freshness(challenge_id)).is_stale:
            self._work_out(stored.challenge, freshness, freshness.final)
            pause = max(_LEAST_PAUSE_MS, round(_PAUSES * 1000 * (time.thread_time() - began)))
            schedule.put_off("standings", challenge_id, self._store.clock.now() + pause)
            schedule.announce("standings", challenge_id)
            return
        schedule.remove("standings", challenge_id)
        if stored and self._repository.freshness(challenge_id).is_stale:  # A result came just before that.
            schedule.ask_for("standings", [challenge_id])

    def check(self, challenge: Challenge) -> bool:
        """Whether the standings that were kept were wrong, and have been replaced."""
        before = self._repository.freshness(challenge.id)
        if before.position is None or before.position < before.latest:
            return False
        ranked = self._ranked(challenge)
        if before.position == before.latest and self._repository.are_kept(challenge.id, ranked):
            return False
        if self._repository.freshness(challenge.id).latest != before.latest:
            return False
        self._repository.drop(challenge.id)
        self._repository.keep(challenge.id, before.latest, before.final, ranked)
        return True

    def _profiles(self, challenge: Challenge, rows: Sequence[Row | None]) -> tuple[dict[str, Profile], bool]:
        """And whether all have one. Redis is the truth, so any who have none are left out from now on."""
        player_ids = {row.player_id for row in rows if row}
        profiles = self._store.players.profiles(player_ids)
        if self._repository.leave_out([(challenge.id, id_) for id_ in player_ids - profiles.keys()]):
            self._store.schedule.ask_for("standings", [challenge.id])
        return profiles, len(profiles) == len(player_ids)

    def _bring_up_to_date(self, challenge: Challenge, at_once: bool) -> None:
        """Unless `at_once`, an open challenge's latest changes are left to a worker."""
        now, freshness = self._store.clock.now(), self._repository.freshness(challenge.id)
        closed = challenge.is_closed(now)
        if closed and not freshness.final:
            self._record_waiting(challenge)
            freshness = self._repository.freshness(challenge.id)
        final = now >= challenge.closes_at + SETTLED_MS

        def is_wanted(found: Freshness) -> bool:
            overdue = closed or found.position is None or now >= found.latest_ended_at + OVERDUE_MS
            return (found.is_stale and (overdue or at_once)) or (final and not found.final)

        if is_wanted(freshness):
            # A crowd comes at the close, and one in each process does the work for all.
            with self._working.setdefault(challenge.id, threading.Lock()):
                try:
                    if is_wanted(freshness := self._repository.freshness(challenge.id)):
                        self._work_out(challenge, freshness, final)
                finally:
                    self._working.pop(challenge.id, None)

    def _record_waiting(self, challenge: Challenge) -> None:
        """Do the recorder's work for this challenge's games, however far behind it is."""
        waiting = iter(self._store.handover.waiting())
        while batch := list(islice(waiting, _AT_ONCE)):
            games = [s for s in self._store.games.load_many(batch).values() if s and s.game.ended]
            self._recording.record([s for s in games if s.game.created.challenge_id == challenge.id])

    def _work_out(self, challenge: Challenge, freshness: Freshness, final: bool) -> None:
        self._repository.keep(challenge.id, freshness.latest, final, self._ranked(challenge))

    def _ranked(self, challenge: Challenge) -> list[Standing]:
        attempts, deleted = self._repository.attempts(challenge), self._repository.deleted(challenge.id)
        return standings(attempts, challenge.boards, deleted, paced)


def _page(
    rows: Sequence[Row],
    you: Row | None,
    skip: int,
    limit: int,
    profiles: Mapping[str, Profile],
    show: Callable[[Row, Profile], Json],
) -> Json:
    """`rows` has one more than `limit` if there is a next page."""

    def shown(row: Row | None) -> Json | None:
        return show(row, profiles[row.player_id]) if row and row.player_id in profiles else None

    return {
        "items": list(filter(None, map(shown, rows[:limit]))),
        "next": str(skip + limit) if len(rows) > limit else None,
        "you": shown(you),
    }
