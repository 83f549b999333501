"""The bodies of webhooks. No operation has them, so the specification names them itself."""

from marshmallow import Schema

from service.api.schemas.answers import many, number, one, string, time
from service.api.schemas.metadata import shown_metadata
from service.api.schemas.results import ResultSchema


class WebhookDataSchema(Schema):
    """Each `game.`, `turn.` and `seat.` message has `game_id`, `version`, `deadline` and `metadata`."""

    player_ids = many(string(), "Whom it concerns.")
    game_id = string(always=False)
    version = number("The game's, when it happened or the turn began.", always=False)
    deadline = time("When the clock runs out, or when a waiting game will start.", null=True, always=False)
    metadata = shown_metadata(always=False)
    room = string(null=True, always=False)
    tournament_id = string(null=True, always=False)
    round = number("With `round.started` and `tournament.ended`.", always=False)
    status = string("With those two, the tournament's: `playing`, `finished` or `abandoned`.", always=False)
    seat = number("With `turn.waiting`, `seat.offered`, `seat.left` and `player.reported`.", always=False)
    reason = string(
        "With `seat.left`: as a seat's `away`. With `player.reported`: the report's.", always=False
    )
    rematch_of = string("With `seat.offered`: the game of which this is the rematch.", True, always=False)
    result = one(
        ResultSchema,
        "With `game.ended`. Its `number` and ratings are null. So is it, if the game is no longer stored.",
        null=True,
        always=False,
    )
    player_id = string("With `player.deleted` and `player.reported`. Null for a bot.", True, always=False)
    report_id = string("With `player.reported`.", always=False)
    reporter_id = string("With `player.reported`.", always=False)


class WebhookSchema(Schema):
    """What is POSTed to the operator's backend. Ignore types that you do not know."""

    type = string()
    timestamp = time("When it happened.")
    data = one(WebhookDataSchema)
