"""Whom a player sits with most, for telling whether two play for each other."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, exists, select

from domain.visibility import Json
from domain.visibility.support import shown_companion
from service.app.services import Services
from service.history.projections import require_built
from service.history.result_seats import PROJECTION, result_seats
from service.history.tables import results

LAST_GAMES, MOST_COMPANIONS = 200, 50


def companions(services: Services, player_id: str) -> Json:
    database = services.history.database
    services.players.load(player_id)
    seats = database.read(lambda db: _seats_in_last_games(db, player_id))
    own, counts = (
        {s.number: s for s in seats if s.player_id == player_id},
        defaultdict[str, Counter[str]](Counter),
    )
    for seat in seats:
        if seat.player_id not in (None, player_id):
            won, partners = own[seat.number].outcome == "won", own[seat.number].side == seat.side
            counts[seat.player_id].update(
                games=1, wins=int(won), as_partners=int(partners), wins_as_partners=int(won and partners)
            )
    most = sorted(counts, key=lambda id_: (-counts[id_]["games"], -counts[id_]["as_partners"], id_))
    profiles = services.store.players.profiles(most := most[:MOST_COMPANIONS])
    return {
        "games": len(own),
        "items": [shown_companion(id_, counts[id_], profiles) for id_ in most],
        "next": None,
    }


def _seats_in_last_games(db: Connection, player_id: str) -> Sequence[Any]:
    """A game that was voided, or that had no outcome for anybody, does not count."""
    require_built(db, PROJECTION.name)
    own, other, void = result_seats.alias("own"), result_seats.alias("other"), results.alias("void")
    last = (
        select(own.c.number)
        .join_from(own, results, own.c.number == results.c.number)
        .where(own.c.player_id == player_id)
        .where(exists().where(other.c.number == own.c.number, other.c.outcome != "none"))
        .where(~exists().where(void.c.game_id == results.c.game_id, void.c.voided))
        .order_by(own.c.number.desc())
        .limit(LAST_GAMES)
    )
    return db.execute(select(result_seats).where(result_seats.c.number.in_(last))).all()
