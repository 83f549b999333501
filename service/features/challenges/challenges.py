"""Making, finding and playing challenges."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from domain.commands import TakeSeat
from domain.competition.challenges import DAILY_LEVEL, USUAL_BOARDS, Challenge, board_game, board_options
from domain.competition.seasons import day_at, end_of
from domain.refusals import Refusal
from domain.terms import Level
from domain.variants import VARIANTS
from domain.visibility import Json
from domain.visibility.challenges import shown_challenge
from service.app.auth import Caller
from service.app.play.games import ATTEMPTS, TOO_BUSY, CommandResult, check_same_request
from service.app.services import Services
from service.features.challenges.board_ids import board_game_id
from service.features.challenges.boards import Boards
from service.features.challenges.repository import ChallengeRepository, StoredChallenge
from service.limits.definitions import CHALLENGES
from service.store import keys
from service.store.errors import Conflict, Unavailable
from service.store.games.idempotency import KEPT_SECONDS, AlreadyDone, IdempotencyKey
from service.store.games.indexes import created_at_in, entry_at, game_id_in

USUAL_OPEN_SECONDS = 3 * 86_400

_OPERATOR = "operator"
_LAST_TIME = 10**13 - 1
"""In a list, today's daily challenges stand as if they were made at the end of time."""


class Challenges:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._games = services.games
        self._limiter = services.rate_limiter
        self._zone = ZoneInfo(services.settings.time_zone)
        self._boards = services.of(Boards)
        self._repository = ChallengeRepository(services.history.database)

    def create(
        self,
        caller: Caller,
        idempotency_key: IdempotencyKey | None,
        variant: str,
        options: Mapping[str, object] | None = None,
        boards: int = USUAL_BOARDS,
        level: Level = "normal",
        closes_in_seconds: int = USUAL_OPEN_SECONDS,
    ) -> tuple[StoredChallenge, bool]:
        """The challenge, and whether an earlier request with this key made it."""
        repository, now, key = self._repository, self._store.clock.now(), idempotency_key
        challenge = _new(variant, options or {}, boards, level, now, now + closes_in_seconds * 1000)
        stored = repository.made_once([key.id]).get(key.id) if key else None
        if stored and now >= stored.challenge.created_at + KEPT_SECONDS * 1000:
            repository.release(stored.challenge.id)
            stored = None
        if stored is None:
            if caller.player_id:
                self._limiter.spend(CHALLENGES, caller.player_id)
            once = (key.id, key.fingerprint) if key else (None, None)
            stored = repository.add(challenge, caller.player_id or _OPERATOR, *once)
        if key:
            check_same_request(stored.fingerprint or "", key)
        return stored, stored.challenge.id != challenge.id

    def load(self, challenge_id: str) -> StoredChallenge:
        if (stored := self._repository.load(challenge_id)) is None:
            raise Refusal("not_found", "There is no such challenge.")
        return stored

    def shown(self, found: Sequence[StoredChallenge], caller: Caller) -> list[Json]:
        challenges, now = [stored.challenge for stored in found], self._store.clock.now()
        played = self._boards.played(challenges, caller.player_id) if caller.player_id else None
        return [
            shown_challenge(stored.challenge, now, stored.players, played[place] if played else None)
            for place, stored in enumerate(found)
        ]

    def page(self, caller: Caller, cursor: str | None, limit: int) -> Json:
        """Today's daily challenges, and then the caller's own, newest first."""
        dailies = self.dailies()
        listed = {(_LAST_TIME - place, stored.challenge.id): stored for place, stored in enumerate(dailies)}
        before = (created_at_in(cursor), game_id_in(cursor)) if cursor else None
        if owner_id := caller.player_id or (_OPERATOR if caller.operator else None):
            today = {stored.challenge.id for stored in dailies}
            own = self._repository.of_player(owner_id, before, limit + len(dailies) + 1)
            listed |= {
                (s.challenge.created_at, s.challenge.id): s for s in own if s.challenge.id not in today
            }
        places = [place for place in listed if before is None or place < before]
        following = entry_at(*places[limit - 1]) if len(places) > limit else None
        return {"items": self.shown([listed[place] for place in places[:limit]], caller), "next": following}

    def dailies(self) -> list[StoredChallenge]:
        """Today's, one for each variant. The first to ask makes them, and the database lets only one.

        After a change of time zone, one that is open runs its course, whichever day it was made for. The
        next is that of the first day that has had none. So there is always just one, and no day has two.
        """
        repository, now = self._repository, self._store.clock.now()
        today = day_at(now, self._zone)
        days = [today + timedelta(ahead) for ahead in range(-2, 3)]  # Zones are up to 26 hours apart.
        names = [name for name, variant in VARIANTS.items() if variant.daily]
        found = repository.made_once([_daily_text(day, name) for day in days for name in names])

        def current(name: str) -> StoredChallenge:
            made = {day: found.get(_daily_text(day, name)) for day in days}
            for stored in made.values():
                if stored and not stored.challenge.is_closed(now):
                    return stored
            day = next(day for day in days if day >= today and not made[day])
            challenge = _new(name, {}, USUAL_BOARDS, DAILY_LEVEL, now, end_of(day, self._zone), daily=True)
            return repository.add(challenge, None, _daily_text(day, name))

        return list(map(current, names))

    def play(
        self, challenge_id: str, player_id: str, idempotency_key: IdempotencyKey | None
    ) -> CommandResult:
        """The player's first board that has not ended, which is made if need be."""
        challenge = self.load(challenge_id).challenge
        try:
            result = self._next_board(challenge, player_id, idempotency_key)
        except AlreadyDone as done:
            result = self._games.answer_again(done, idempotency_key)
        with suppress(Unavailable):  # The board exists, and recording it will enter them.
            self._repository.enter([(challenge.id, player_id)])
        return result

    def _next_board(self, challenge: Challenge, player_id: str, key: IdempotencyKey | None) -> CommandResult:
        for _ in range(ATTEMPTS):
            (played,) = self._boards.played([challenge], player_id)
            # Only now, when the same request cannot still be given an earlier board.
            self._store.games.recall_anywhere(key)
            if challenge.is_closed(self._store.clock.now()):
                raise Refusal("challenge_over", "This challenge has closed.")
            if len(played) == challenge.boards:
                raise Refusal("challenge_over", "You have played every board of this challenge.")
            if self._boards.was_begun_before(challenge, player_id):
                raise Refusal("challenge_over", "You had your attempt, as a player who has been deleted.")
            game_id = board_game_id(challenge, board := len(played) + 1, player_id)
            stored = self._store.games.load(game_id, archived=False)
            # If it has ended and left Redis since `played` was read, the append still knows of it.
            with suppress(Conflict):
                if stored is None:
                    created = board_game(challenge, board, player_id)
                    return CommandResult(game_id, self._games.begin(game_id, created, key).game)
                if not stored.game.ended:
                    # They have the seat already, so this only keeps the key.
                    return CommandResult(game_id, self._games.apply(stored, TakeSeat(player_id), key).game)
        raise Unavailable(TOO_BUSY)


def _daily_text(day: date, variant: str) -> str:
    return f"daily:{(day - date(1970, 1, 1)).days}:{variant}"


def _new(
    variant: str,
    options: Mapping[str, object],
    boards: int,
    level: Level,
    now: int,
    closes_at: int,
    daily: bool = False,
) -> Challenge:
    seed, secret, full = secrets.token_hex(32), secrets.token_hex(32), board_options(variant, options)
    return Challenge(keys.new_id(), variant, full, boards, level, daily, now, closes_at, seed, secret)
