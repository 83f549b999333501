"""Working out a tournament's standings from the feed. They are kept on its entries, so a page is cheap."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection, bindparam, func, select, tuple_, update

from domain.competition.results import Result
from domain.competition.tournaments.entries import Entry
from domain.competition.tournaments.games import round_of, table_id, tournament_of
from domain.competition.tournaments.scoring import Standing, standings
from domain.competition.tournaments.tournament import Tournament
from service.app.play.games import ATTEMPTS
from service.app.services import Services
from service.features.tournaments import repository
from service.features.tournaments.repository import Stored
from service.features.tournaments.tables import entries, tournaments
from service.history.feed import FeedEntry
from service.history.projection import Projection
from service.store.errors import Conflict, Unavailable
from service.time_slicing import paced

TOO_BUSY = "Too many requests are changing this tournament at once."


class Standings:
    def __init__(self, services: Services) -> None:
        self._store, self._history = services.store, services.history
        self._database = services.history.database

    def fresh(self, tournament_id: str) -> Stored:
        """The tournament, once its standings and its number of players are up to date."""
        for _ in range(ATTEMPTS):
            stored = self._database.read(lambda db: repository.load(db, tournament_id))
            if not stored.is_outdated(self._store.clock.now()):
                return stored
            with suppress(Conflict):
                return self.work_out(stored)[0]
        raise Unavailable(TOO_BUSY)

    def work_out(self, stored: Stored) -> tuple[Stored, int]:
        """And how many rows that changed. Raises `Conflict` if the tournament has moved on."""
        tournament, now = stored.tournament, self._store.clock.now()
        rows = self._database.read(
            lambda db: db.execute(select(entries).where(entries.c.tournament_id == tournament.id)).all()
        )
        players = self._store.players.load(row.player_id for row in rows)
        bans = {id_: player.banned_until or 0 for id_, player in players.items() if player.is_banned(now)}
        able = [repository.read(row, Entry) for row in paced(rows) if row.player_id in players]
        able = [entry for entry in able if entry.player_id not in bans]
        listed = [entry.player_id for entry in able if entry.is_ranked]
        ranked = {
            s.player_id: s for s in standings(self._results(tournament), tournament.duplicate, listed, paced)
        }
        changed = []
        for row in rows:
            place = ranked.get(row.player_id)
            right = (place.rank, place.percent, place.lead) if place else (None, 0, 0)
            if right != (row.rank, row.percent, row.lead):
                changed.append(
                    dict(zip(("who", "rank", "percent", "lead"), (row.player_id, *right), strict=True))
                )
        counted = replace(tournament, players=sum(entry.status == "entered" for entry in able))

        def keep(db: Connection) -> Stored:
            after = repository.save(db, stored, tournament=counted, rank_at=min(bans.values(), default=None))
            if changed:
                whose = entries.c.tournament_id == tournament.id, entries.c.player_id == bindparam("who")
                db.execute(update(entries).where(*whose), changed)
            return after

        return self._database.write(keep), len(changed)

    def _results(self, tournament: Tournament) -> list[list[Result]]:
        """Of each round that counts, less those that were voided."""
        found = []
        for round_ in self._database.read(lambda db: repository.rounds_of(db, tournament.id))[
            : tournament.scored
        ]:
            game_ids = [table_id(tournament, round_.round, table) for table in paced(range(round_.tables))]
            latest = {entry.game_id: entry for entry in self._history.entries_of(game_ids)}
            found.append([entry.result for entry in latest.values() if not entry.voided])
        return found


def make_place(db: Connection, tournament: Tournament) -> int:
    """The rank of a newcomer, who has scored nothing. So a crowd can enter with no working out."""
    if tournament.scored == 0:
        return 1
    row = entries.c
    ranked, score = (row.tournament_id == tournament.id, row.rank >= 1), tuple_(row.percent, row.lead)
    db.execute(update(entries).where(*ranked, score < (0, 0)).values(rank=row.rank + 1))
    return 1 + db.execute(select(func.count()).where(*ranked, score > (0, 0))).scalar_one()


def places(
    db: Connection, tournament_id: str, skip: int = 0, limit: int | None = None, player_id: str | None = None
) -> list[Standing]:
    """Best first: a stretch of the standings, or one player's row."""
    row = entries.c
    query = select(row.rank, row.player_id, row.percent, row.lead).order_by(row.rank, row.player_id)
    query = query.where(row.tournament_id == tournament_id, row.rank >= 1).offset(skip).limit(limit)
    return [
        Standing(*found)
        for found in db.execute(query.where(row.player_id == player_id) if player_id else query)
    ]


def _outdate(db: Connection, news: Sequence[FeedEntry]) -> None:
    """For a void, and for a result that comes after its round has ended."""
    rounds = {
        (id_, 0 if entry.voided else round_of(entry.game_id))
        for entry in news
        if (id_ := tournament_of(entry.result.origin))
    }
    for id_, round_ in rounds:
        repository.outdate(db, tournaments.c.id == id_, tournaments.c.scored >= round_)


PROJECTION = Projection("tournaments", [], lambda db, news: None, then=_outdate)
"""It has no table, only a position in the feed, so that no crash can come between an entry and its effect."""
