"""What is asked and said of challenges."""

from marshmallow import Schema

from domain.competition.challenges import MAX_BOARDS, MAX_OPEN_SECONDS, USUAL_BOARDS
from domain.terms import LEVELS
from service.api.schemas.answers import (
    any_number,
    boolean,
    fraction,
    many,
    number,
    one,
    page_of,
    string,
    time,
)
from service.api.schemas.fields import Request, name_from, whole
from service.api.schemas.options import GivenOptions, OptionsSchema
from service.api.schemas.requests import variant

_NEXT = "The `cursor` for the next page."


class NewChallengeSchema(Request):
    variant = variant()
    options = GivenOptions()
    boards = whole(f"How many deals each player plays; {USUAL_BOARDS} unless set.", 1, MAX_BOARDS)
    level = name_from(LEVELS, "The bots' level, `normal` unless set.")
    closes_in_seconds = whole("How long it can be played; 3 days unless set.", 2, MAX_OPEN_SECONDS)


class ChallengeSchema(Schema):
    id = string("Whoever has it may read and play the challenge.")
    variant = string()
    options = one(OptionsSchema)
    boards = number("How many deals each player plays.")
    level = string("The bots' level.")
    daily = boolean()
    closes_at = time("A board that ends at this time or later scores 0.")
    players = number("How many have begun it, less any who have been deleted.")
    seed_sha256 = string()
    seed = string("Null until it has closed. Board n is deal 1 of the seed `{seed}:{n}`.", null=True)
    boards_played = number(
        "How many of the caller's boards have ended. Null unless a player asks.", null=True
    )
    game_ids = many(string(), "The caller's games of those boards, from board 1 on.")


ChallengePageSchema = page_of(ChallengeSchema)


class StandingSchema(Schema):
    rank = number("From 1. Players with the same `percent` share one.")
    player_id = string()
    name = string()
    percent = fraction("The mean over all the challenge's boards. One that is not played yet is 0.")
    boards_played = number()


class StandingPageSchema(Schema):
    items = many(StandingSchema)
    next = string(_NEXT, null=True)
    you = one(StandingSchema, "The caller's own row, if they have one.", null=True)


class BoardResultSchema(Schema):
    player_id = string()
    name = string()
    game_id = string("The caller may read, replay and fork it.")
    lead = any_number("The player's `lead` in the game's result.")
    percent = fraction("The share of the other players who did worse, with a tie as half.")
    counted = boolean("False if it was forfeited, broken off or finished too late. It then scores 0.")


class BoardResultPageSchema(Schema):
    items = many(BoardResultSchema)
    next = string(_NEXT, null=True)
    you = one(BoardResultSchema, "The caller's own row, if they have one.", null=True)
