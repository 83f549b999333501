"""What is asked and said of tournaments."""

from functools import partial

from marshmallow import Schema

from domain.competition.tournaments.games import USUAL_DEALS
from domain.competition.tournaments.tournament import MAX_ROUNDS, MAX_WAIT_SECONDS
from domain.levels import read_level
from domain.parsing import milliseconds
from domain.terms import LEVELS, VISIBILITIES
from domain.variants.options import MAX_DEALS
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
from service.api.schemas.fields import (
    Request,
    any_player_id,
    flag,
    name_from,
    query_flag,
    text_read_by,
    whole,
)
from service.api.schemas.games import SummarySchema
from service.api.schemas.metadata import given_metadata, shown_metadata
from service.api.schemas.names import MAX_TITLE, read_name
from service.api.schemas.options import GivenOptions, OptionsSchema
from service.api.schemas.players import PlayerExportSchema
from service.api.schemas.queries import PageQuery
from service.api.schemas.requests import MAX_TURN_SECONDS, variant

_NEXT = "The `cursor` for the next page."


class NewTournamentSchema(Request):
    title = text_read_by(
        partial(read_name, what="title", longest=MAX_TITLE),
        f"1 to {MAX_TITLE} characters.",
        required=True,
        minLength=1,
        example="Friday night",
    )
    variant = variant()
    options = GivenOptions()
    rounds = whole("How many rounds it has.", 1, MAX_ROUNDS, required=True)
    deals = whole(f"How many a round has, whatever the score; {USUAL_DEALS} unless set.", 1, MAX_DEALS)
    duplicate = flag("Give every table of a round the same cards.")
    turn_seconds = whole("The time for a move; 30 unless set.", 2, MAX_TURN_SECONDS)
    level = name_from(LEVELS, "Of the bots that fill tables, `normal` unless set.", reader=read_level)
    visibility = name_from(VISIBILITIES, "A `public` one is listed for everybody; `private` unless set.")
    starts_at = text_read_by(milliseconds, "The server starts the first round then.", format="date-time")
    pause_seconds = whole("The server starts each later round this long after the last.", 0, MAX_WAIT_SECONDS)
    metadata = given_metadata("For the operator only. Each of its games gets it too.")


class NewEntrySchema(Request):
    partner_id = any_player_id("In a game with partners: two who name each other play together.")


class NewRoundSchema(Request):
    force = flag("End the tables that are still playing at their last whole deal.")
    round = whole("The round that you mean to start. If it has started, nothing changes.", 1, MAX_ROUNDS + 1)


class TournamentsQuery(PageQuery):
    mine = query_flag("Leave out the public ones that are not the caller's.")


class EntrySchema(Schema):
    player_id = string()
    name = string()
    status = string("`entered`, `withdrawn` or `removed`.")
    partner_id = string("Whom they have named.", null=True)
    partner_name = string(null=True)
    mutual = boolean("That player is entered and has named them too, so the two play together.")
    has_played = boolean("They have been seated in a round, so their partner cannot change.")


EntryPageSchema = page_of(EntrySchema)


class TournamentGameSchema(Schema):
    round = number()
    game_id = string()


class TournamentSchema(Schema):
    id = string("Whoever has it may read and enter the tournament.")
    title = string()
    organiser_id = string("Null for the operator.", null=True)
    organiser_name = string(null=True)
    variant = string()
    options = one(OptionsSchema)
    partners = boolean("Its game is played with partners.")
    rounds = number()
    deals = number("In each round.")
    duplicate = boolean()
    turn_seconds = number()
    level = string("Of the bots that fill tables.")
    visibility = string("`private` or `public`.")
    starts_at = time(null=True)
    pause_seconds = number(null=True)
    metadata = shown_metadata()
    created_at = time()
    status = string("`waiting`, `playing`, `finished` or `abandoned`.")
    round = number("The latest round to have started, or 0.")
    rounds_scored = number("How many rounds the standings count.")
    in_play = boolean("Tables are still playing that round.")
    next_round_at = time("When the server will start the next round, if it will.", null=True)
    too_few = string("Why there are too few players for the next round, if there are.", null=True)
    players = number("How many have entered, less those who have left or are banned.")
    entry = one(EntrySchema, "The caller's, if they have one.", null=True)
    game_id = string("The caller's table, while its round is in play. The game may have ended.", null=True)
    games = many(TournamentGameSchema, "The caller's table in each round that has given them one.")


TournamentPageSchema = page_of(TournamentSchema)


class RoundSchema(Schema):
    round = number()
    started_at = time()
    tables = number("How many it has.")
    tables_playing = number()
    sealed = boolean(
        "It is a duplicate round in play. The tables of others are then closed to the caller, and all "
        "that tells of their play is empty here, such as `scores`, `to_move` and a seat's `bid` and `tricks`."
    )
    seed_sha256 = string("Of a duplicate round's seed.", null=True)
    seed = string("That of every table's deals, once a duplicate round has ended.", null=True)
    items = many(SummarySchema, "Its tables, from the top of the standings down.")
    next = string(_NEXT, null=True)
    you = one(SummarySchema, "The caller's own table, if they have one.", null=True)


class TournamentStandingSchema(Schema):
    rank = number("From 1. Players with the same `percent` and `lead` share one.")
    player_id = string()
    name = string()
    percent = fraction("The mean over the rounds that have ended. A forfeit or a missed round is 0.")
    lead = any_number("The total of their `lead` in those rounds. A forfeit adds its round's worst.")


class TournamentStandingPageSchema(Schema):
    items = many(TournamentStandingSchema)
    next = string(_NEXT, null=True)
    you = one(TournamentStandingSchema, "The caller's own row, if they have one.", null=True)
    rounds_scored = number("How many rounds they count.")


PlayerExportSchema.gains("tournaments", TournamentSchema, "Those that they organise or have entered.")
