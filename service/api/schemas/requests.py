"""The bodies of requests."""

from typing import Any

from marshmallow import ValidationError, fields, post_load

from domain.creation import Setup
from domain.events import MAX_IDLE_SECONDS
from domain.levels import read_level
from domain.moves import Bid, Blind, Call, Discard, Move, Pass, Play
from domain.parsing import whole_number
from domain.terms import LEVELS, VISIBILITIES
from domain.variants import VARIANTS, read_variant
from domain.variants.options import MAX_DEALS
from service.api.schemas.fields import (
    Request,
    any_card,
    any_deal,
    anything,
    flag,
    listed,
    name_from,
    text,
    whole,
    whole_read_by,
)
from service.api.schemas.metadata import given_metadata
from service.api.schemas.options import GivenOptions

MAX_TURN_SECONDS = 604_800
MIN_IDLE_SECONDS = 300
MAX_START_SCORE = 100_000

_MOVES = {"bid": "bid", "play": "card", "pass": "cards", "blind": "blind", "call": "call", "discard": "cards"}


def variant(required: bool = True) -> fields.Field[Any]:
    return name_from(VARIANTS, "The game.", required, read_variant)


def invite() -> fields.Field[Any]:
    return text("The invite of a private game, for a caller who is not yet part of it.", 200)


def bot_level() -> fields.Field[Any]:
    return name_from(
        sorted(LEVELS),
        "A bot's level, `normal` unless set. The game's `levels` may list more.",
        reader=read_level,
    )


def _check_level(data: dict[str, Any]) -> None:
    if "level" in data and data.get("kind") != "bot":
        raise ValidationError('Only a seat with "kind": "bot" has a level.', "level")


def _read_turn_seconds(value: object) -> int:
    seconds = whole_number(value, 0, MAX_TURN_SECONDS)
    if seconds == 1:
        raise ValueError(f"Expected 0 for no clock, or 2 to {MAX_TURN_SECONDS}.")
    return seconds


def turn_seconds(unless_set: str) -> fields.Field[Any]:
    about = f"The time for a move: 0 for none, or 2 and up. Unless set, {unless_set}."
    return whole_read_by(_read_turn_seconds, about, 0, MAX_TURN_SECONDS)


def start_in_seconds(more: str = "") -> fields.Field[Any]:
    return whole(f"After this long, bots take the seats that are still open. 0 for never.{more}", 0, 86_400)


class Nothing(Request):
    pass


class SeatPlanSchema(Request):
    kind = name_from(
        ("me", "bot", "open", "human"), "Who sits here. `human` is the operator's.", required=True
    )
    level = bot_level()
    player_id = text("With `human`: the player whom the operator seats.", 200)
    reserved_for = text("With `open`: the one player who may take the seat. They need no invite.", 200)

    @post_load
    def _checked(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        _check_level(data)
        for name, kind in (("player_id", "human"), ("reserved_for", "open")):
            if name in data and data["kind"] != kind:
                raise ValidationError(f'Only a seat with "kind": "{kind}" has this field.', name)
        return data


def _seats() -> fields.Field[Any]:
    seat = fields.Nested(SeatPlanSchema, error_messages={"null": "Expected an object."})
    return listed(seat, "Clockwise from seat 0. Unless set, the caller takes seat 0 against `normal` bots.")


def _aids() -> fields.Field[Any]:
    return flag("Allow hints and undo, in a game of the caller against bots. It marks the game as practice.")


class SetupSchema(Request):
    """Anything set here marks the game as practice."""

    seed = text("The seed of the shuffle. Neither it nor its digest is ever served.", 1000)
    bot_seed = text(
        "With it, a bot makes the same move whenever its seat knows the same things. It is never served.",
        1000,
    )
    dealer = whole("The first dealer's seat.", 0)
    deals = listed(any_deal(), "The hands by seat, for each of the first deals.", MAX_DEALS)
    turned = listed(any_card(), "The turned card of each of `deals`. Needed if one is turned.", MAX_DEALS)
    scores = listed(whole("", -MAX_START_SCORE, MAX_START_SCORE), "The starting score of each side.")
    bags = listed(whole("", 0, MAX_START_SCORE), "The starting bags of each side.")

    @post_load
    def _setup(self, data: dict[str, Any], **_: Any) -> Setup:
        deals = tuple(tuple(map(tuple, hands)) for hands in data.pop("deals", ()))
        lists: dict[str, Any] = {
            name: tuple(data.pop(name)) for name in ("turned", "scores", "bags") if name in data
        }
        return Setup(deals=deals, **lists, **data)


class NewGameSchema(Request):
    variant = variant()
    seats = _seats()
    options = GivenOptions()
    visibility = name_from(VISIBILITIES, "Who may watch; `private` unless set.")
    turn_seconds = turn_seconds("0 if private and 60 if public")
    start_in_seconds = start_in_seconds()
    bot_delay_ms = whole("The least time before each move for a bot or an away player.", 0, 10_000)
    idle_seconds = whole(
        "It is abandoned after this long with no event, while no clock, start or bot is due. "
        f"At least {MIN_IDLE_SECONDS}, but for the operator. The most, unless set.",
        2,
        MAX_IDLE_SECONDS,
    )
    metadata = given_metadata("For the operator only. Whoever can see the game can read it.")
    setup = fields.Nested(SetupSchema)
    rated = flag(
        "It changes its players' ratings. A player's own game must be against bots, with the default options "
        "and the usual number of seats, and its `idle_seconds` is 3,600 or less. "
        "No rated game has `setup`, `aids`, or a `random` or installed bot."
    )
    aids = _aids()


class SeatRequestSchema(Request):
    seat = whole("The seat wanted; any open one unless set.", 0)
    invite = invite()
    kind = name_from(
        ("me", "bot"),
        "Who is to sit there, `me` unless set. A bot is the creator's or the operator's to seat.",
    )
    level = bot_level()

    @post_load
    def _checked(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        _check_level(data)
        return data


class MoveSchema(Request):
    """`type`, and the one field that goes with it."""

    type = name_from(_MOVES, "The view's `legal.type`.", required=True)
    bid = whole("With `bid`: the number of tricks. In Spades, 0 is nil.")
    card = any_card("With `play`: the card, in any accepted spelling.")
    cards = listed(any_card(), "With `pass` or `discard`: the cards.")
    call = text("With `call`: one of the view's `legal.calls`.", 256)
    blind = flag("With `blind`: true bids nil unseen, false looks at the hand.")
    seen_version = whole(
        "The version that the player was looking at. A move made on an outdated table is refused.", 0
    )

    @post_load
    def _move(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        kind, needed = data["type"], _MOVES[data["type"]]
        faults = {
            name: [f"A {kind} move has no {name}."]
            for name in _MOVES.values()
            if name != needed and name in data
        }
        if needed not in data:
            faults[needed] = [f"A {kind} move needs this field."]
        if faults:
            raise ValidationError(faults)
        return {"move": _build(kind, data[needed]), "seen_version": data.get("seen_version")}


def _build(kind: str, value: Any) -> Move:
    match kind:
        case "play":
            return Play(value)
        case "bid":
            return Bid(value)
        case "pass":
            return Pass(tuple(value))
        case "discard":
            return Discard(tuple(value))
        case "call":
            return Call(value)
    return Blind(value)


class NewForkSchema(Request):
    at = whole("The new game stands at the end of the move that holds this event.", 1, required=True)
    seats = _seats()
    aids = _aids()


class NewReplaySchema(Request):
    """Either `game_id` or `log`."""

    game_id = text("A game on this server.", 200)
    log = anything("A `tricklog/1` log from anywhere, of up to 8 MB.")
    analyse = flag("Also judge each decision.")

    @post_load
    def _checked(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        if ("game_id" in data) == ("log" in data):
            raise ValidationError("Send either game_id or log.", "game_id")
        return data
