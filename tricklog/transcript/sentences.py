"""One event as a sentence."""

from typing import assert_never

from domain import events as ev
from domain.terms import AbandonReason, AwayReason
from tricklog.transcript.layout import printable
from tricklog.transcript.words import Cast, listed, signed


def sentence(event: ev.Event, cast: Cast) -> str:
    seats = cast.seats
    match event:
        case ev.GameCreated():
            return "The game is created."
        case ev.SeatTaken() | ev.SeatLeft():
            bot = f"A bot ({printable(event.level)})" if event.level else "A bot"
            who = bot if event.kind == "bot" else cast.player(event.player_id) or "A player"
            if isinstance(event, ev.SeatTaken):
                return f"{who} takes seat {event.seat}."
            return f"{who} {'is removed from' if event.reason else 'leaves'} seat {event.seat}."
        case ev.SeatKept():
            return f"Seat {event.seat} is kept for {cast.player(event.reserved_for) or 'a player'}."
        case ev.SeatDeclined():
            return f"{cast.player(event.player_id) or 'A player'} declines seat {event.seat}."
        case ev.SeatAway():
            return f"{seats[event.seat]} {_away(event.reason)}, and a bot stands in."
        case ev.SeatReturned():
            return f"{seats[event.seat]} is back."
        case ev.GameStarted():
            return "The game starts."
        case ev.DealStarted():
            return (
                f"Deal {event.deal}, dealt by {seats[event.dealer]}.{cast.turning(event.deal, event.turned)}"
            )
        case ev.HandSeen():
            return f"{seats[event.seat]} looks at the hand."
        case ev.BidMade():
            return f"{seats[event.seat]} bids {cast.bid(event.bid, event.blind)}."
        case ev.CallMade(call="pass"):
            return f"{seats[event.seat]} passes."
        case ev.CallMade():
            return f"{seats[event.seat]} calls {cast.call(event.call)}."
        case ev.TrumpChosen():
            return cast.choice(event)
        case ev.CardsDiscarded():
            return f"{seats[event.seat]} discards {listed(event.cards)}."
        case ev.CardsPassed():
            return f"{seats[event.seat]} passes {listed(event.cards)} to {seats[event.to]}."
        case ev.PassesExchanged():
            return "The passed cards are picked up."
        case ev.CardPlayed():
            return f"{seats[event.seat]} plays {signed(event.card)}."
        case ev.TrickWon():
            return f"{seats[event.seat]} wins trick {event.trick}."
        case ev.DealScored():
            return (
                f"Deal {event.deal} is {'scored' if any(event.tricks) else 'thrown in, and scores nothing'}."
            )
        case ev.GameFinished():
            winners = " and ".join(cast.sides[side] for side in event.winners)
            how = ", by the operator's decision" if event.reason else ""
            return f"The game is {'won' if len(event.winners) == 1 else 'shared'} by {winners}{how}."
        case ev.GameAbandoned():
            return f"The game is abandoned: {_abandoned(event.reason)}."


def _away(reason: AwayReason) -> str:
    match reason:
        case "left":
            return "leaves the table"
        case "timeout":
            return "has run out of time twice"
        case "deleted":
            return "has been deleted"
        case "removed":
            return "is removed by the operator"
        case "kicked":
            return "is kicked for keeping the table waiting"
        case _:
            assert_never(reason)


def _abandoned(reason: AbandonReason) -> str:
    match reason:
        case "called_off":
            return "it was called off"
        case "everyone_left":
            return "everyone left"
        case "idle":
            return "nobody moved"
        case "operator":
            return "the operator ended it"
        case "taken_back":
            return "a move was taken back"
        case _:
            assert_never(reason)
