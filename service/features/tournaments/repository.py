"""Tournaments in SQL. Each function is part of a transaction, and every change raises the `version`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, insert, select, tuple_, update

from domain.competition.tournaments.entries import Entry
from domain.competition.tournaments.pairing import Seating
from domain.competition.tournaments.tournament import Tournament
from domain.refusals import Refusal
from service.features.tournaments.tables import entries, rounds, seats, tournaments
from service.history.database import upsert
from service.store import keys
from service.store.errors import Conflict
from service.store.games.idempotency import IdempotencyKey

T = TypeVar("T")


@dataclass(frozen=True)
class Stored:
    tournament: Tournament
    version: int = 0
    rank_at: int | None = None
    """When its standings must next be worked out: at once after a change, or when a ban ends."""
    announced: int = 0
    """Up to which round the webhooks have been told. Its end counts as one more."""

    def is_outdated(self, now: int) -> bool:
        return self.rank_at is not None and self.rank_at <= now


class Round(NamedTuple):
    round: int
    started_at: int
    tables: int
    seed: str | None
    """Of a duplicate round. It is fresh, so a round that is played again after a restore has new cards."""
    once: str | None
    fingerprint: str | None


def key_columns(key: IdempotencyKey | None) -> dict[str, str | None]:
    return {"once": key.id if key else None, "fingerprint": key.fingerprint if key else None}


def load(db: Connection, tournament_id: str, lock: bool = False) -> Stored:
    query = select(tournaments).where(tournaments.c.id == tournament_id)
    row = (
        db.execute(query.with_for_update() if lock else query).first() if keys.is_id(tournament_id) else None
    )
    if row is None:
        raise Refusal("not_found", "There is no such tournament.")
    return stored_in(row)


def stored_in(row: Row[Any]) -> Stored:
    return Stored(read(row, Tournament), row.version, row.rank_at, row.announced)


def read(row: Row[Any], kind: type[T]) -> T:
    return msgspec.convert(row, kind, from_attributes=True)


def add(db: Connection, tournament: Tournament, key: IdempotencyKey | None) -> None:
    """Unless a rival with the same key has just done so."""
    row = vars(tournament) | key_columns(key) | {"version": 0, "due_at": 0, "announced": 0}
    db.execute(upsert(db, tournaments).values(row).on_conflict_do_nothing())


def made_with(db: Connection, key: IdempotencyKey) -> Row[Any] | None:
    return db.execute(select(tournaments).where(tournaments.c.once == key.id)).first()


def save(db: Connection, stored: Stored, **changes: Any) -> Stored:
    """Raises `Conflict` if it has changed since it was read. It is then due, so a worker will see to it."""
    after = replace(stored, version=stored.version + 1, **changes)
    row = vars(after) | vars(after.tournament) | {"due_at": 0}
    del row["tournament"]
    if not db.execute(update(tournaments).where(*_as_it_was(stored)).values(row)).rowcount:
        raise Conflict()
    return after


def outdate(db: Connection, *conditions: ColumnElement[bool]) -> None:
    """Whoever next reads the standings of these tournaments works them out."""
    changes = {"version": tournaments.c.version + 1, "rank_at": 0, "due_at": 0}
    db.execute(update(tournaments).where(*conditions).values(changes))


def set_due(db: Connection, stored: Stored, due_at: int | None) -> bool:
    """False if it has changed since it was read."""
    return bool(db.execute(update(tournaments).where(*_as_it_was(stored)).values(due_at=due_at)).rowcount)


def due(db: Connection, until: int) -> list[str]:
    return list(db.scalars(select(tournaments.c.id).where(tournaments.c.due_at <= until)))


def newest(
    db: Connection, conditions: Sequence[ColumnElement[bool]], before: tuple[int, str] | None, limit: int
) -> list[Tournament]:
    """Those that meet any of the conditions, each of which can then use its own index."""
    order = tournaments.c.created_at, tournaments.c.id
    query = select(tournaments).order_by(*(column.desc() for column in order)).limit(limit)
    if before:
        query = query.where(tuple_(*order) < before)
    found = {row.id: read(row, Tournament) for each in conditions for row in db.execute(query.where(each))}
    return sorted(found.values(), key=lambda each: (each.created_at, each.id), reverse=True)[:limit]


def entries_of(
    db: Connection, tournament_id: str, player_ids: Collection[str] | None = None
) -> dict[str, Entry]:
    query = select(entries).where(entries.c.tournament_id == tournament_id)
    if player_ids is not None:
        query = query.where(entries.c.player_id.in_([id_ for id_ in player_ids if keys.is_id(id_)]))
    return {row.player_id: read(row, Entry) for row in db.execute(query)}


def named_back(db: Connection, found: Sequence[Entry]) -> set[str]:
    """The players of these entries, all of one tournament, whose partner is entered and has named them."""
    named = {entry.partner_id for entry in found if entry.partner_id}
    partners = entries_of(db, found[0].tournament_id, named).values() if named else []
    back = {(each.partner_id, each.player_id) for each in partners if each.status == "entered"}
    return {entry.player_id for entry in found if (entry.player_id, entry.partner_id) in back}


def round_of(db: Connection, tournament_id: str, number: int) -> Round:
    return Round(
        *db.execute(_ROUNDS.where(rounds.c.tournament_id == tournament_id, rounds.c.round == number)).one()
    )


def rounds_of(db: Connection, tournament_id: str) -> list[Round]:
    return [Round(*row) for row in db.execute(_ROUNDS.where(rounds.c.tournament_id == tournament_id))]


def add_round(db: Connection, tournament_id: str, round_: Round, tables: Sequence[Seating]) -> None:
    db.execute(insert(rounds).values(tournament_id=tournament_id, **round_._asdict()))
    about = {"tournament_id": tournament_id, "round": round_.round}
    db.execute(
        insert(seats),
        [
            about | {"player_id": player_id, "table_number": number, "seat": seat}
            for number, seating in enumerate(tables)
            for seat, player_id in enumerate(seating)
            if player_id
        ],
    )
    seated = select(seats.c.player_id).filter_by(**about)
    theirs = update(entries).where(entries.c.tournament_id == tournament_id, entries.c.player_id.in_(seated))
    db.execute(theirs.where(~entries.c.has_played).values(has_played=True))


def seatings(db: Connection, tournament_id: str, size: int, round_: int | None = None) -> list[Seating]:
    """The tables of one round, or of all, in order."""
    query = select(seats.c.round, seats.c.table_number, seats.c.seat, seats.c.player_id)
    query = query.where(
        seats.c.tournament_id == tournament_id, *([seats.c.round == round_] if round_ else [])
    )
    tables: dict[tuple[int, int], list[str | None]] = {}
    for number, table, seat, player_id in db.execute(query):
        tables.setdefault((number, table), [None] * size)[seat] = player_id
    return [tuple(tables[place]) for place in sorted(tables)]


def table_of(db: Connection, tournament_id: str, round_: int, player_id: str) -> int | None:
    query = select(seats.c.table_number).filter_by(
        tournament_id=tournament_id, round=round_, player_id=player_id
    )
    table: int | None = db.scalar(query)
    return table


def tables_of(db: Connection, tournament: Tournament, player_id: str) -> dict[int, int]:
    """By round. The rounds are named so that the key finds each row."""
    query = select(seats.c.round, seats.c.table_number).filter_by(
        tournament_id=tournament.id, player_id=player_id
    )
    return dict(db.execute(query.where(seats.c.round.in_(range(1, tournament.round + 1)))).all())


_ROUNDS = select(*(rounds.c[name] for name in Round._fields)).order_by(rounds.c.round)


def _as_it_was(stored: Stored) -> tuple[ColumnElement[bool], ...]:
    return tournaments.c.id == stored.tournament.id, tournaments.c.version == stored.version
