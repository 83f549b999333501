"""A worker's part: doing whatever a tournament's state calls for, and saying when to look again.

The database has the time at which each is due. Redis's schedule only follows it.
"""

from contextlib import suppress

from sqlalchemy import Connection

from domain.competition.tournaments.games import table_rules
from domain.competition.tournaments.tournament import Tournament, called_off, shortage
from domain.refusals import Refusal
from domain.visibility.tournaments import news_of
from domain.visibility.webhooks import WebhookType
from service.app.services import Services
from service.features.tournaments import repository
from service.features.tournaments.repository import Stored
from service.features.tournaments.rounds import Rounds
from service.features.tournaments.standings import Standings, places
from service.features.tournaments.tables import tournaments
from service.store import keys
from service.store.errors import Conflict, Unavailable

JOB = "tournaments"
LOOK_AGAIN_MS = 10_000
"""During a round, in case a result's call was lost, or a failover has taken a game away."""


class Upkeep:
    def __init__(self, services: Services) -> None:
        self._store, self._listeners = services.store, services.listeners
        self._database = services.history.database
        self._rounds, self._standings = services.of(Rounds), services.of(Standings)

    def wake(self, tournament_id: str, at: int | None = None) -> None:
        with suppress(Unavailable):  # The housekeeping comes upon it within a minute.
            self._store.schedule.put_off(JOB, tournament_id, at or self._store.clock.now())
            self._store.schedule.announce(JOB, tournament_id)

    def resume(self) -> None:
        """After a restore, during which a worker may have found some of a tournament's players missing."""
        going = tournaments.c.status.in_(("waiting", "playing"))
        self._database.write(lambda db: repository.outdate(db, going))

    def run(self, tournament_id: str) -> None:
        try:
            stored = self._advance(self._standings.fresh(tournament_id))
        except Conflict:
            self.wake(tournament_id)
            return
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
            self._store.schedule.remove(JOB, tournament_id)  # The database has gone back to before it.
            return
        if (due_at := self._due_at(stored)) is None:
            self._store.schedule.remove(JOB, tournament_id)
        else:
            self.wake(tournament_id, due_at)
        # Last, so that a change which came meanwhile is either seen here, or wakes it afterwards.
        if not self._database.write(lambda db: repository.set_due(db, stored, due_at)):
            self.wake(tournament_id)

    def _advance(self, stored: Stored) -> Stored:
        stored = self._announce(self._rounds.settle(stored))
        tournament, now = stored.tournament, self._store.clock.now()
        if (start_at := _start_at(stored)) is not None and start_at <= now:
            return self._announce(self._rounds.settle(self._rounds.start(stored)))
        if not (tournament.ended or tournament.in_play) and tournament.lapses_at <= now:
            lapsed = called_off(tournament)
            return self._announce(
                self._database.write(lambda db: repository.save(db, stored, tournament=lapsed))
            )
        return stored

    def _announce(self, stored: Stored) -> Stored:
        """The games of its rounds exist, and its standings are fresh."""
        tournament, reached = stored.tournament, _news(stored.tournament)
        if stored.announced >= reached:
            return stored
        for number in range(stored.announced + 1, reached + 1):
            kind: WebhookType = "round.started" if number <= tournament.round else "tournament.ended"
            data = news_of(tournament, min(number, tournament.round), self._concerned(stored, number))
            for listener in self._listeners:
                listener.happened(keys.derived_id(tournament.id, str(number)), kind, data)

        def keep(db: Connection) -> Stored:
            latest = repository.load(db, tournament.id, lock=True)
            return repository.save(db, latest, announced=max(latest.announced, reached))

        return self._database.write(keep)

    def _concerned(self, stored: Stored, number: int) -> list[str]:
        """Those who were seated in a round or, at the end, who are in the standings."""
        tournament = stored.tournament
        if number > tournament.round:
            return [row.player_id for row in self._database.read(lambda db: places(db, tournament.id))]
        size = table_rules(tournament).players
        tables = self._database.read(lambda db: repository.seatings(db, tournament.id, size, number))
        return [player_id for seating in tables for player_id in seating if player_id]

    def _due_at(self, stored: Stored) -> int | None:
        tournament = stored.tournament
        if stored.announced < _news(tournament):
            return self._store.clock.now()
        if tournament.in_play:
            return self._store.clock.now() + LOOK_AGAIN_MS
        times = stored.rank_at, _start_at(stored), None if tournament.ended else tournament.lapses_at
        return min((at for at in times if at is not None), default=None)


def _news(tournament: Tournament) -> int:
    """How many webhooks it has called for."""
    return tournament.round + (tournament.ended and not tournament.in_play)


def _start_at(stored: Stored) -> int | None:
    """A round that has too few players waits until there are enough."""
    tournament = stored.tournament
    return None if shortage(tournament) else tournament.next_round_at
