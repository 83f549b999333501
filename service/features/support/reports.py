"""Making, reading and closing reports. A report goes when either of its players is deleted."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, delete, false, func, select, tuple_, update

from domain.refusals import Fault, Invalid, Refusal
from domain.seating.reports import Report, ReportReason, ReportStatus, reported_player
from domain.visibility import Json, Viewer
from domain.visibility.support import news_of, own_report, shown_report
from service.app.listener import Listener
from service.app.services import Services
from service.features.support.tables import reports
from service.history import bulk
from service.limits.definitions import REPORTS
from service.store import keys
from service.store.errors import Unavailable
from service.store.games.indexes import created_at_in, entry_at, game_id_in

_AT_ONCE = 200
_NEWEST = select(*(reports.c[name] for name in Report.__dataclass_fields__)).order_by(
    reports.c.created_at.desc(), reports.c.id.desc()
)


class Reports(Listener):
    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store

    def make(self, reporter_id: str, game_id: str, seat: int, reason: ReportReason) -> tuple[Json, bool]:
        """The report, and whether it is new. Its id follows from what it is about, so there is only one."""
        database = self._services.history.database
        game = self._services.games.load_visible(game_id, Viewer(reporter_id)).game
        player_id = reported_player(game, reporter_id, seat)
        id_ = keys.derived_id("report", game_id, reporter_id, player_id or str(seat))
        if earlier := self._found(reports.c.id == id_):
            return own_report(earlier[0]), False
        named = self._store.players.profiles([player_id] if player_id and reason == "name" else [])
        name = next((profile.name for profile in named.values()), None)
        new = Report(id_, game_id, seat, player_id, reporter_id, reason, self._store.clock.now(), name)
        self._services.rate_limiter.spend(REPORTS, reporter_id)
        database.write(lambda db: bulk.put_missing(db, reports, [vars(new) | {"announced": False}]))
        # Only now, so that a deletion which comes meanwhile cannot miss it.
        if self.drop_deleted([new]):
            raise Invalid(Fault("/seat", "This player has been deleted."))
        kept = self._load(id_)
        with suppress(Unavailable):  # A worker does it then.
            self._announce([kept])
        return own_report(kept), kept == new

    def page(self, wanted: Mapping[str, str], cursor: str | None, limit: int) -> Json:
        """`wanted` has a value for some of the columns."""
        conditions = [reports.c[name] == value for name, value in wanted.items()]
        if cursor:
            before = created_at_in(cursor), game_id_in(cursor)
            conditions.append(tuple_(reports.c.created_at, reports.c.id) < before)
        found = self._found(*conditions, limit=limit + 1)
        last = found[limit - 1] if len(found) > limit else None
        return {"items": self._shown(found[:limit]), "next": last and entry_at(last.created_at, last.id)}

    def one(self, report_id: str) -> Json:
        return self._shown([self._load(report_id)])[0]

    def set_status(self, report_id: str, status: ReportStatus) -> Json:
        closed_at = self._store.clock.now() if status == "closed" else None
        change = update(reports).where(reports.c.id == self._load(report_id).id, reports.c.status != status)
        self._services.history.database.write(
            lambda db: db.execute(change.values(status=status, closed_at=closed_at))
        )
        return self.one(report_id)

    def count_open(self) -> int:
        query = select(func.count()).where(reports.c.status == "open")
        return self._services.history.database.read(lambda db: db.execute(query).scalar_one())

    def drop_deleted(self, some: Sequence[Report]) -> int:
        """Drop all reports by or about any deleted player whom these name. Returns how many players."""
        gone = (named := _players_in(some)) - self._store.players.existing(named)
        for player_id in gone:
            self.player_changed(player_id, deleted=True)
        return len(gone)

    def export_of(self, player_id: str, by_operator: bool) -> Json:
        """To know of a report would tell the player who had made it, so only the operator exports those."""
        if not self._services.has_database:
            return {}
        export = {"reports": list(map(own_report, self._found(reports.c.reporter_id == player_id)))}
        if by_operator:
            export["reported"] = list(map(own_report, self._found(reports.c.player_id == player_id)))
        return export

    def player_changed(self, player_id: str, deleted: bool) -> None:
        if deleted and self._services.has_database:
            theirs = delete(reports).where(
                (reports.c.player_id == player_id) | (reports.c.reporter_id == player_id)
            )
            self._services.history.database.write(lambda db: db.execute(theirs))

    def keep_house(self, now: int) -> bool:
        self._announce(waiting := self._found(reports.c.announced == false(), limit=_AT_ONCE))
        return len(waiting) == _AT_ONCE

    def _announce(self, some: Sequence[Report]) -> None:
        for report in some:
            for listener in self._services.listeners:
                listener.happened(report.id, "player.reported", news_of(report))
        if some:
            done = (
                update(reports).where(reports.c.id.in_([report.id for report in some])).values(announced=True)
            )
            self._services.history.database.write(lambda db: db.execute(done))

    def _load(self, report_id: str) -> Report:
        if not (found := self._found(reports.c.id == report_id if keys.is_id(report_id) else false())):
            raise Refusal("not_found", "There is no such report.")
        return found[0]

    def _found(self, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Report]:
        def read(db: Connection) -> list[Report]:
            return [Report(*row) for row in db.execute(_NEWEST.where(*conditions).limit(limit))]

        return self._services.history.database.read(read)

    def _shown(self, some: Sequence[Report]) -> list[Json]:
        profiles = self._store.players.profiles(_players_in(some))
        return [shown_report(report, profiles) for report in some]


def _players_in(some: Sequence[Report]) -> set[str]:
    return {id_ for report in some for id_ in (report.player_id, report.reporter_id) if id_}
