"""A hint."""

from marshmallow import Schema

from service.api.schemas.answers import fraction, many, number, one, string
from service.api.schemas.requests import MoveSchema


class AlternativeSchema(Schema):
    move = one(MoveSchema)
    loss = fraction(
        "A rough measure of the points of lead that it gives up against the hint. Never negative."
    )


class HintSchema(Schema):
    version = number("The version of the game that it is for. It can be sent as `seen_version`.")
    move = one(MoveSchema, "Ready to send as a move.")
    why = string("One sentence in English that explains the move, from what the caller knows.")
    alternatives = many(AlternativeSchema, "Up to three of the next best moves, the best first.")
