"""What the seating routes take and give: kicks, early endings and offers of a rematch."""

from marshmallow import Schema

from service.api.schemas.answers import one
from service.api.schemas.fields import Request, listed, whole
from service.api.schemas.games import SummarySchema


class KickSchema(Request):
    seat = whole("The seat whose player is to go.", 0, required=True)


class EndingSchema(Request):
    winners = listed(whole(), "The winning sides. With none, the game is abandoned.")


class RematchOfferSchema(Schema):
    rematch = one(SummarySchema, "Null unless a rematch is waiting or playing.", null=True)
