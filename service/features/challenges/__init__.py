"""Challenges: duplicate play, in which everyone holds the same cards against the same bots."""

from service.feature import Feature, Job
from service.features.challenges import backup, board_results
from service.features.challenges.boards import Boards
from service.features.challenges.check import check_challenges
from service.features.challenges.entrants import Entrants
from service.features.challenges.standings import Standings

CHALLENGES = Feature(
    routes=f"{__name__}.routes:routes",
    listeners=[Boards, Entrants],
    projections=[board_results.PROJECTION],
    jobs=[
        Job("standings", lambda services, id_: services.of(Standings).refresh(id_), seconds=120, at_once=2)
    ],
    saved_tables=backup.TABLES,
    after_restore=lambda services: services.of(Entrants).rebuild_deleted(),
    check=check_challenges,
    needs_database=True,
)
