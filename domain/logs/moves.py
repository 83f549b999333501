"""The moves that events record."""

from collections.abc import Iterable, Iterator
from typing import get_args

from domain import events as ev
from domain.cards import read_card
from domain.commands import MakeMove
from domain.logs.fields import Raw, bid, cards, choice, optional, required, text
from domain.logs.seats import read_seat
from domain.logs.verdict import BadEvent
from domain.moves import NIL, Bid, Blind, Call, Discard, Move, Pass, Play
from domain.parsing import quoted, true_or_false
from domain.state import Game
from domain.terms import (
    MOVERS,
)
from domain.variants.rules import Rules

MOVE_EVENTS = get_args(ev.MoveEvent | ev.HandSeen)
_BY = choice(*MOVERS)


def moves_in(log: Iterable[ev.Recorded]) -> Iterator[tuple[int, MakeMove]]:
    """Each move of a complete log, with the `seq` of its own event."""
    bid_blind = False
    for recorded in log:
        match event := recorded.event:
            case ev.CardPlayed():
                yield recorded.seq, MakeMove(event.seat, Play(event.card), event.by)
            case ev.CardsPassed():
                yield recorded.seq, MakeMove(event.seat, Pass(event.cards), event.by)
            case ev.CardsDiscarded():
                yield recorded.seq, MakeMove(event.seat, Discard(event.cards), event.by)
            case ev.CallMade():
                yield recorded.seq, MakeMove(event.seat, Call(event.call), event.by)
            case ev.BidMade():
                yield (
                    recorded.seq,
                    MakeMove(event.seat, Blind(True) if event.blind else Bid(event.bid), event.by),
                )
            case ev.HandSeen() if not bid_blind:
                yield recorded.seq, look(event.seat)
        bid_blind = isinstance(event, ev.BidMade) and event.blind


def look(seat: int) -> MakeMove:
    """`hand_seen` does not say who chose to look. A bot's move has no bearing on who is away."""
    return MakeMove(seat, Blind(False), "bot")


def read_move(kind: type[ev.Event], raw: Raw, game: Game) -> MakeMove:
    """The move that one of the `MOVE_EVENTS` claims was made."""
    number = read_seat(raw, game)
    move: Move
    if kind is ev.CardPlayed:
        move = Play(required(raw, "card", read_card))
    elif kind is ev.CardsPassed:
        move = Pass(required(raw, "cards", cards))
    elif kind is ev.CardsDiscarded:
        move = Discard(required(raw, "cards", cards))
    elif kind is ev.CallMade:
        move = Call(required(raw, "call", text))
    elif kind is ev.HandSeen:
        return look(number)
    elif not optional(raw, "blind", true_or_false):
        move = Bid(required(raw, "bid", bid))
    elif optional(raw, "bid", bid) in (None, NIL):
        move = Blind(True)
    else:
        raise BadEvent("bid_not_allowed", f"Seat {number} bids blind, so the bid must be nil.")
    seat = game.seats[number]
    return MakeMove(
        number, move, optional(raw, "by", _BY) or ("bot" if seat.kind == "bot" or seat.away else "player")
    )


def in_words(move: Move, rules: Rules) -> str:
    """Such as "pass QS AH" or "bid nil"."""
    match move:
        case Play(card):
            return f"play {card}"
        case Pass(laid) | Discard(laid):
            return f"{move.type} {' '.join(laid) or 'nothing'}"
        case Call(call):
            return f"call {quoted(call)}"
        case Bid(number):
            return f"bid {rules.bid_name(number)}"
        case Blind(blind):
            return "bid blind nil" if blind else "look at the hand"
