"""Reading a period's leaderboard."""

from sqlalchemy import ColumnElement, Connection, Table, and_, func, select

from domain.competition.ratings import FIRST_RATING, Leaderboard
from domain.competition.seasons import Season
from service.features.ratings.paging import Page, Paging, page_of
from service.features.ratings.season_totals import begin_again, board_key, zone_in
from service.features.ratings.tables import ratings, season_counts, season_players, season_totals
from service.history.database import Database
from service.history.projections import require_built
from service.store.errors import Unavailable

_total, _count = season_totals.c, season_counts.c


class SqlSeasons:
    def __init__(self, database: Database, zone: str) -> None:
        self._database = database
        self._zone = zone

    def take_zone(self) -> bool:
        """Have the periods worked out by this process's zone. Whether they had another."""
        if changed := self._database.read(zone_in) != self._zone:
            self._database.write(lambda db: begin_again(db, self._zone))
        return changed

    def new_players(self, limit: int) -> list[str]:
        query = select(season_players.c.player_id).where(season_players.c.ladder == "new").limit(limit)
        return self._database.read(lambda db: list(db.scalars(query)))

    def page(self, board: Leaderboard, season: Season, paging: Paging) -> Page:
        key = *board_key(board.variant, season), "bots" if board.bots else "people"

        def on_board(table: Table) -> ColumnElement[bool]:
            names = "variant", "room", "period", "first_day", "ladder"
            return and_(*(table.c[name] == value for name, value in zip(names, key, strict=True)))

        def present(column: ColumnElement[int], unrated: int) -> ColumnElement[int]:
            """Asked row by row, since a join would let the planner read every rating."""
            theirs = ratings.c.player_id == _total.player_id, ratings.c.variant == _total.variant
            return func.coalesce(select(column).where(*theirs).scalar_subquery(), unrated)

        rating = present(ratings.c.rating, FIRST_RATING), present(ratings.c.rated_games, 0)
        listed = select(_total.player_id, *rating, _total.won, _total.games).where(on_board(season_totals))
        counts = select(_count.won, _count.players).where(on_board(season_counts))

        def read(db: Connection) -> Page:
            if (zone := zone_in(db)) != self._zone:
                raise Unavailable(
                    f"TRICKLOG_TIME_ZONE is {self._zone} here, but the last process to start had {zone}. "
                    "Give every server and worker the same zone, and start them again."
                )
            require_built(db, "seasons", "ratings")

            def held_above(won: int) -> dict[int, int]:
                return dict(db.execute(counts.where(_count.won > won)).all())

            return page_of(db, listed, _total.won, paging, held_above)

        return self._database.snapshot(read)
