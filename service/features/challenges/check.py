"""The challenges' part of a check. It follows the projections', from which standings are worked out."""

from domain.competition.challenges import board_game
from domain.refusals import Invalid
from service.admin.check.findings import Findings
from service.admin.progress import Progress
from service.app.services import Services
from service.features.challenges.board_results import board_results
from service.features.challenges.entrants import Entrants
from service.features.challenges.repository import challenge_in, recount
from service.features.challenges.standings import Standings
from service.features.challenges.tables import challenges, player_challenges
from service.history import bulk
from service.store import keys
from service.store.damage import Unreadable


def check_challenges(services: Services, found: Findings, progress: Progress) -> None:
    history, entrants = services.history, services.of(Entrants)
    with found.about("The challenges' deleted players"):
        found.rebuilt["listings"] += entrants.rebuild_deleted()
    with history.database.transaction("read") as db:
        done, total = 0, bulk.size(db, challenges)
        for rows in bulk.batches(db, challenges):
            for row in rows:
                with found.about(f"Challenge {row.id}"):
                    challenge = challenge_in(row._mapping)
                    try:
                        board_game(challenge, 1, challenge.id)
                    except Invalid as refusal:
                        raise Unreadable(f"its boards cannot be dealt ({refusal.detail})") from None
                    found.rebuilt["standings"] += services.of(Standings).check(challenge)
            progress("Challenges", done := done + len(rows), total)
        for rows in bulk.batches(db, player_challenges):
            listed = {row.player_id for row in rows if keys.is_id(row.player_id)}
            for player_id in listed - services.store.players.profiles(listed).keys():
                entrants.player_changed(player_id, deleted=True)
                found.rebuilt["listings"] += 1
        for rows in bulk.batches(db, board_results):
            found.rebuilt["entrants"] += entrants.enter({(row.challenge_id, row.player_id) for row in rows})
    found.rebuilt["entrants"] += history.database.write(recount)
