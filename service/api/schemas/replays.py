"""What is said of a replay."""

from marshmallow import Schema

from service.api.schemas.answers import boolean, cards, fraction, many, number, numbers, one, page_of, string
from service.api.schemas.games import EventSchema, ViewSchema
from service.api.schemas.requests import MoveSchema


class ReplayErrorSchema(Schema):
    seq = number(
        "The first wrong event, or its position if it has no `seq`. Null if the replay failed.", null=True
    )
    code = string("A rule, `not_your_turn`, `game_over`, `mismatch`, `invalid_event` or `replay_failed`.")
    detail = string()


class JudgementSchema(Schema):
    seq = number()
    seat = number()
    move = one(MoveSchema)
    best = one(MoveSchema)
    loss = fraction("The points that the move gave up on average, by what that seat could know.")
    why = string(
        "In English, and said to that seat: the reason for `best`, and for a mistake what is wrong with "
        "`move`. An analysis that was stored without reasons has none.",
        always=False,
    )


class ReplaySchema(Schema):
    """The fields from `valid` on are filled in when it is done."""

    id = string()
    status = string("`queued`, `running`, `done` or `failed`.")
    progress = fraction("From 0 to 1.")
    valid = boolean(null=True)
    error = one(ReplayErrorSchema, null=True)
    shuffle_verified = boolean("Null without a seed. It does not affect `valid`.", null=True)
    version = number("How many events the completed log has.", null=True)
    scores = numbers()
    bags = numbers()
    winners = numbers()
    analysis = many(JudgementSchema)


class FrameSchema(Schema):
    seq = number()
    event = one(EventSchema)
    view = one(ViewSchema)
    hands = many(cards(), "Every hand, by seat.")


FramePageSchema = page_of(FrameSchema)
