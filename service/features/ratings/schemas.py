"""What is asked and said of ratings, statistics and leaderboards."""

import re
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load

from service.api.schemas.answers import boolean, many, number, one, page_of, string, time
from service.api.schemas.fields import Request, limit, query_flag, text
from service.api.schemas.queries import LONGEST_PAGE, PAGE
from service.api.schemas.requests import variant

_CURSOR = "The `next` of the page before."


def _cursor_parts(form: str, cursor: str) -> re.Match[str]:
    if found := re.fullmatch(form, cursor):
        return found
    raise ValidationError("Expected the next of an earlier page.", "cursor")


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
    cursor = text(_CURSOR, 100)
    limit = limit(PAGE, LONGEST_PAGE)

    @post_load
    def _with_place(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        if "cursor" in data:
            rating, player_id = _cursor_parts("(-?[0-9]{1,9})_([0-9a-f]{24})", data["cursor"]).groups()
            data["cursor"] = int(rating), player_id
        return data


class StatisticsSchema(Schema):
    """Practice games, challenge boards, voided games and games with the outcome `none` do not count."""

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
    rank = number("From 1. Equal ratings share one.")
    player_id = string()
    name = string()
    bot = boolean("A third-party program.")
    rating = number()
    rated_games = number()


class LeaderboardSchema(Schema):
    items = many(RankSchema)
    next = string("The `cursor` for the next page.", null=True)
    you = one(
        RankSchema, "The caller's own row, on whichever page it lies. Null if they have none.", null=True
    )


StatisticsPageSchema = page_of(StatisticsSchema)
RatingPageSchema = page_of(RatingSchema)
