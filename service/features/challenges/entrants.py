"""Working out again who is left out of each challenge. Redis is the truth about who has been deleted."""

from service.features.challenges.board_results import board_results
from service.history import bulk
from service.history.history import History
from service.history.tables import deleted_entrants
from service.store.store import Store


def rebuild_deleted_entrants(store: Store, history: History) -> int:
    """While serving if need be. Returns how many rows were wrong or missing."""
    wrong = 0
    with history.database.transaction("read") as db:
        for rows in bulk.batches(db, deleted_entrants):
            players = store.players.load({row.player_id for row in rows})
            for row in (row for row in rows if row.player_id in players):
                history.standings.let_back(row.challenge_id, row.player_id)
                wrong += 1
        for rows in bulk.batches(db, board_results):
            players = store.players.load({row.player_id for row in rows})
            gone = {(row.challenge_id, row.player_id) for row in rows if row.player_id not in players}
            wrong += history.standings.leave_out(gone)
    return wrong
