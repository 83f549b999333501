"""Reports, blocks, companions, the day's numbers, and the console's address."""

from flask import Blueprint, Response, current_app

from service.api.call import Call
from service.api.operations import Operation, operation
from service.api.responses import json_response, no_content
from service.api.routes import page
from service.api.schemas.queries import PAGE
from service.features.support import schemas
from service.features.support.activity import activity
from service.features.support.blocks import Blocks
from service.features.support.companions import companions
from service.features.support.reports import Reports
from service.features.support.status import status

routes = Blueprint("support", __name__)


@routes.get("/console", strict_slashes=False)
def console() -> Response:
    settings = current_app.extensions["services"].settings
    return page.file(
        "console/index.html" if settings.operator_key or settings.reader_key else "console/no_key.html"
    )


@routes.get("/v1/status")
@operation(Operation("getStatus", {200: schemas.StatusSchema}, access="operator"))
def get_status(call: Call) -> Response:
    """As the operator, read how many games are running, and whether the workers keep up."""
    return json_response({"key": "reader" if call.caller.reader else "operator", **status(call.services)})


@routes.get("/v1/activity")
@operation(
    Operation(
        "getActivity", {200: schemas.DayPageSchema}, (409,), access="operator", query=schemas.ActivityQuery
    )
)
def get_activity(call: Call) -> Response:
    """As the operator, list each day's numbers, oldest first and on one page."""
    return json_response(activity(call.services, call.query.get("days", schemas.USUAL_DAYS)))


@routes.get("/v1/players/<player_id>/companions")
@operation(Operation("listCompanions", {200: schemas.CompanionPageSchema}, (409,), access="operator"))
def list_companions(call: Call, player_id: str) -> Response:
    """As the operator, list the 50 with whom a player has sat most in their last 200 games.

    Games that were voided, or that had no outcome, are left out.
    """
    return json_response(companions(call.services, player_id))


@routes.post("/v1/reports")
@operation(
    Operation(
        "createReport",
        {201: schemas.OwnReportSchema, 200: schemas.OwnReportSchema},
        (409,),
        scope="play",
        body=schemas.NewReportSchema,
        example={"game_id": "5f0c3a9e1b7d4c2a8e6f0b1d", "seat": 1, "reason": "stalling"},
    )
)
def create_report(call: Call) -> Response:
    """Report another seat of one's game to the operator. Its player is not told.

    Each is reported once: asking again gives the first report, with 200.
    """
    game_id, seat, reason = call.body["game_id"].strip().lower(), call.body["seat"], call.body["reason"]
    report, is_new = call.services.of(Reports).make(call.player_id, game_id, seat, reason)
    return json_response(report, 201 if is_new else 200)


@routes.get("/v1/reports")
@operation(
    Operation(
        "listReports", {200: schemas.ReportPageSchema}, (409,), access="operator", query=schemas.ReportsQuery
    )
)
def list_reports(call: Call) -> Response:
    """As the operator, list players' reports, newest first."""
    wanted = dict(call.query)
    paging = wanted.pop("cursor", None), wanted.pop("limit", PAGE)
    return json_response(call.services.of(Reports).page(wanted, *paging))


@routes.get("/v1/reports/<report_id>")
@operation(Operation("getReport", {200: schemas.ReportSchema}, (409,), access="operator"))
def get_report(call: Call, report_id: str) -> Response:
    """As the operator, read a report."""
    return json_response(call.services.of(Reports).one(report_id))


@routes.patch("/v1/reports/<report_id>")
@operation(
    Operation(
        "updateReport",
        {200: schemas.ReportSchema},
        (409,),
        access="operator",
        body=schemas.ReportChangeSchema,
        example={"status": "closed"},
    )
)
def update_report(call: Call, report_id: str) -> Response:
    """As the operator, close a report or open it again."""
    return json_response(call.services.of(Reports).set_status(report_id, call.body["status"]))


@routes.get("/v1/players/me/blocks")
@operation(Operation("listBlocks", {200: schemas.BlockPageSchema}))
def list_blocks(call: Call) -> Response:
    """List whom the caller blocks, newest first and on one page."""
    return json_response({"items": call.services.of(Blocks).listed(call.player_id), "next": None})


@routes.put("/v1/players/me/blocks/<player_id>")
@operation(Operation("blockPlayer", {204: None}, (409, 422), scope="play"))
def block_player(call: Call, player_id: str) -> Response:
    """Block a player, who is not told. One may block 100.

    The two never meet in a casual quick match or an open room, and the other cannot keep a seat for the
    caller. A block does not hold in rated play, in a room that only the operator enters, or in a tournament.
    """
    call.services.of(Blocks).add(call.player_id, player_id)
    return no_content()


@routes.delete("/v1/players/me/blocks/<player_id>")
@operation(Operation("unblockPlayer", {204: None}, scope="play"))
def unblock_player(call: Call, player_id: str) -> Response:
    """Stop blocking a player. Asking again changes nothing."""
    call.services.of(Blocks).remove(call.player_id, player_id)
    return no_content()
