"""The database's part of a check: the feed, each archived game, and the projections."""

from typing import Any

from sqlalchemy import Connection, delete, func, select, update

from domain.competition.results import Result, completed, result_of
from domain.frozen import replace
from service.admin.check.findings import Findings
from service.admin.check.log_audit import fault_in
from service.admin.progress import Progress
from service.app.services import Services
from service.history import archive, bulk
from service.history.history import History
from service.history.rebuild import rebuild
from service.history.tables import feed as feed_table
from service.history.tables import games, player_games, results
from service.store.damage import Unreadable
from service.store.games.packing import pack, packed_snapshot, unpack
from service.store.games.repository import folded
from service.store.store import Store


def overrule(services: Services, found: Findings) -> None:
    """Drop each game that Redis has unlike its recorded end."""
    if services.has_database:
        reconciliation, game_ids = services.recording.reconciliation, services.store.handover.game_ids()
        reconciliation.compare()
        found.rebuilt["games as they were recorded"] += reconciliation.overrule_among(game_ids)


def check_history(services: Services, found: Findings, progress: Progress) -> None:
    if not services.has_database:
        return
    store, history, database = services.store, services.history, services.history.database
    with database.transaction("read") as db:
        done, total = 0, bulk.size(db, games)
        for rows in bulk.batches(db, games):
            in_redis = store.games.load_many([row.game_id for row in rows])
            for row in rows:
                found.games += in_redis.get(row.game_id, True) is None
                with found.about(f"Game {row.game_id}"):
                    _check_game(store, history, row, found)
            progress("Archived games", done := done + len(rows), total)
        # One statement, so that it sees one moment.
        counted = select(func.count()).select_from(results).scalar_subquery()
        highest = select(func.coalesce(func.max(results.c.number), 0)).scalar_subquery()
        count, *numbers = db.execute(select(counted, highest, feed_table.c.last_number)).one()
    for game_id, reason in store.handover.set_aside().items():
        if store.games.existing([game_id]) and not history.archive.recorded([game_id]):
            found.fault(f"Game {game_id}: it cannot be recorded ({reason})")
    if numbers != [count] * 2:
        found.fault(f"The feed: it should have {max(numbers):,} results with no gap, and has {count:,}")
        return
    with found.about("The feed"):
        found.differed = rebuild(history, lambda number, last: progress("Projections", number, last))
        found.results = count
    for name, failure in history.failures.items():
        found.fault(f"The projection {name}: it cannot catch up ({failure.reason})")


def _check_game(store: Store, history: History, row: Any, found: Findings) -> None:
    log = unpack(row.log)
    if fault := fault_in(log):
        raise Unreadable(fault)
    stored = folded(row.game_id, log)
    recorded = [entry.result for entry in history.entries_of([stored.id]) if entry.commit_id == stored.commit]
    if not recorded or not _agrees(recorded[0], result_of(stored.game, [entry.event for entry in log])):
        raise Unreadable("its result in the feed is missing, or is not what its log gives")
    same = (games.c.game_id == stored.id, games.c.commit_id == stored.commit)
    if packed_snapshot(row.log) != stored:
        history.database.write(
            lambda db: db.execute(update(games).where(*same).values(log=pack(log, stored)))
        )
        found.rebuilt["snapshots"] += 1
    right = archive.listing_rows(stored, store.players.profiles(stored.game.listed_for))
    listed = (
        select(player_games).where(player_games.c.game_id == stored.id).order_by(player_games.c.player_id)
    )

    def relist(db: Connection) -> bool:
        still_there = db.execute(select(games.c.game_id).where(*same).with_for_update()).first() is not None
        if still_there:
            db.execute(delete(player_games).where(player_games.c.game_id == stored.id))
            bulk.put_missing(db, player_games, right)
        return still_there

    if history.database.read(lambda db: [row._asdict() for row in db.execute(listed)]) != right:
        found.rebuilt["listings"] += history.database.write(relist)


def _agrees(recorded: Result, right: Result) -> bool:
    """But for its bots' ratings, and any count or option that its variant has gained since."""
    recorded = completed(recorded, right)
    seats = [
        replace(seat, counts={name: n for name, n in seat.counts.items() if name in then.counts})
        for seat, then in zip(right.seats, recorded.seats, strict=True)
    ]
    options = {name: value for name, value in right.options.items() if name in recorded.options}
    return recorded == replace(right, seats=tuple(seats), options=options, bot_ratings=recorded.bot_ratings)
