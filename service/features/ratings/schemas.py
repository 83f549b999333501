"""What is asked and said of ratings, statistics and leaderboards."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load

from domain.competition.seasons import PERIODS
from domain.parsing import either, quoted
from service.api.schemas.answers import boolean, many, number, one, page_of, string, time
from service.api.schemas.fields import Request, limit, name_from, query_flag, text, text_read_by
from service.api.schemas.names import read_room
from service.api.schemas.queries import LONGEST_PAGE, PAGE
from service.api.schemas.requests import variant

_CURSOR = "The `next` of the page before."


def _cursor_parts(form: str, cursor: str) -> re.Match[str]:
    if found := re.fullmatch(form, cursor):
        return found
    raise ValidationError("Expected the next of an earlier page.", "cursor")


def _read_day(value: str) -> date:
    with suppress(ValueError):
        if 1970 <= (day := date.fromisoformat(value.strip())).year <= 2999:
            return day
    raise ValueError(f"Expected a date from 1970 to 2999, written as 2026-01-31, not {quoted(value)}.")


class RatingsQuery(Request):
    variant = variant()
    cursor = text(_CURSOR, 100)
    limit = limit(PAGE, LONGEST_PAGE)

    @post_load
    def _with_number(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        if "cursor" in data:
            data["cursor"] = int(_cursor_parts("[0-9]{1,18}", data["cursor"])[0])
        return data


class LeaderboardQuery(Request):
    bots = query_flag("The bots' ladder: the players who signed up with `bot`, in place of the people.")
    period = name_from(PERIODS, "Rank by the rated games won in such a period. A week begins on Monday.")
    on = text_read_by(_read_day, "A date in the `period`: today unless set.", example="2026-01-31")
    room = text_read_by(read_room, "Count only this room's games in the `period`.", example="stake-100")
    around = name_from(["me"], "Give the page that has the caller in its middle, unless there is a `cursor`.")
    cursor = text(_CURSOR, 100)
    limit = limit(PAGE, LONGEST_PAGE)

    @post_load
    def _with_place(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        if "period" not in data and (stray := [name for name in ("on", "room") if name in data]):
            raise ValidationError({name: [f"This needs a period: {either(PERIODS)}."] for name in stray})
        if "cursor" in data:
            score, player_id = _cursor_parts("(-?[0-9]{1,9})_([0-9a-f]{24})", data["cursor"]).groups()
            data["cursor"] = int(score), player_id
        return data


class StatisticsSchema(Schema):
    """Practice games, boards, duplicate tables, voided games and the outcome `none` do not count."""

    variant = string()
    rating = number("Null before the first rated game.", null=True)
    provisional = boolean("True before the tenth rated game.")
    rated_games = number()
    games = number("Those won, lost or forfeited, whether rated or not.")
    won = number()
    forfeited = number()
    deals = number()
    counts = fields.Dict(
        values=fields.Integer(), required=True, metadata={"description": "The sums of the results' `counts`."}
    )


class RatingSchema(Schema):
    at = time("When the game ended.")
    rating = number("After that game.")


class RankSchema(Schema):
    rank = number("From 1. Equal ratings share one, or in a period equal wins.")
    player_id = string()
    name = string()
    bot = boolean("A third-party program.")
    rating = number("The present one, also in a past period.")
    rated_games = number("Of all time.")
    won = number("With `period`: the rated games won in it.", always=False)
    games = number("With `period`: the rated games won, lost or forfeited in it.", always=False)


class PeriodSchema(Schema):
    first_day = string("A date, such as 2026-01-31.")
    last_day = string()
    time_zone = string("The IANA name of the zone that the days are in.")
    starts_at = time()
    ends_at = time("A game that ends at this time is in the next period.")


class LeaderboardSchema(Schema):
    items = many(RankSchema)
    next = string("The `cursor` for the next page.", null=True)
    you = one(
        RankSchema, "The caller's own row, on whichever page it lies. Null if they have none.", null=True
    )
    period = one(PeriodSchema, "With `period`: which one this is.", always=False)


StatisticsPageSchema = page_of(StatisticsSchema)
RatingPageSchema = page_of(RatingSchema)
