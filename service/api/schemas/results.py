"""What is said of a result."""

from marshmallow import Schema, fields

from service.api.schemas import answers
from service.api.schemas.answers import any_number, boolean, many, number, numbers, one, string, time
from service.api.schemas.games import END_REASON, LogSchema
from service.api.schemas.metadata import shown_metadata
from service.api.schemas.options import OptionsSchema


class SeatResultSchema(Schema):
    seat = number()
    side = number("Which of `scores` is this seat's.")
    player_id = string("Null for a bot, or a seat that was never taken.", null=True)
    level = string("A bot's level.", null=True)
    outcome = string("`won`, `lost`, `forfeited` or `none`.")
    forfeit_reason = string(
        "With `forfeited`: `away` at the end, `called_off` by this player, `idle` while it waited for them, "
        "or `missed_moves`, which a bot or the clock made.",
        null=True,
    )
    lead = any_number(
        "Its side's score less the mean of the other sides', with the sign turned where the lowest wins."
    )
    counts = fields.Dict(
        values=fields.Integer(),
        required=True,
        metadata={"description": "By name. `GET /v1/variants` lists each variant's `counts`."},
    )
    rating_before = number("Null unless the game is rated.", null=True)
    rating_after = number("Null unless the game is rated.", null=True)


class ResultSchema(Schema):
    game_id = string()
    number = number("Its place in the feed. Null until it has been recorded, or with no database.", null=True)
    variant = string()
    options = one(OptionsSchema)
    status = string("`finished` or `abandoned`.")
    reason = string(END_REASON, null=True)
    practice = boolean()
    quick_match = boolean(
        "It came from `POST /v1/matches`. It, `started_at` and `forfeit_reason` are null if not known.",
        null=True,
    )
    rated = boolean()
    challenge_id = string(null=True)
    room = string(null=True)
    tournament_id = string(null=True)
    metadata = shown_metadata()
    voided = boolean("This entry takes back the game's earlier one.")
    created_at = time()
    started_at = time("Null if it never started.", null=True)
    ended_at = time()
    deals = answers.number("How many were scored.")
    scores = numbers("By side.")
    winners = numbers("The winning sides. A seat's `outcome` says whether its player shares the win.")
    seats = many(SeatResultSchema)
    log = one(
        LogSchema,
        "Only in the feed with `log=true`. Null if the game is deleted, or not installed.",
        null=True,
        always=False,
    )


class ResultPageSchema(Schema):
    items = many(ResultSchema)
    next = number("The `after` for the next page. Null when there are no more yet.", null=True)
    epoch = string("It changes when a restore or a failover may have given numbers to other games.")
