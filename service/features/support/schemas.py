"""What support is asked, and what it says."""

from typing import Any

from marshmallow import Schema, fields

from domain.seating.reports import REPORT_REASONS, REPORT_STATUSES
from service.api.schemas.answers import boolean, many, number, page_of, string, time
from service.api.schemas.fields import Request, any_player_id, name_from, text, whole
from service.api.schemas.players import PlayerExportSchema
from service.api.schemas.queries import PageQuery
from service.features.support.companions import LAST_GAMES

USUAL_DAYS, MAX_DAYS = 30, 366


def _counts(description: str) -> fields.Field[Any]:
    return fields.Dict(values=fields.Integer(), required=True, metadata={"description": description})


class NewReportSchema(Request):
    game_id = text("A game in which the caller has a seat.", 100, required=True)
    seat = whole("Another player's, or a bot's.", 0, required=True)
    reason = name_from(REPORT_REASONS, "What is wrong.", required=True)


class ReportChangeSchema(Request):
    status = name_from(REPORT_STATUSES[::-1], "A closed report can be opened again.", required=True)


class ReportsQuery(PageQuery):
    status = name_from(REPORT_STATUSES, "Only those with this status.")
    player_id = any_player_id("Only those about this player.")
    reporter_id = any_player_id("Only those by this player.")


class ActivityQuery(Request):
    days = whole(f"How many, up to today: {USUAL_DAYS} unless set.", 1, MAX_DAYS)


class OwnReportSchema(Schema):
    id = string()
    game_id = string()
    seat = number()
    reason = string("`cheating`, `stalling`, `name` or `other`.")
    reported_name = string("With `name`: the player's, as it was then.", null=True)
    created_at = time()


class ReportSchema(OwnReportSchema):
    player_id = string("Who was in the seat. Null for a bot.", null=True)
    player_name = string("As it is now.", null=True)
    reporter_id = string()
    reporter_name = string(null=True)
    status = string("`open` or `closed`.")
    closed_at = time(null=True)


class BlockSchema(Schema):
    player_id = string()
    name = string()
    created_at = time()


class CompanionSchema(Schema):
    player_id = string()
    name = string("Null for a deleted player.", null=True)
    games = number("How many of the games they both sat in.")
    wins = number("How many of those the player who was asked about won.")
    as_partners = number("In how many they were on one side.")
    wins_as_partners = number()


class CompanionPageSchema(Schema):
    games = number(f"How many games were looked at: {LAST_GAMES} at most.")
    items = many(CompanionSchema)
    next = string("Always null.", null=True)


class DaySchema(Schema):
    """A game counts on the day on which it ended, unless it never started or has been voided."""

    date = string("In UTC, such as `2026-01-31`.")
    new_players = number("Those who signed up that day, and have not been deleted.")
    players = number("How many different players had a seat in its games.")
    games = number()
    games_by_variant = _counts("Only the variants that were played.")
    forfeits = number("Of seats.")
    median_wait_seconds = fields.Float(
        required=True,
        allow_none=True,
        metadata={"description": "From the opening of a quick match's or a room's table until its start."},
    )


class StatusSchema(Schema):
    key = string("Whose key asked: `operator` or `reader`.")
    running_games = number("Waiting or playing.")
    players = number()
    open_reports = number("Null unless the database is `ok`.", null=True)
    workers = number("How many are alive.")
    durable = boolean("An answered move survives a crash or a failover of Redis.")
    database = string("`ok`, `down` or `off`.")
    queues = _counts("The jobs that wait for a worker, by queue.")
    overdue = _counts("The work that is due and waits for its turn, by kind.")
    projection_lags = _counts("The results that each projection has yet to take in.")
    unrecorded_games = number("Ended games that cannot be recorded.")


ReportPageSchema, BlockPageSchema, DayPageSchema = map(page_of, (ReportSchema, BlockSchema, DaySchema))

PlayerExportSchema.gains("blocks", BlockSchema, "Whom they block.")
PlayerExportSchema.gains("reports", OwnReportSchema, "Those that they have made.")
PlayerExportSchema.gains("reported", OwnReportSchema, "Only if the operator asks: the reports about them.")
