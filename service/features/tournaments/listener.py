"""Who may see a tournament's tables, and what results, bans and deletions mean for it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, delete, select, update

from domain.competition.tournaments.games import round_of, tournament_of
from domain.competition.tournaments.tournament import orphaned
from domain.refusals import Refusal
from domain.visibility import Json, Viewer
from service.app.ended.recording import HOUSEKEEPING_MS
from service.app.listener import Listener
from service.app.services import Services
from service.features.tournaments import repository
from service.features.tournaments.queries import Queries
from service.features.tournaments.tables import entries, tournaments
from service.features.tournaments.upkeep import Upkeep
from service.store.games.snapshots import StoredGame


class TournamentListener(Listener):
    def __init__(self, services: Services) -> None:
        self._services, self._store, self._database = services, services.store, services.history.database

    def may_see(self, stored: StoredGame, viewer: Viewer) -> bool:
        """Only the tournament tells a table's id, so that is the invitation too."""
        created = stored.game.created
        if (tournament_id := tournament_of(created.origin)) is None:
            return False
        if not created.sealed:
            return True
        if not stored.game.ended:
            return False
        with suppress(Refusal):  # The database has gone back to before it.
            tournament = self._database.read(lambda db: repository.load(db, tournament_id)).tournament
            return not tournament.is_sealed(round_of(stored.id))
        return False

    def recorded(self, ended: Sequence[StoredGame]) -> None:
        for tournament_id in {tournament_of(stored.game.created.origin) for stored in ended}:
            if tournament_id:
                self._services.of(Upkeep).wake(tournament_id)

    def player_changed(self, player_id: str, deleted: bool) -> None:
        entered = select(entries.c.tournament_id).where(entries.c.player_id == player_id)
        organised = select(tournaments.c.id).where(tournaments.c.organiser_id == player_id)
        naming = select(entries.c.tournament_id).where(entries.c.partner_id == player_id)
        query = entered.union(organised, naming) if deleted else entered
        for tournament_id in self._database.read(lambda db: db.scalars(query).all()):
            self._database.write(partial(_outdate, tournament_id, player_id if deleted else None))
            self._services.of(Upkeep).wake(tournament_id)

    def export_of(self, player_id: str, by_operator: bool) -> Json:
        return {"tournaments": self._services.of(Queries).all_of(player_id)}

    def keep_house(self, now: int) -> bool:
        for tournament_id in self._database.read(lambda db: repository.due(db, now + HOUSEKEEPING_MS)):
            self._services.of(Upkeep).wake(tournament_id)
        return False


def _outdate(tournament_id: str, deleted_id: str | None, db: Connection) -> None:
    """Whoever next reads the standings works them out."""
    stored = repository.load(db, tournament_id, lock=True)
    tournament, its = stored.tournament, entries.c.tournament_id == tournament_id
    if deleted_id:
        db.execute(delete(entries).where(its, entries.c.player_id == deleted_id))
        db.execute(update(entries).where(its, entries.c.partner_id == deleted_id).values(partner_id=None))
        tournament = orphaned(tournament) if tournament.organiser_id == deleted_id else tournament
    repository.save(db, stored, tournament=tournament, rank_at=0)
