"""Tournaments: Swiss rounds of ordinary or duplicate tables, which the server seats."""

from service.feature import Feature, Job
from service.features.tournaments import backup, standings
from service.features.tournaments.check import check_tournaments
from service.features.tournaments.listener import TournamentListener
from service.features.tournaments.upkeep import JOB, Upkeep

TOURNAMENTS = Feature(
    routes=f"{__name__}.routes:routes",
    listeners=[TournamentListener],
    projections=[standings.PROJECTION],
    jobs=[Job(JOB, lambda services, id_: services.of(Upkeep).run(id_), seconds=120, at_once=2)],
    saved_tables=backup.TABLES,
    after_restore=lambda services: services.of(Upkeep).resume(),
    check=check_tournaments,
    needs_database=True,
)
