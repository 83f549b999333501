"""A challenge's results in SQL: each board's, and the standings that were last worked out from them.

One result changes everyone's percent, so the standings are written whole, again and again. They are kept
as a few hundred parts and not as a row for each player: each hundred places, and the players whose ids begin
alike. A page and the caller's own place are then three or four parts, however large the field.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, and_, case, delete, exists, func, insert, select

from domain.competition.challenges import Challenge
from domain.competition.standings import Attempt, Standing
from service.features.challenges.board_results import board_leads, board_results, challenge_changes
from service.features.challenges.tables import deleted_entrants, standings, standings_parts
from service.history.database import Database, upsert
from service.time_slicing import paced

_PLACES = 100
_AT_ONCE = 2000
_deleted = deleted_entrants.c
_decode = msgspec.msgpack.Decoder(list[Standing]).decode


class Freshness(NamedTuple):
    latest: int
    """Grows with each change: the number of its latest entry in the feed, plus its deleted entrants."""
    latest_ended_at: int
    position: int | None
    """What `latest` was when the standings were worked out. None if they never were."""
    final: bool
    """Every game that ended in time had been recorded by then."""

    @property
    def is_stale(self) -> bool:
        return self.latest != (self.position or 0)


class BoardResult(NamedTuple):
    player_id: str
    game_id: str
    lead: float
    counted: bool


class StandingsRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def freshness(self, challenge_id: str) -> Freshness:
        def read(db: Connection) -> Freshness:
            # In this order, the standings are never ahead of the feed.
            kept = db.execute(select(standings).where(standings.c.challenge_id == challenge_id)).first()
            change = db.execute(
                select(challenge_changes).where(challenge_changes.c.challenge_id == challenge_id)
            ).first()
            latest, ended_at = (change.number, change.ended_at) if change else (0, 0)
            latest += db.execute(
                select(func.count()).where(_deleted.challenge_id == challenge_id)
            ).scalar_one()
            return Freshness(latest, ended_at, kept.position if kept else None, bool(kept and kept.final))

        return self._database.read(read)

    def attempts(self, challenge: Challenge) -> list[Attempt]:
        """A batch at a time, so they may include some results that came after the first was read."""
        row = board_results.c
        query = (
            select(row.player_id, row.board, case((_counted(challenge), row.lead)), row.game_id)
            .where(row.challenge_id == challenge.id)
            .order_by(row.game_id)
            .limit(_AT_ONCE)
        )

        def batch_after(game_id: str) -> Sequence[Any]:
            return self._database.read(lambda db: db.execute(query.where(row.game_id > game_id)).all())

        batches = [batch_after("")]
        while len(batches[-1]) == _AT_ONCE:
            batches.append(batch_after(batches[-1][-1].game_id))
        return [found[:3] for batch in batches for found in paced(batch)]

    def deleted(self, challenge_id: str) -> set[str]:
        query = select(_deleted.player_id).where(_deleted.challenge_id == challenge_id)
        return self._database.read(lambda db: set(db.scalars(query)))

    def leave_out(self, entrants: Collection[tuple[str, str]]) -> int:
        """Each is a challenge's id and a deleted player's. Returns how many were not left out already."""
        rows = [{"challenge_id": id_, "player_id": player_id} for id_, player_id in sorted(entrants)]

        def add(db: Connection) -> int:
            new = upsert(db, deleted_entrants).values(rows).on_conflict_do_nothing()
            return len(db.execute(new.returning(_deleted.player_id)).all())

        return self._database.write(add) if rows else 0

    def let_back(self, challenge_id: str, player_id: str) -> None:
        """For one who was wrongly left out. `latest` falls, so the standings that were kept are dropped."""
        row = _deleted.challenge_id == challenge_id, _deleted.player_id == player_id
        self._database.write(lambda db: db.execute(delete(deleted_entrants).where(*row)))
        self.drop(challenge_id)

    def keep(self, challenge_id: str, position: int, final: bool, ranked: Sequence[Standing]) -> None:
        """Unless later standings are kept already."""
        parts = [
            {"challenge_id": challenge_id, "part": name, "places": data} for name, data in _parts(ranked)
        ]

        def keep(db: Connection) -> None:
            head = upsert(db, standings).values(challenge_id=challenge_id, position=position, final=final)
            head = head.on_conflict_do_update(
                index_elements=["challenge_id"],
                set_={"position": position, "final": final},
                where=standings.c.position <= position,
            )
            if db.execute(head.returning(standings.c.position)).first():
                db.execute(delete(standings_parts).where(standings_parts.c.challenge_id == challenge_id))
                if parts:
                    db.execute(insert(standings_parts), parts)

        self._database.write(keep)

    def are_kept(self, challenge_id: str, ranked: Sequence[Standing]) -> bool:
        part = standings_parts.c
        query = select(part.part, part.places).where(part.challenge_id == challenge_id)
        return self._database.read(lambda db: dict(db.execute(query).all())) == dict(_parts(ranked))

    def drop(self, challenge_id: str) -> None:
        def drop(db: Connection) -> None:
            for table in (standings, standings_parts):
                db.execute(delete(table).where(table.c.challenge_id == challenge_id))

        self._database.write(drop)

    def page(
        self, challenge_id: str, skip: int, limit: int, player_id: str | None
    ) -> tuple[list[Standing], Standing | None]:
        """The places past the first `skip`, and the player's own, as they were at one moment."""
        wanted = list(map(_places_part, range(skip - skip % _PLACES, skip + limit, _PLACES)))
        own, part = _players_part(player_id or ""), standings_parts.c
        query = select(part.part, part.places).where(
            part.challenge_id == challenge_id, part.part.in_([*wanted, own])
        )
        found = self._database.read(lambda db: {name: _decode(data) for name, data in db.execute(query)})
        places = [standing for name in wanted for standing in found.get(name, ())]
        you = next((standing for standing in found.get(own, ()) if standing.player_id == player_id), None)
        return places[skip % _PLACES :][:limit], you

    def board(
        self, challenge: Challenge, board: int, skip: int, limit: int, own_game_id: str | None
    ) -> tuple[list[BoardResult], BoardResult | None, Counter[float]]:
        """A board's results past the best `skip`, one game's, and how many that count made each lead.

        A deleted player has no result, but their lead is among those that were made.
        """
        row, counted = board_results.c, _counted(challenge)
        gone = exists().where(_deleted.challenge_id == challenge.id, _deleted.player_id == row.player_id)
        of_board = row.challenge_id == challenge.id, row.board == board, ~gone
        query = select(row.player_id, row.game_id, row.lead, counted).where(*of_board)
        best_first = query.order_by(row.lead.desc(), row.game_id.desc())
        late = select(row.board, row.lead, row.played_out).where(
            row.challenge_id == challenge.id, row.ended_at >= challenge.closes_at
        )
        made = select(board_leads.c.lead, board_leads.c.games).where(
            board_leads.c.challenge_id == challenge.id, board_leads.c.board == board
        )
        how_many = select(func.count()).where(*of_board, counted)
        with_id = query.where(row.game_id == (own_game_id or ""))

        def read(db: Connection) -> tuple[list[BoardResult], BoardResult | None, Counter[float]]:
            leads = Counter(dict(db.execute(made).all()))
            leads -= Counter(
                lead for its, lead, played_out in db.execute(late) if played_out and its == board
            )
            rows = [*db.execute(best_first.where(counted).offset(skip).limit(limit))]
            if len(rows) < limit:
                passed = 0 if rows else skip - db.execute(how_many).scalar_one()
                rest = best_first.where(~counted).offset(passed)
                rows += db.execute(rest.limit(limit - len(rows)))
            own = db.execute(with_id).first()
            return [BoardResult(*found) for found in rows], BoardResult(*own) if own else None, leads

        return self._database.snapshot(read)


def _counted(challenge: Challenge) -> Any:
    # A bare column would lead SQLite to the index by time, and so to sort the whole challenge.
    return and_(board_results.c.played_out, board_results.c.ended_at + 0 < challenge.closes_at)


def _parts(ranked: Sequence[Standing]) -> Iterator[tuple[str, bytes]]:
    parts: defaultdict[str, list[Standing]] = defaultdict(list)
    for place, standing in enumerate(paced(ranked)):
        parts[_places_part(place)].append(standing)
        parts[_players_part(standing.player_id)].append(standing)
    return ((name, msgspec.msgpack.encode(places)) for name, places in paced(parts.items()))


def _places_part(place: int) -> str:
    return f"places:{place // _PLACES}"


def _players_part(player_id: str) -> str:
    return f"players:{player_id[:2]}"
