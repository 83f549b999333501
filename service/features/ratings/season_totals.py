"""Each player's rated games and wins in each period, and how many players have each number of wins.

They follow from the feed and from two things that it does not hold: the time zone, and each player's ladder.
Whatever changes either of those does so here, under the feed's lock, and keeps the figures in step.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, Table, bindparam, delete, func, insert, select, update

from domain.competition.ratings import rated_seats
from domain.competition.seasons import Season, seasons_of
from service.features.ratings.tables import season_counts, season_players, season_totals, season_zone
from service.history import feed
from service.history.bulk import add, put_missing
from service.history.database import upsert
from service.history.feed import FeedEntry
from service.history.projection import Projection
from service.history.projections import move_to

Ladder = Literal["people", "bots", "off", "new"]
"""The banned and the deleted are `off`. A player is `new` until Redis has been asked."""

_Key = tuple[Any, ...]
_total, _player = season_totals.c, season_players.c


def board_key(variant: str, season: Season) -> tuple[str, str, str, str]:
    """The first columns of a count's key, and those that follow the player in a total's."""
    return variant, season.room or "", season.period, season.first_day.isoformat()


def zone_in(db: Connection) -> str:
    return db.scalar(select(season_zone.c.name)) or "UTC"


def begin_again(db: Connection, zone: str) -> None:
    """A worker then takes the projection through the whole feed."""
    feed.lock(db)
    for table in (season_zone, season_totals, season_counts):
        db.execute(delete(table))
    db.execute(insert(season_zone).values(name=zone))
    move_to(db, PROJECTION.name, 0)


def move_players(db: Connection, ladders: Mapping[str, Ladder]) -> int:
    """Under the feed's lock, in every period. Returns how many were on a wrong ladder, and not just new."""
    moving = {
        player_id: was for player_id, was in _ladders_of(db, ladders).items() if was != ladders[player_id]
    }
    key, moved = [_total[column.name] for column in season_counts.primary_key], Counter[_Key]()
    for ladder in {ladders[player_id] for player_id in moving}:
        ids = [player_id for player_id in moving if ladders[player_id] == ladder]
        theirs = select(*key, func.count()).where(_total.player_id.in_(ids)).group_by(*key)
        for *board, was, won, players in db.execute(theirs):
            moved[*board, was, won] -= players
            moved[*board, ladder, won] += players
        for table in (season_totals, season_players):
            db.execute(update(table).where(table.c.player_id.in_(ids)).values(ladder=ladder))
    _count(db, moved)
    return sum(was != "new" for was in moving.values())


def add_up(db: Connection, entries: Sequence[FeedEntry]) -> None:
    if not (entries := [entry for entry in entries if rated_seats(entry.result)]):
        return
    zone, games, won = ZoneInfo(zone_in(db)), Counter[_Key](), Counter[_Key]()
    for entry in entries:
        boards = [board_key(entry.result.variant, season) for season in seasons_of(entry.result, zone)]
        for seat in rated_seats(entry.result):
            for board in boards:
                games[seat.player_id, *board] += entry.sign
                won[seat.player_id, *board] += entry.sign * (seat.outcome == "won")
    ids = {key[0] for key in games}
    ladders = _ladders_of(db, ids)
    put_missing(db, season_players, [{"player_id": id_, "ladder": "new"} for id_ in ids - ladders.keys()])

    statement = upsert(db, season_totals)
    adding = statement.on_conflict_do_update(
        index_elements=season_totals.primary_key.columns,
        set_={name: _total[name] + statement.excluded[name] for name in ("won", "games")},
    )
    rows = [_row(season_totals, *key, ladders.get(key[0], "new"), won[key], games[key]) for key in games]
    moved, emptied = Counter[_Key](), []
    for row in db.execute(adding.returning(*_total), rows).all():
        player_id, *of, ladder, won_now, games_now = row
        key = (player_id, *of)
        if games_now != games[key]:
            moved[*of, ladder, won_now - won[key]] -= 1
        if games_now:
            moved[*of, ladder, won_now] += 1
        else:
            emptied.append(key)
    _drop_if_nought(db, season_totals, "games", emptied)
    _count(db, moved)


def _ladders_of(db: Connection, player_ids: Iterable[str]) -> dict[str, str]:
    query = select(_player.player_id, _player.ladder).where(_player.player_id.in_(list(player_ids)))
    return dict(db.execute(query).all())


def _count(db: Connection, moved: Counter[_Key]) -> None:
    add(db, season_counts, [_row(season_counts, *key, players) for key, players in moved.items() if players])
    _drop_if_nought(db, season_counts, "players", [key for key, players in moved.items() if players < 0])


def _drop_if_nought(db: Connection, table: Table, column: str, keys: Sequence[_Key]) -> None:
    """A rebuild would have no such row."""
    if keys:
        same = [part == bindparam(part.name) for part in table.primary_key]
        db.execute(delete(table).where(*same, table.c[column] == 0), [_row(table, *key) for key in keys])


def _row(table: Table, *values: object) -> dict[str, object]:
    return dict(zip(table.c.keys(), values, strict=False))


_GIVEN = [season_zone, season_players]
PROJECTION = Projection("seasons", [season_totals, season_counts, *_GIVEN], add_up, given=_GIVEN)
