"""The tournaments' part of a check."""

from contextlib import suppress

from domain.competition.tournaments.games import table_game, table_rules
from domain.refusals import Invalid
from service.admin.check.findings import Findings
from service.admin.progress import Progress
from service.app.services import Services
from service.features.tournaments import repository
from service.features.tournaments.listener import TournamentListener
from service.features.tournaments.standings import Standings
from service.features.tournaments.tables import entries, tournaments
from service.history import bulk
from service.store.damage import Unreadable
from service.store.errors import Conflict


def check_tournaments(services: Services, found: Findings, progress: Progress) -> None:
    with services.history.database.transaction("read") as db:
        for table, column in ((entries, "player_id"), (tournaments, "organiser_id")):
            for rows in bulk.batches(db, table):
                named = {id_ for row in rows if (id_ := getattr(row, column))}
                for player_id in named - services.store.players.existing(named):
                    services.of(TournamentListener).player_changed(player_id, deleted=True)
                    found.rebuilt["listings"] += 1
        done, total = 0, bulk.size(db, tournaments)
        for rows in bulk.batches(db, tournaments):
            for row in rows:
                with found.about(f"Tournament {row.id}"), suppress(Conflict):  # A server is seeing to it.
                    stored = repository.stored_in(row)
                    tournament = stored.tournament
                    try:
                        table_game(tournament, 1, bots := (None,) * table_rules(tournament).players)
                    except Invalid as refusal:
                        raise Unreadable(f"its tables cannot be dealt ({refusal.detail})") from None
                    rounds = repository.rounds_of(db, row.id)[: tournament.round]
                    seated = [len(repository.seatings(db, row.id, len(bots), r.round)) for r in rounds]
                    if len(rounds) != tournament.round or seated != [r.tables for r in rounds]:
                        raise Unreadable("some of its rounds or seats are missing")
                    _, wrong = services.of(Standings).work_out(stored)
                    found.rebuilt["standings"] += bool(wrong) and stored.rank_at is None
            progress("Tournaments", done := done + len(rows), total)
