"""Challenges in SQL, and the list of each player's."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, delete, func, select, tuple_, update

from domain.competition.challenges import Challenge
from service.features.challenges.tables import challenges, deleted_entrants, player_challenges
from service.history.bulk import put_missing
from service.history.database import Database, upsert
from service.store import keys


class StoredChallenge(NamedTuple):
    challenge: Challenge
    players: int
    """How many have begun it, and have not been deleted."""
    fingerprint: str | None = None
    """Of the request that made it, if that had an idempotency key."""


class ChallengeRepository:
    """A challenge's `once` is a text that no other may have: its day and variant, or an idempotency key."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, challenge_id: str) -> StoredChallenge | None:
        if not keys.is_id(challenge_id):
            return None
        found = self._database.read(lambda db: _where(db, challenges.c.id == challenge_id))
        return _stored(found[0]) if found else None

    def made_once(self, texts: Collection[str]) -> dict[str, StoredChallenge]:
        found = self._database.read(lambda db: _where(db, challenges.c.once.in_(texts)))
        return {row.once: _stored(row) for row in found}

    def release(self, challenge_id: str) -> None:
        """Let its `once` be used again."""
        released = update(challenges).where(challenges.c.id == challenge_id).values(once=None)
        self._database.write(lambda db: db.execute(released))

    def add(
        self, challenge: Challenge, owner_id: str | None, once: str | None, fingerprint: str | None = None
    ) -> StoredChallenge:
        """Returns the challenge that has this `once`, which a rival may have made."""
        row = vars(challenge) | {"players": 0, "once": once, "fingerprint": fingerprint}

        def add(db: Connection) -> StoredChallenge:
            db.execute(upsert(db, challenges).values(row).on_conflict_do_nothing())
            stored = _stored(
                _where(db, challenges.c.once == once if once else challenges.c.id == row["id"])[0]
            )
            if owner_id:
                listing = upsert(db, player_challenges).values(_listing(stored.challenge, owner_id, False))
                db.execute(listing.on_conflict_do_nothing())
            return stored

        return self._database.write(add)

    def enter(self, entrants: Collection[tuple[str, str]]) -> int:
        """List each challenge as its player's, and count them among its players. Returns how many are new."""
        listed = player_challenges.c
        query = select(listed.challenge_id, listed.player_id).where(
            listed.player_id.in_({player_id for _, player_id in entrants}),
            listed.challenge_id.in_({challenge_id for challenge_id, _ in entrants}),
            listed.entered,
        )
        new = set(entrants) - self._database.read(lambda db: {(a, b) for a, b in db.execute(query)})
        return self._database.write(lambda db: _enter(db, new)) if new else 0

    def of_player(self, player_id: str, before: tuple[int, str] | None, limit: int) -> list[StoredChallenge]:
        """Those that they made or entered, newest first. `before` is a time of creation and an id."""
        listed = player_challenges.c
        query = (
            select(challenges)
            .join_from(player_challenges, challenges, listed.challenge_id == challenges.c.id)
            .where(listed.player_id == player_id)
            .order_by(listed.created_at.desc(), listed.challenge_id.desc())
            .limit(limit)
        )
        if before:
            query = query.where(tuple_(listed.created_at, listed.challenge_id) < before)
        return self._database.read(lambda db: list(map(_stored, db.execute(query))))


def _enter(db: Connection, entrants: Collection[tuple[str, str]]) -> int:
    listed, added = player_challenges.c, 0
    for challenge_id, player_id in sorted(entrants):  # In one order, against deadlocks.
        for row in _where(db, challenges.c.id == challenge_id):
            statement = upsert(db, player_challenges).values(
                _listing(_stored(row).challenge, player_id, True)
            )
            statement = statement.on_conflict_do_update(
                index_elements=player_challenges.primary_key.columns,
                set_={"entered": True},
                where=~listed.entered,
            )
            if db.execute(statement.returning(listed.entered)).first():
                counted = update(challenges).where(challenges.c.id == challenge_id)
                db.execute(counted.values(players=challenges.c.players + 1))
                added += 1
    return added


def recount(db: Connection) -> int:
    """Set each challenge's number of players by their lists. Returns how many were wrong."""
    listed, kept = player_challenges.c, challenges.c
    counts = select(listed.challenge_id, func.count().label("players")).where(listed.entered)
    right = counts.group_by(listed.challenge_id).subquery()
    missing = func.coalesce(right.c.players, 0) - kept.players
    query = select(kept.id, missing).outerjoin(right, right.c.challenge_id == kept.id).where(missing != 0)
    wrong = db.execute(query.order_by(kept.id)).all()
    for challenge_id, difference in wrong:  # Added, since others may be entering meanwhile.
        db.execute(
            update(challenges).where(kept.id == challenge_id).values(players=kept.players + difference)
        )
    return len(wrong)


def forget(db: Connection, player_id: str) -> list[str]:
    """Drop a deleted player's list, and take them out of those that they entered, whose ids are returned."""
    listed = player_challenges.c
    dropped = delete(player_challenges).where(listed.player_id == player_id)
    rows = db.execute(dropped.returning(listed.challenge_id, listed.entered)).all()
    entered = sorted(row.challenge_id for row in rows if row.entered)  # In one order, against deadlocks.
    for challenge_id in entered:
        counted = update(challenges).where(challenges.c.id == challenge_id)
        db.execute(counted.values(players=challenges.c.players - 1))
    put_missing(db, deleted_entrants, [{"challenge_id": id_, "player_id": player_id} for id_ in entered])
    return entered


def challenge_in(row: Mapping[Any, Any]) -> Challenge:
    return Challenge(**{name: row[name] for name in Challenge.__dataclass_fields__})


def _where(db: Connection, condition: ColumnElement[bool]) -> Sequence[Row[Any]]:
    return db.execute(select(challenges).where(condition)).all()


def _stored(row: Row[Any]) -> StoredChallenge:
    return StoredChallenge(challenge_in(row._mapping), row.players, row.fingerprint)


def _listing(challenge: Challenge, player_id: str, entered: bool) -> dict[str, object]:
    key = {"player_id": player_id, "created_at": challenge.created_at, "challenge_id": challenge.id}
    return key | {"entered": entered}
