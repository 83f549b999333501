"""What is shown of an event: to anyone, to one seat, and in the full log."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from domain import events as ev
from domain.evolve import fold
from domain.pacing import Pace, unpaced
from domain.parsing import timestamp
from domain.state import Game
from domain.terms import ORIGIN_FIELDS
from domain.variants.rules import Rules
from domain.visibility.company import hides_company, log_hides_company, unnamed

Json = dict[str, Any]

_SEATING = ("seat", "kind", "player_id", "level")
_TO_ANYONE: dict[type[ev.Event], tuple[str, ...]] = {
    ev.GameCreated: (
        *("variant", "rules", "options", "creator_id", "visibility"),
        *("turn_seconds", "start_in_seconds", "bot_delay_ms"),
        *("practice", "preset_deals", "seed_sha256", "scores", "bags", "rematch_of"),
    ),
    ev.SeatTaken: _SEATING,
    ev.SeatLeft: _SEATING,
    ev.SeatKept: ("seat", "reserved_for"),
    ev.SeatDeclined: ("seat", "player_id"),
    ev.SeatAway: ("seat", "reason"),
    ev.SeatReturned: ("seat",),
    ev.GameStarted: (),
    ev.DealStarted: ("deal", "dealer", "turned"),
    ev.HandSeen: ("seat",),
    ev.BidMade: ("seat", "bid", "blind", "by"),
    ev.CallMade: ("seat", "call", "by"),
    ev.TrumpChosen: ("trump", "sitting_out"),
    ev.CardsDiscarded: ("seat", "by"),
    ev.CardsPassed: ("seat", "to", "by"),
    ev.PassesExchanged: (),
    ev.CardPlayed: ("seat", "card", "by"),
    ev.TrickWon: ("seat", "trick"),
    ev.DealScored: ("deal", "bids", "tricks", "points", "scores", "bags"),
    ev.GameFinished: ("winners", "scores", "seed"),
    ev.GameAbandoned: ("reason", "seed"),
}
# Left out at their defaults, so that a game which uses none of them is shown as it always was.
_WHEN_SET: dict[type[ev.Event], dict[str, object]] = {
    kind: {name: ev.defaults_of(kind).get(name) for name in names}
    for kind, names in (
        (ev.GameCreated, ("idle_seconds", "rated", "aids", "challenge_id", "metadata", "all_deals")),
        (ev.SeatLeft, ("reason",)),
        (ev.TrumpChosen, ("seat", "taken_by")),
        (ev.GameFinished, ("reason",)),
    )
}


def shown_event(recorded: ev.Recorded, seat: int | None, rules: Rules) -> Json:
    """The event as the player in `seat` sees it, or as a spectator does."""
    shown = _public(recorded, rules)
    if seat is not None:
        match event := recorded.event:
            case ev.DealStarted() if seat not in event.unseen:
                shown["hand"] = list(event.hands[seat])
            case ev.HandSeen() if seat == event.seat:
                shown["hand"] = list(event.hand)
            case ev.CardsPassed() | ev.CardsDiscarded() if seat == event.seat:
                shown["cards"] = list(event.cards)
            case ev.PassesExchanged():
                shown["cards"] = list(event.received[seat])
    return shown


def event_for(recorded: ev.Recorded, game: Game, player_id: str | None) -> Json:
    """One of the game's events so far, as this player sees it now."""
    shown = unnamed(recorded, player_id) if hides_company(game) else recorded
    return shown_event(shown, game.playing_seat(player_id), game.rules)


def full_event(recorded: ev.Recorded, rules: Rules) -> Json:
    """The event with every seat's cards. Only for events of a `readable_log`."""
    shown = _public(recorded, rules)
    match event := recorded.event:
        case ev.DealStarted():
            shown["hands"] = [list(hand) for hand in event.hands]
        case ev.CardsPassed() | ev.CardsDiscarded():
            shown["cards"] = list(event.cards)
    return shown


def full_events(log: Sequence[ev.Recorded], pace: Pace = unpaced) -> list[Json]:
    """A `readable_log`, with every seat's cards."""
    rules = fold(log[:1]).rules
    return [full_event(recorded, rules) for recorded in pace(log)]


def is_all_readable(game: Game) -> bool:
    """Whether its `readable_log` is sure to be its whole log."""
    return game.ended and game.reason != "taken_back"


def readable_log(log: Sequence[ev.Recorded]) -> Sequence[ev.Recorded]:
    """As much of a game's log as may be read with all hands open: no deal that is still in play."""
    if log_hides_company(log):
        return list(map(unnamed, log))
    last = log[-1].event
    # The deal of a game that was taken back is still in play, in another game.
    if isinstance(last, ev.GameFinished) or (
        isinstance(last, ev.GameAbandoned) and last.reason != "taken_back"
    ):
        return log
    for index in reversed(range(len(log))):
        if isinstance(log[index].event, ev.DealStarted):
            return log[:index]
    return log


@lru_cache(maxsize=1024)  # Every viewer of a move is shown the same few times.
def shown_time(at: int | None) -> str | None:
    return timestamp(at) if at else None


def shown_origin(origin: ev.Origin | None) -> Json:
    return dict.fromkeys(ORIGIN_FIELDS) | ({origin.field: origin.id} if origin else {})


def _public(recorded: ev.Recorded, rules: Rules) -> Json:
    event = recorded.event
    shown: Json = {"seq": recorded.seq, "type": event.type, "at": shown_time(recorded.at)}
    for name in _TO_ANYONE[type(event)]:
        value = getattr(event, name)
        shown[name] = list(value) if type(value) is tuple else value
    if defaults := _WHEN_SET.get(type(event)):
        shown |= {name: value for name in defaults if (value := getattr(event, name)) != defaults[name]}
    if isinstance(event, ev.DealScored):
        shown["lines"] = [
            {"side": line.side, "seat": line.seat, "reason": line.reason, "points": line.points}
            for line in event.lines
        ]
    elif isinstance(event, ev.CallMade):
        shown["title"] = rules.call_title(event.call)
    elif isinstance(event, ev.DealStarted):
        shown["trump"] = rules.trump_for(event.deal, event.turned)
    elif isinstance(event, ev.GameCreated):
        if event.origin:
            shown[event.origin.field] = event.origin.id
        fork = event.forked_from
        shown["forked_from"] = fork and {"game_id": fork.game_id, "at": fork.at}
        shown["seats"] = [
            {"seat": number, "kind": seat.kind, "player_id": seat.player_id, "level": seat.level}
            | {"reserved_for": seat.reserved_for}
            for number, seat in enumerate(event.seats)
        ]
    return shown
