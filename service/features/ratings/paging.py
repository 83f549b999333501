"""What every leaderboard shares: cutting a page from rows in order of a score, and ranking them."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, tuple_

from domain.competition.ratings import Ranked


class Paging(NamedTuple):
    limit: int
    you: str | None
    after: tuple[int, str] | None = None
    """A score and a player's id."""
    around: bool = False
    """Unless it comes `after` another, the page is the one with `you` in its middle."""


class Page(NamedTuple):
    rows: list[Ranked]
    own: Ranked | None
    last: tuple[int, str] | None
    """What the next page comes after, if there is one."""


def page_of(
    db: Connection,
    listed: Select[*tuple[Any, ...]],
    score: ColumnElement[int],
    paging: Paging,
    held_above: Callable[[int], Mapping[int, int]],
) -> Page:
    """`listed` selects the fields of `Ranked` but its rank. Equal scores share one.

    `held_above` gives how many players hold each score that is higher than the one given.
    """
    player_id, limit = listed.selected_columns.player_id, paging.limit
    place, downwards = tuple_(score, player_id), listed.order_by(score.desc(), player_id.desc())

    def place_of(row: Any) -> tuple[int, str]:
        return row._mapping[score], row.player_id

    own = db.execute(listed.where(player_id == paging.you)).first() if paging.you else None
    if own and paging.around and not paging.after:
        rows = list(db.execute(downwards.where(place <= place_of(own)).limit(limit + 1)))
        above = listed.where(place > place_of(own)).order_by(score, player_id)
        rows[:0] = reversed(db.execute(above.limit(max(limit // 2, limit - len(rows)))).all())
    else:
        following = downwards.where(place < paging.after) if paging.after else downwards
        rows = list(db.execute(following.limit(limit + 1)))
    rows, last = rows[:limit], place_of(rows[limit - 1]) if len(rows) > limit else None

    lowest = min((place_of(row)[0] for row in (*rows, own) if row), default=None)
    held = {} if lowest is None else held_above(lowest)
    scores = sorted(held)
    up_to = [0, *accumulate(held[each] for each in scores)]

    def ranked(row: Any) -> Ranked:
        return Ranked(1 + up_to[-1] - up_to[bisect_right(scores, place_of(row)[0])], *row)

    return Page(list(map(ranked, rows)), ranked(own) if own else None, last)
