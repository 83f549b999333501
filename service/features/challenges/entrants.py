"""Keeping each challenge's players in step with results and deletions. Redis is the truth about the last."""

from collections.abc import Sequence

from service.app.listener import Listener
from service.app.services import Services
from service.features.challenges.board_results import board_results
from service.features.challenges.repository import ChallengeRepository, forget
from service.features.challenges.standings_repository import StandingsRepository
from service.features.challenges.tables import deleted_entrants
from service.history import bulk
from service.history.feed import FeedEntry
from service.store.games.snapshots import StoredGame


class Entrants(Listener):
    def __init__(self, services: Services) -> None:
        self._store, self._database = services.store, services.history.database
        self._challenges = ChallengeRepository(self._database)
        self._standings = StandingsRepository(self._database)

    def recorded(self, ended: Sequence[StoredGame]) -> None:
        boards = [stored.game.created for stored in ended if stored.game.created.challenge_id]
        if entrants := {(board.challenge_id or "", board.creator_id or "") for board in boards}:
            self.enter(entrants)  # The database may have been down when a board was begun.
            self._store.schedule.ask_for("standings", {challenge_id for challenge_id, _ in entrants})

    def voided(self, entry: FeedEntry) -> None:
        self._store.schedule.ask_for("standings", filter(None, [entry.result.challenge_id]))

    def player_changed(self, player_id: str, deleted: bool) -> None:
        if deleted:
            self._store.schedule.ask_for("standings", self._database.write(lambda db: forget(db, player_id)))

    def enter(self, entrants: set[tuple[str, str]]) -> int:
        """Each is a challenge's id and a player's, who may have been deleted. Returns how many are new."""
        players = self._store.players.existing({player_id for _, player_id in entrants})
        return self._challenges.enter([entrant for entrant in entrants if entrant[1] in players])

    def rebuild_deleted(self) -> int:
        """While serving if need be. Returns how many rows were wrong or missing."""
        wrong = 0
        with self._database.transaction("read") as db:
            for rows in bulk.batches(db, deleted_entrants):
                players = self._store.players.load({row.player_id for row in rows})
                for row in (row for row in rows if row.player_id in players):
                    self._standings.let_back(row.challenge_id, row.player_id)
                    wrong += 1
            for rows in bulk.batches(db, board_results):
                players = self._store.players.load({row.player_id for row in rows})
                gone = {(row.challenge_id, row.player_id) for row in rows if row.player_id not in players}
                wrong += self._standings.leave_out(gone)
        return wrong
