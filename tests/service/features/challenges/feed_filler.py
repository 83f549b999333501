"""A challenge's results put straight into the feed, for fields that would take too long to play."""

from domain.competition.results import Result, SeatResult
from service.features.challenges.board_ids import board_game_id
from service.features.challenges.challenges import Challenges
from service.features.challenges.standings import Standings
from service.history import feed
from service.history.projections import follow


def record(api, made, leads):
    """`leads` has one for each board played, by player id. The standings are then worked out."""
    challenge, now = api.services.of(Challenges).load(made["id"]).challenge, api.store.clock.now()

    def append(db):
        entries, last = [], feed.lock(db)
        for player_id, own in leads.items():
            for number, lead in enumerate(own, 1):
                seats = (SeatResult(0, 0, player_id, None, "won", lead, {}),)
                result = Result(
                    "spades", {}, "finished", None, False, now, now, 1, (), (), seats, challenge_id=made["id"]
                )
                game_id = board_game_id(challenge, number, player_id)
                entries.append(feed.FeedEntry(last + len(entries) + 1, game_id, "00000000", False, result))
        feed.append(db, entries)
        follow(db, entries, api.services.history.projections)

    api.services.history.database.write(append)
    api.services.of(Standings).refresh(made["id"])
