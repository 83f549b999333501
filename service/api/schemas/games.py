"""What is said of a game: its views, its events and its log."""

from marshmallow import Schema, fields

from domain.events import EVENT_TYPES
from service.api.schemas.answers import boolean, cards, many, number, numbers, one, page_of, string, time
from service.api.schemas.metadata import shown_metadata
from service.api.schemas.options import OptionsSchema

_KIND = "`human` (any player with a token), `bot` or `open`."
_LEVEL = "A bot's level."
_RESERVED = "The player for whom this open seat is kept."
_TRUMP = "`C`, `D`, `H` or `S`. Null in a deal with no trumps, and until they are called."
_TURNED = "The card that was turned face up to choose or propose trumps."
_AWAY = "`left`, `timeout`, `deleted`, `removed` or `kicked`."
_ABANDONED = "`called_off`, `everyone_left`, `idle`, `operator` or `taken_back`."
END_REASON = f"`decision` if the operator named the winners. If it was abandoned, {_ABANDONED}"


class SeatSchema(Schema):
    seat = number()
    side = number("Which of `scores` is this seat's.")
    kind = string(_KIND)
    player_id = string(null=True)
    name = string("Null for a bot, an open seat or a deleted player.", null=True)
    bot = boolean("True for the service's bots and for declared programs.")
    level = string(_LEVEL, null=True)
    away = string(_AWAY, null=True)
    reserved_for = string(_RESERVED, null=True)
    reserved_name = string("That player's name.", null=True)
    cards_left = number()
    bid = number("In Spades, 0 is nil.", null=True)
    blind = boolean("The bid was blind nil.")
    sitting_out = boolean("It takes no part in the rest of this deal.")
    tricks = number("Won in this deal.")
    penalty = number("Penalty points taken in this deal; null outside the Hearts family.", null=True)


class SummarySchema(Schema):
    id = string("Null only in the frames of a log that names no game.", null=True)
    version = number("The `seq` of the last event.")
    variant = string()
    options = one(OptionsSchema)
    status = string("`waiting`, `playing`, `finished` or `abandoned`.")
    reason = string(END_REASON, null=True)
    voided = boolean("The operator has taken its result back. False in frames, and in a view of the past.")
    practice = boolean("It has a `setup` or `aids`, or is a fork.")
    quick_match = boolean("It came from `POST /v1/matches`.")
    rated = boolean()
    aids = boolean("Hints and undo are allowed.")
    challenge_id = string("The challenge of which this is a board.", null=True)
    room = string("The name of the room whose table this is.", null=True)
    tournament_id = string("The tournament whose table this is.", null=True)
    operator_entry = boolean("Only the operator enters a player at this room's table, even in a kept seat.")
    all_deals = boolean("It lasts for all of its `deals`, whatever the score.")
    metadata = shown_metadata()
    visibility = string("`private` or `public`.")
    creator_id = string("Null for a quick match, and for a game that the operator made.", null=True)
    creator_name = string("Only the creator can make a game `called_off`.", null=True)
    created_at = time("Null only in the frames of a log without times.", null=True)
    updated_at = time(null=True)
    moved_at = time("When the last move was made or the cards dealt. Null before the start.", null=True)
    turn_seconds = number("0 for no clock.")
    idle_seconds = number("It is abandoned after this long with no event, while nothing else is due.")
    deadline = time("When the clock runs out, or when a waiting game will start.", null=True)
    you = number("The caller's seat.", null=True)
    to_move = numbers("Several seats while they pass or discard.")
    scores = numbers("By side.")
    winners = numbers("The winning sides.")
    rematch_of = string("The id of the game of which this is the rematch.", null=True)
    seats = many(SeatSchema)


class LegalCallSchema(Schema):
    call = string("What to send.")
    title = string("What to show.")


class CallSchema(LegalCallSchema):
    seat = number()


class LegalSchema(Schema):
    type = string("The move to send: `bid`, `blind`, `call`, `discard`, `pass` or `play`.")
    cards = cards("Those that may be chosen.")
    bids = numbers()
    count = number("How many cards to choose.", null=True)
    calls = many(LegalCallSchema)
    note = string("What the rules tell the player about this choice, if anything.", null=True)


class PlaySchema(Schema):
    seat = number()
    card = string()


class TrickSchema(Schema):
    winner = number()
    plays = many(PlaySchema)


class LineSchema(Schema):
    side = number()
    seat = number("Null where the points belong to a partnership.", null=True)
    reason = string("One of the variant's `reasons`, which has its title.")
    points = number()


class ScoredDealSchema(Schema):
    """A `deal_scored` event."""

    seq = number()
    type = string()
    at = time(null=True)
    deal = number()
    bids = numbers("By seat.")
    tricks = numbers("By seat.")
    points = numbers("By side.")
    scores = numbers("By side, after the deal.")
    bags = numbers("By side, after the deal.")
    lines = many(LineSchema, "They add up to `points`.")


class ViewSchema(SummarySchema):
    """The table as the caller may see it. A client needs no rules of its own."""

    phase = string("`calling`, `discarding`, `bidding`, `passing` or `playing`.", null=True)
    deal = number("From 1.", null=True)
    dealer = number(null=True)
    hand_size = number("How many cards each seat was dealt in this deal.", null=True)
    trump = string(_TRUMP, null=True)
    turned = string(_TURNED, null=True)
    calls = many(CallSchema, "Those of this deal so far.")
    maker = number("The seat that chose trumps in this deal.", null=True)
    taken_by = number("The seat that took the turned card into its hand.", null=True)
    hand = cards(
        "By the deal's own suits and ranks. Empty for a spectator, and while a blind choice is ahead."
    )
    pass_to = number("The seat that the caller passes to in this deal.", null=True)
    passed = cards()
    received = cards("Empty until they are picked up.")
    discarded = cards("The caller's own, in this deal.")
    legal = one(LegalSchema, "Null unless the caller is to move.", null=True)
    trick = many(PlaySchema)
    last_trick = one(TrickSchema, "It outlives the end of a deal.", null=True)
    broken = boolean("In Spades a spade, or in the Hearts family a heart, has been played in this deal.")
    contracts = numbers("Each side's bids so far; empty in a game with no bids.")
    bags = numbers("By side; empty outside Spades.")
    last_deal = one(ScoredDealSchema, null=True)
    lowest_wins = boolean()
    top_trumps = cards("The cards above the ace of trumps, high to low.")
    bid_rule = string("A sentence naming the rule that leaves some bids out of `legal`, if any.", null=True)
    deals = number("The most deals that this game can have.")
    penalty_cards = many(cards(), "By seat, those taken in this deal. Empty in a game that has none.")
    bots_at = time(
        "From when anyone seated may seat a bot. Null if only the creator may. At a private table its guests "
        "are given a time while the creator is absent, so it can change with no event.",
        null=True,
    )
    kickable_at = time(
        "From when a seat that is awaited may be kicked. Null if no player may kick.", null=True
    )
    removed = boolean("The caller was removed from this game, and can take no seat in it.")
    invite = string(
        "Shown to a private game's creator and seated players, and to those of a rematch.", null=True
    )
    seed_sha256 = string("The digest of the seed's text. Null for a supplied seed.", null=True)
    seed = string("Shown once the game has ended, unless it was supplied.", null=True)


class FirstSeatSchema(Schema):
    seat = number()
    kind = string(_KIND)
    player_id = string(null=True)
    level = string(_LEVEL, null=True)
    reserved_for = string(_RESERVED, null=True)


class ForkPointSchema(Schema):
    game_id = string(null=True)
    at = number()


class EventSchema(Schema):
    """An event has `seq`, `type`, `at` and the fields of its own type. Ignore types that you do not know."""

    seq = number("1, 2, 3 and so on with no gap, the same for every reader.")
    type = string(", ".join(f"`{name}`" for name in EVENT_TYPES) + ".")
    at = time("Null only in the frames of a log without times.", null=True)

    variant = string(always=False)
    rules = number("The revision of the rules.", always=False)
    options = one(OptionsSchema, always=False)
    seats = many(FirstSeatSchema, always=False)
    creator_id = string(null=True, always=False)
    visibility = string(always=False)
    turn_seconds = number(always=False)
    start_in_seconds = number(always=False)
    bot_delay_ms = number(always=False)
    practice = boolean(always=False)
    preset_deals = number("How many deals were set beforehand.", always=False)
    seed_sha256 = string(null=True, always=False)
    forked_from = one(ForkPointSchema, null=True, always=False)
    rematch_of = string(null=True, always=False)
    idle_seconds = number("Left out at its default, as are the next seven.", always=False)
    rated = boolean(always=False)
    aids = boolean(always=False)
    challenge_id = string(always=False)
    room = string(always=False)
    tournament_id = string(always=False)
    all_deals = boolean(always=False)
    metadata = shown_metadata(always=False)

    seat = number(always=False)
    kind = string(_KIND, always=False)
    player_id = string(null=True, always=False)
    level = string(_LEVEL, null=True, always=False)
    reserved_for = string(_RESERVED, always=False)
    reason = string(
        f"Of `seat_away`: {_AWAY} Of `game_abandoned`: {_ABANDONED} "
        "Only where they apply, `removed` of `seat_left` and `decision` of `game_finished`.",
        always=False,
    )

    deal = number(always=False)
    dealer = number(always=False)
    trump = string(_TRUMP, null=True, always=False)
    turned = string(_TURNED, null=True, always=False)
    hands = many(cards(), "Every hand, by seat. Only in a log or its frames.", always=False)
    hand = cards("The caller's own.", always=False)
    bid = number(always=False)
    blind = boolean(always=False)
    call = string(always=False)
    title = string("The call, as it is shown.", always=False)
    sitting_out = numbers("The seats that take no part in the rest of the deal.", always=False)
    taken_by = number("The seat that takes the turned card into its hand, if any does.", always=False)
    to = number("The seat that the cards are passed to.", always=False)
    cards = cards("Those that the caller passed, received or discarded; in a log, anyone's.", always=False)
    card = string(always=False)
    by = string("`player`, `bot` (also for an away player) or `clock`.", always=False)
    trick = number("From 1.", always=False)

    bids = numbers("By seat.", always=False)
    tricks = numbers("By seat.", always=False)
    points = numbers("By side.", always=False)
    scores = numbers("By side.", always=False)
    bags = numbers("By side.", always=False)
    lines = many(LineSchema, always=False)
    winners = numbers(always=False)
    seed = string(null=True, always=False)
    view = one(ViewSchema, always=False)


class EventPageSchema(Schema):
    items = many(EventSchema)
    next = number("The `after` for the next page.", null=True)
    version = number("The game's latest.")
    event_id = string("How far this page has read. As `last_event_id`, it notices any change of history.")


class LogSchema(Schema):
    format = string("`tricklog/1`.")
    game_id = string()
    names = fields.Dict(values=fields.String(), required=True, metadata={"description": "By player id."})
    events = many(EventSchema)


SummaryPageSchema = page_of(SummarySchema)
