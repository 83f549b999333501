"""What an organiser does: making a tournament, starting its rounds and calling it off."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from domain.competition.tournaments.games import check_tables, table_options
from domain.competition.tournaments.tournament import (
    MAX_WAIT_SECONDS,
    Tournament,
    called_off,
    check_can_go_on,
    check_not_ended,
)
from domain.parsing import timestamp
from domain.refusals import Fault, Invalid, Refusal
from service.app.auth import Caller
from service.app.play.games import ATTEMPTS, check_same_request
from service.app.services import Services
from service.features.tournaments import repository
from service.features.tournaments.repository import Stored
from service.features.tournaments.rounds import Rounds
from service.features.tournaments.standings import TOO_BUSY, Standings
from service.features.tournaments.upkeep import Upkeep
from service.limits.definitions import TOURNAMENTS
from service.store import keys
from service.store.errors import Conflict, Unavailable
from service.store.games.idempotency import IdempotencyKey
from service.store.jobs.schedule import LEASE_MS

_LATE_MS = 300_000
"""A `starts_at` may be this far past, since clocks differ and a request may be slow."""


class Organising:
    def __init__(self, services: Services) -> None:
        self._store, self._limiter = services.store, services.rate_limiter
        self._database = services.history.database
        self._rounds, self._standings = services.of(Rounds), services.of(Standings)
        self._upkeep = services.of(Upkeep)

    def create(
        self,
        caller: Caller,
        key: IdempotencyKey | None,
        variant: str,
        options: Mapping[str, object] | None = None,
        deals: int | None = None,
        **terms: Any,
    ) -> tuple[str, bool]:
        """Its id, and whether an earlier request with this key made it."""
        if caller.player_id and terms.get("metadata"):
            raise Refusal("forbidden", "Only the operator may set metadata.")
        new_id, made = keys.new_id(), key and self._database.read(lambda db: repository.made_with(db, key))
        if not made:
            now, full = self._store.clock.now(), table_options(variant, options or {}, deals)
            terms |= {"variant": variant, "options": full, "waiting_since": now}
            tournament = Tournament(new_id, caller.player_id, now, secrets.token_hex(32), **terms)
            _check_start(tournament)
            check_tables(tournament)
            if caller.player_id:
                self._limiter.spend(TOURNAMENTS, caller.player_id)
            self._database.write(lambda db: repository.add(db, tournament, key))
            made = key and self._database.read(lambda db: repository.made_with(db, key))
        if made:
            check_same_request(made.fingerprint, key)
        self._upkeep.wake(tournament_id := made.id if made else new_id)
        return tournament_id, tournament_id != new_id

    def start_round(
        self,
        tournament_id: str,
        caller: Caller,
        key: IdempotencyKey | None,
        force: bool = False,
        round: int | None = None,
    ) -> tuple[int | None, bool]:
        """The round, or None if `force` ended the last; and whether an earlier request started it."""
        for _ in range(ATTEMPTS):
            stored = self._standings.fresh(tournament_id)
            check_organiser(stored.tournament, caller)
            if done := self._started_before(stored.tournament, key, round):
                self._finish(stored)
                return done, True
            if force and stored.tournament.round < stored.tournament.rounds:
                check_can_go_on(stored.tournament)  # Before any table is ended.
            # If a rival starts it meanwhile, `force` must not end that one too.
            round = stored.tournament.round + 1
            self._upkeep.wake(tournament_id, self._store.clock.now() + LEASE_MS)  # In case this process dies.
            try:
                with suppress(Conflict):
                    stored = self._rounds.settle(stored, force)
                    if stored.tournament.round >= round:
                        continue
                    if force and stored.tournament.status == "finished":
                        return None, False
                    self._rounds.deal(self._rounds.start(stored, key).tournament)
                    return round, False
            finally:
                self._upkeep.wake(tournament_id)
        raise Unavailable(TOO_BUSY)

    def call_off(self, tournament_id: str, caller: Caller) -> None:
        def end(db: Connection) -> Stored:
            stored = repository.load(db, tournament_id, lock=True)
            check_organiser(stored.tournament, caller)
            return repository.save(db, stored, tournament=called_off(stored.tournament))

        self._finish(self._database.write(end))

    def _started_before(
        self, tournament: Tournament, key: IdempotencyKey | None, wanted: int | None
    ) -> int | None:
        for earlier in self._database.read(lambda db: repository.rounds_of(db, tournament.id)) if key else ():
            if key and earlier.once == key.id:
                check_same_request(earlier.fingerprint or "", key)
                return earlier.round
        if wanted and wanted > tournament.round + 1:
            check_not_ended(tournament)
            raise Invalid(Fault("/round", f"The next round is {tournament.round + 1}, not {wanted}."))
        return wanted if wanted and wanted <= tournament.round else None

    def _finish(self, stored: Stored) -> None:
        """What a worker would do a moment later, so that the caller finds it done."""
        self._upkeep.wake(stored.tournament.id)
        with suppress(Conflict):
            self._rounds.settle(stored)


def is_organiser(tournament: Tournament, caller: Caller) -> bool:
    return caller.viewer().operator or (
        caller.player_id is not None and caller.player_id == tournament.organiser_id
    )


def check_organiser(tournament: Tournament, caller: Caller) -> None:
    if not is_organiser(tournament, caller):
        raise Refusal("forbidden", "Only the tournament's organiser may do this.")


def _check_start(tournament: Tournament) -> None:
    now, starts_at = tournament.created_at, tournament.starts_at
    if starts_at is not None and not now - _LATE_MS <= starts_at <= now + 12 * MAX_WAIT_SECONDS * 1000:
        detail = f"Expected a time within the next 360 days. It is now {timestamp(now)}."
        raise Invalid(Fault("/starts_at", detail))
