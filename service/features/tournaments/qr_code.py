"""The QR code of a tournament's link in the page."""

import re

import segno
from flask import Response, request
from marshmallow import Schema

from domain.parsing import quoted
from domain.refusals import Fault, Invalid
from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.responses import json_response
from service.api.schemas.answers import many, string
from service.api.schemas.fields import Request, text_read_by
from service.features.tournaments.queries import Queries


class QrCodeQuery(Request):
    origin = text_read_by(
        str.lower, "This server as the browser has it, since a proxy hides the scheme and perhaps the port."
    )


class QrCodeSchema(Schema):
    link = string("The tournament's screen in the page.")
    rows = many(string(), "The code's squares with their margin, from the top: `1` is dark and `0` is light.")


@operation(
    Operation("getTournamentQrCode", {200: QrCodeSchema}, (409,), access="anyone", query=QrCodeQuery),
)
def get_qr_code(call: Call, tournament_id: str) -> Response:
    """Read the link at which players enter in this server's page, and its QR code."""
    found = call.services.of(Queries).one(tournament_id, None)
    origin = call.query.get("origin", f"{request.scheme}://{request.host}".lower())
    is_own = re.fullmatch(rf"https?://{re.escape(request.host.lower())}(:[0-9]{{1,5}})?", origin)
    if len(origin) > 300 or not (is_own or origin in set(call.services.settings.cors_origins) - {"*"}):
        detail = f"Expected this server's origin or one in TRICKLOG_CORS_ORIGINS, not {quoted(origin)}."
        raise Invalid(Fault("/origin", detail))
    link = f"{origin}/#/tournament/{found['id']}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix_iter()]
    return json_response({"link": link, "rows": rows})
