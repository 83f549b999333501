"""Ended games in SQL: their packed logs, their players' lists, their idempotency keys and analyses."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, Table, delete, exists, insert, select, tuple_

from domain.terms import Status
from domain.variants import VARIANTS
from service.history import feed
from service.history.database import Database, upsert
from service.history.tables import analyses, games, idempotency_keys, player_games, results
from service.store.games.archive import Archive
from service.store.games.idempotency import KEPT_SECONDS
from service.store.games.snapshots import StoredGame


@dataclass(frozen=True)
class ArchivedGame:
    stored: StoredGame
    log: bytes
    """Packed, with its snapshot."""
    player_ids: Collection[str]
    """Those whose lists it is in."""
    idempotency_records: bytes = b""


class SqlArchive(Archive):
    exists = True

    def __init__(self, database: Database) -> None:
        self._database, self.file = database, database.file

    def packed_log(self, game_id: str) -> bytes | None:
        return self._value(games, "log", game_id)

    def idempotency_records(self, game_id: str) -> bytes:
        return self._value(idempotency_keys, "records", game_id) or b""

    def recorded(self, game_ids: Collection[str]) -> dict[str, str]:
        return self._database.read(lambda db: feed.recorded(db, game_ids)) if game_ids else {}

    def voided(self, game_ids: Collection[str]) -> set[str]:
        query = select(results.c.game_id).where(results.c.game_id.in_(game_ids), results.c.voided)
        return self._database.read(lambda db: set(db.scalars(query))) if game_ids else set()

    def analysis(self, game_id: str) -> bytes | None:
        return self._value(analyses, "analysis", game_id)

    def keep_analysis(self, game_id: str, analysis: bytes) -> None:
        def keep(db: Connection) -> None:
            statement = upsert(db, analyses).values(game_id=game_id, analysis=analysis)
            db.execute(
                statement.on_conflict_do_update(index_elements=["game_id"], set_={"analysis": analysis})
            )

        self._database.write(keep)

    def games_of(
        self,
        player_id: str,
        statuses: Collection[Status],
        variant: str | None,
        before: tuple[int, str] | None,
        limit: int,
    ) -> list[tuple[int, str, bytes]]:
        listed = player_games.c
        query = (
            select(listed.created_at, games.c.game_id, games.c.log)
            .join_from(player_games, games, listed.game_id == games.c.game_id)
            .where(listed.player_id == player_id, listed.status.in_(statuses))
            .order_by(listed.created_at.desc(), listed.game_id.desc())
            .limit(limit)
        )
        if variant:
            query = query.where(listed.variant == variant)
        if before:
            query = query.where(tuple_(listed.created_at, listed.game_id) < before)
        return self._database.read(lambda db: [(at, game_id, log) for at, game_id, log in db.execute(query)])

    def forget(self, player_id: str) -> None:
        theirs = delete(player_games).where(player_games.c.player_id == player_id)
        self._database.write(lambda db: db.execute(theirs))

    def expire(self, now: int, ended_before: int | None, limit: int) -> bool:
        """Delete up to `limit` old games, and as many games' expired keys. Whether there may be more.

        A game that is not installed is kept.
        """

        def expire(db: Connection) -> bool:
            keys = db.scalars(
                select(idempotency_keys.c.game_id).where(idempotency_keys.c.expires_at <= now).limit(limit)
            ).all()
            db.execute(delete(idempotency_keys).where(idempotency_keys.c.game_id.in_(keys)))
            waits = exists().where(
                results.c.game_id == games.c.game_id, results.c.variant.not_in(list(VARIANTS))
            )
            ended = select(games.c.game_id).where(games.c.ended_at <= (ended_before or 0), ~waits)
            old = db.scalars(ended.limit(limit)).all() if ended_before else []
            remove(db, old)
            return limit in (len(keys), len(old))

        return self._database.write(expire)

    def _value(self, table: Table, column: str, game_id: str) -> bytes | None:
        query = select(table.c[column]).where(table.c.game_id == game_id)
        found: bytes | None = self._database.read(lambda db: db.scalar(query))
        return found


def put(db: Connection, archived: Sequence[ArchivedGame]) -> None:
    """None of them is there yet."""
    logs, keys = [], []
    for game in archived:
        stored, ended_at = game.stored, game.stored.game.updated_at
        about = {"commit_id": stored.commit, "version": stored.game.version, "ended_at": ended_at}
        logs.append({"game_id": stored.id, "log": game.log, **about})
        if records := game.idempotency_records:
            keys.append(
                {"game_id": stored.id, "expires_at": ended_at + KEPT_SECONDS * 1000, "records": records}
            )
    listings = [row for game in archived for row in listing_rows(game.stored, game.player_ids)]
    for table, rows in ((games, logs), (player_games, listings), (idempotency_keys, keys)):
        if rows:
            db.execute(insert(table), rows)


def listing_rows(stored: StoredGame, player_ids: Collection[str]) -> list[dict[str, object]]:
    game = stored.game
    about = {
        "created_at": game.created_at,
        "game_id": stored.id,
        "variant": game.created.variant,
        "status": game.status,
    }
    return [{"player_id": player_id, **about} for player_id in sorted(player_ids)]


def logs_of(db: Connection, game_ids: Collection[str]) -> dict[tuple[str, str], bytes]:
    """By game and commit id."""
    query = select(games.c.game_id, games.c.commit_id, games.c.log).where(games.c.game_id.in_(game_ids))
    return {(game_id, commit): log for game_id, commit, log in db.execute(query)}


def remove(db: Connection, game_ids: Collection[str]) -> None:
    """All but their entries in the feed."""
    for table in (games, player_games, idempotency_keys, analyses) if game_ids else ():
        db.execute(delete(table).where(table.c.game_id.in_(game_ids)))
