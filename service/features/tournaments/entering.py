"""Entering a tournament, naming a partner, withdrawing and being removed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection, func, select

from domain.commands import Kick
from domain.competition.tournaments.entries import Entries, Entry, entered, left, with_partner
from domain.competition.tournaments.games import table_id
from domain.competition.tournaments.tournament import MAX_ENTRANTS, Tournament, check_not_ended
from domain.refusals import Fault, Invalid, Refusal
from domain.variants import require_installed
from domain.visibility import Viewer
from service.app.auth import Caller
from service.app.play.games import check_same_request
from service.app.services import Services
from service.features.tournaments import repository
from service.features.tournaments.listener import TournamentListener
from service.features.tournaments.organising import is_organiser
from service.features.tournaments.rounds import Rounds
from service.features.tournaments.standings import Standings, make_place
from service.features.tournaments.tables import entries
from service.features.tournaments.upkeep import Upkeep
from service.history.database import upsert
from service.limits.definitions import ENTRIES
from service.store.games.idempotency import IdempotencyKey

Decision = Callable[[Tournament, Entries], Entry]


class Entering:
    def __init__(self, services: Services) -> None:
        self._store, self._games, self._limiter = services.store, services.games, services.rate_limiter
        self._database, self._upkeep = services.history.database, services.of(Upkeep)
        self._rounds, self._standings = services.of(Rounds), services.of(Standings)
        self._listener = services.of(TournamentListener)

    def enter(
        self, tournament_id: str, player_id: str, key: IdempotencyKey | None, partner_id: str | None = None
    ) -> bool:
        """Whether an earlier request with this key did it."""
        now = self._store.clock.now()

        def was_done(db: Connection) -> bool:
            repository.load(db, tournament_id)
            own = select(entries).filter_by(tournament_id=tournament_id, player_id=player_id)
            if key and (row := db.execute(own.filter_by(once=key.id)).first()):
                check_same_request(row.fingerprint, key)
                return True
            return False

        if self._database.read(was_done):
            return True
        self._admit(player_id, partner_id)
        try:
            self._change(
                tournament_id,
                player_id,
                partner_id,
                lambda t, e: entered(t, e, player_id, partner_id, now),
                key,
            )
        except Refusal:  # Perhaps because of the entry that the same request has just made.
            if self._database.read(was_done):
                return True
            raise
        # A ban or a deletion that came meanwhile found no entry.
        player = self._store.players.load([player_id]).get(player_id)
        if player is None or player.is_banned(now):
            self._listener.player_changed(player_id, deleted=player is None)
        return False

    def name_partner(self, tournament_id: str, player_id: str, partner_id: str | None = None) -> None:
        self._admit(player_id, partner_id)
        self._change(
            tournament_id, player_id, partner_id, lambda t, e: with_partner(t, e, player_id, partner_id)
        )

    def leave(self, tournament_id: str, player_id: str, caller: Caller) -> None:
        """One who withdraws may play their table out. One who is removed may not."""
        is_removed = player_id != caller.player_id

        def decide(tournament: Tournament, found: Entries) -> Entry:
            if is_removed and not is_organiser(tournament, caller):
                raise Refusal("forbidden", "Only the tournament's organiser may remove another player.")
            if is_removed:
                caller.require_scope("host")
            check_not_ended(tournament)
            return left(found, player_id, is_removed)

        tournament = self._change(tournament_id, player_id, None, decide)
        if is_removed and tournament.in_play:
            self._unseat(tournament, player_id)

    def _admit(self, player_id: str, partner_id: str | None) -> None:
        self._limiter.spend(ENTRIES, player_id)
        if partner_id and not self._store.players.existing({partner_id}):
            raise Invalid(Fault("/partner_id", "There is no such player."))

    def _change(
        self,
        tournament_id: str,
        player_id: str,
        partner_id: str | None,
        decide: Decision,
        key: IdempotencyKey | None = None,
    ) -> Tournament:
        def change(db: Connection) -> Tournament:
            stored = repository.load(db, tournament_id, lock=True)
            tournament = stored.tournament
            require_installed(tournament.variant)
            found = repository.entries_of(db, tournament_id, [player_id, partner_id or player_id])
            before, after = found.get(player_id), decide(tournament, found)
            joins = after.status == "entered" and (before is None or before.status != "entered")
            if joins and not after.has_played and _count_ranked(db, tournament_id) >= MAX_ENTRANTS:
                raise Refusal("tournament_full", f"A tournament has at most {MAX_ENTRANTS:,} entrants.")
            row = vars(after) | (repository.key_columns(key) if joins else {})
            rank_at = stored.rank_at
            if joins and not after.has_played:
                row["rank"] = make_place(db, tournament)
                tournament = replace(tournament, players=tournament.players + 1)
            elif before is None or before.status != after.status:
                rank_at = 0
            statement = upsert(db, entries).values(percent=0, lead=0, **row)
            db.execute(statement.on_conflict_do_update(index_elements=entries.primary_key.columns, set_=row))
            return repository.save(db, stored, tournament=tournament, rank_at=rank_at).tournament

        self._standings.fresh(tournament_id)  # Or a crowd would keep spoiling a reader's working out.
        changed = self._database.write(change)
        self._upkeep.wake(tournament_id)
        return changed

    def _unseat(self, tournament: Tournament, player_id: str) -> None:
        self._rounds.deal(tournament)  # Or they would be seated afterwards.
        table = self._database.read(
            lambda db: repository.table_of(db, tournament.id, tournament.round, player_id)
        )
        game = (
            None if table is None else self._store.games.load(table_id(tournament, tournament.round, table))
        )
        if game and (seat := game.game.seat_of(player_id)) is not None:
            with suppress(Refusal):  # It has ended.
                self._games.execute(game, Viewer(operator=True), lambda _: Kick(None, seat))


def _count_ranked(db: Connection, tournament_id: str) -> int:
    row = entries.c
    counted = row.tournament_id == tournament_id, (row.status == "entered") | row.has_played
    return db.execute(select(func.count()).where(*counted)).scalar_one()
