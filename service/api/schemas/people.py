"""Presence, emotes, and the messages of streams that are not events."""

from marshmallow import Schema

from domain.seating.emotes import EMOTES
from service.api.schemas.answers import boolean, number, numbers, one, page_of, string
from service.api.schemas.fields import Request, name_from
from service.api.schemas.games import SummarySchema
from service.api.schemas.metadata import shown_metadata


class PresenceSchema(Schema):
    seats = numbers("The seats whose players follow this game, or just did.")


class SeatedPlayerSchema(Schema):
    seat = number()
    player_id = string()
    name = string()
    bot = boolean("A third-party program.")
    metadata = shown_metadata()
    rating = number("In this variant. Null if they have none, and while the database is down.", null=True)


SeatedPlayerPageSchema = page_of(SeatedPlayerSchema)


class EmoteSchema(Schema):
    name = string("What is sent.")
    text = string("What it means, in English.")


EmotePageSchema = page_of(EmoteSchema)


class NewEmoteSchema(Request):
    emote = name_from(EMOTES, "What to say.", required=True)


class NoticeSchema(Schema):
    """The `data` of a message with `event: notice`, on a game's stream."""

    type = string("`presence`, `emote` or `rematch`.")
    seats = numbers("With `presence`: the seats whose players are present.", always=False)
    seat = number("With `emote` and `rematch`: whose it is.", always=False)
    emote = string("With `emote`: its name.", always=False)
    game_id = string("With `rematch`: the new game.", always=False)


class HomeMessageSchema(Schema):
    """The `data` of a message on a player's own stream."""

    type = string("`game`, `ready` or `gone`.")
    game = one(SummarySchema, "With `game`: the game as it now stands.", always=False)
    game_id = string("With `gone`: the game that is no longer the caller's.", always=False)
