"""A game that is played again from what a log says happened."""

from collections import deque

from domain import events as ev
from domain.cards import SUIT_NAMES, Card, read_card, read_suit
from domain.commands import MakeMove
from domain.consequences import consequence, deal_of, next_dealer, next_number
from domain.dealing.misdeals import misdeal, misturn
from domain.decide import decide
from domain.evolve import begin, evolve
from domain.frozen import replace
from domain.logs.comparison import compare, mismatch
from domain.logs.fields import (
    Raw,
    choice,
    gives_reason,
    hands,
    invalid,
    numbers,
    optional,
    required,
    seat_among,
    text,
)
from domain.logs.moves import MOVE_EVENTS, in_words, look, read_move
from domain.logs.seats import SEAT_EVENTS, read_seat, read_seat_event
from domain.logs.verdict import BadEvent
from domain.moves import Bid
from domain.refusals import IllegalMove, Refusal
from domain.seating.endings import decision
from domain.terms import (
    ABANDON_REASONS,
)
from domain.variants.rules import Rules

_NOT_DUE: dict[type[ev.Event], str] = {
    ev.GameStarted: "starts the game, but it has already started",
    ev.TrumpChosen: "names trumps, but no call has just settled them",
    ev.PassesExchanged: "hands over passed cards, but no round of passing has just ended",
    ev.TrickWon: "awards a trick, but no trick has just been completed",
    ev.DealScored: "scores a deal, but no deal has just been played out",
    ev.GameFinished: "ends the game, but by its rules the game is not over",
}
_ABANDONED_FOR = choice(*ABANDON_REASONS)


class Reconstruction:
    """The rules run ahead of the log: `game` is the state after `events` and then those that are due.

    A due event is compared if the log records it, and filled in if the log goes on without it.
    """

    def __init__(self, created: ev.GameCreated, at: int, first_dealer: int | None) -> None:
        self.created = created
        self._first_dealer = first_dealer
        self.events = [ev.Recorded(1, at, created)]
        self._game = begin(created)
        self._due: deque[ev.Event] = deque()
        self._settle()

    def take(self, kind: type[ev.Event], raw: Raw, at: int | None) -> None:
        """Accept the log's next event, or raise a `BadEvent` with the code for the verdict."""
        if kind is ev.GameStarted:
            self._fill_seats(at or 0)
        if self._due and self._is_due(kind, raw):
            self._confirm(kind, raw, at)
            return
        self.catch_up()
        if self._game.ended:
            raise BadEvent("game_over", "The log goes on after the game is over.")
        if kind in MOVE_EVENTS:
            self._move(kind, raw, at or 0)
        elif kind is ev.DealStarted:
            self._deal(raw, at or 0)
        elif kind in SEAT_EVENTS:
            self._happen(read_seat_event(kind, raw, self._game), at or 0)
        elif kind is ev.GameAbandoned:
            reason = optional(raw, "reason", _ABANDONED_FOR) or "called_off"
            self._happen(ev.GameAbandoned(reason, self._publish_seed(raw)), at or 0)
        elif kind is ev.GameFinished and gives_reason(raw, "decision"):
            self._decision(raw, at or 0)
        elif kind is ev.GameCreated:
            raise invalid("A log holds one game, but a second one begins here.")
        else:
            raise mismatch(f"The log {_NOT_DUE[kind]}.")

    def catch_up(self) -> None:
        """Fill in every event that is due."""
        while self._due:
            self._record(self._due.popleft())

    def _is_due(self, kind: type[ev.Event], raw: Raw) -> bool:
        first = self._due[0]
        if kind is ev.HandSeen and isinstance(first, ev.HandSeen):
            return read_seat(raw, self._game) == first.seat  # Otherwise it is the next seat's own look.
        return kind in map(type, self._due)

    def _confirm(self, kind: type[ev.Event], raw: Raw, at: int | None) -> None:
        while not isinstance(event := self._due.popleft(), kind):
            self._record(event)
        compare(raw, event, len(self._game.seats))
        if isinstance(event, ev.GameFinished):
            event = replace(event, seed=self._publish_seed(raw))
        self._record(event, at)

    def _move(self, kind: type[ev.Event], raw: Raw, at: int) -> None:
        command, deal = read_move(kind, raw, self._game), self._game.deal
        if deal is None or deal.phase is None:
            raise invalid("No cards are out: a deal must start before this move.")
        if command.seat in deal.unseen and command.seat in deal.to_move and isinstance(command.move, Bid):
            self._record(self._advance(look(command.seat))[0], at)
        events = self._advance(command)
        own = 0 if isinstance(events[0], kind) else 1  # It may follow a seat_away or seat_returned.
        compare(raw, events[own], len(self._game.seats))
        for event in events[: own + 1]:
            self._record(event, at)
        self._due.extend(events[own + 1 :])

    def _advance(self, command: MakeMove) -> list[ev.Event]:
        try:
            self._game, events = decide(self._game, command)
        except Refusal as refusal:
            code = refusal.rule if isinstance(refusal, IllegalMove) else refusal.code
            attempt = f"Seat {command.seat} may not {in_words(command.move, self._game.rules)}"
            raise BadEvent(code, f'{attempt}: "{refusal.detail}"') from None
        return events

    def _deal(self, raw: Raw, at: int) -> None:
        game = self._game
        if game.deal and game.deal.phase:
            raise invalid(f"A new deal starts, but deal {game.deal.number} has not been played out.")
        dealt = required(raw, "hands", hands)
        if complaint := misdeal(dealt, game.rules, next_number(game)):
            raise invalid(f"The cards are misdealt. {complaint}")
        dealer = next_dealer(game) if game.deal else self._first_dealer
        if dealer is None:
            dealer = required(raw, "dealer", seat_among(len(game.seats)))
        event = deal_of(game, dealt, dealer)
        compare(raw, event, len(game.seats))
        # In a game that turns no card, "turned" and "trump" are passed over like any unknown field.
        if game.rules.plan(event.deal).turned_at is not None:
            event = deal_of(game, dealt, dealer, _turned(raw, event, game.rules))
        self._fill_seats(at)
        self.catch_up()
        self._happen(event, at)

    def _decision(self, raw: Raw, at: int) -> None:
        if not (winners := required(raw, "winners", numbers)):
            raise invalid('A decision names its "winners".')
        try:
            event = decision(self._game, winners)
        except Refusal as refusal:
            raise invalid(f"The game cannot be decided: {refusal.detail}") from None
        compare(raw, event, len(self._game.seats))
        self._happen(replace(event, seed=self._publish_seed(raw)), at)

    def _fill_seats(self, at: int) -> None:
        """The game is evidently on, so somebody took each open seat, though the log does not say who."""
        for number, seat in enumerate(self._game.seats):
            if seat.kind == "open":
                self._happen(ev.SeatTaken(number, "human", None, None), at)

    def _publish_seed(self, raw: Raw) -> str | None:
        """An ended game's view takes its seed from the first event, as a stored game has it."""
        seed = optional(raw, "seed", text)
        self.events[0] = replace(self.events[0], event=replace(self.created, seed=seed))
        return seed

    def _happen(self, event: ev.Event, at: int) -> None:
        self._record(event, at)
        self._game = evolve(self._game, event)
        self._settle()

    def _settle(self) -> None:
        while (event := consequence(self._game)) is not None:
            self._due.append(event)
            self._game = evolve(self._game, event)

    def _record(self, event: ev.Event, at: int | None = None) -> None:
        """An event with no time of its own happened with the one that caused it."""
        self.events.append(ev.Recorded(len(self.events) + 1, self.events[-1].at if at is None else at, event))


def _turned(raw: Raw, dealt: ev.DealStarted, rules: Rules) -> Card:
    turned = required(raw, "turned", read_card)
    if complaint := misturn(turned, dealt.hands, dealt.dealer, rules, dealt.deal):
        raise invalid(complaint)
    recorded, trump = optional(raw, "trump", read_suit), rules.trump_for(dealt.deal, turned)
    if recorded and recorded != trump:
        why = f"the turned card is {turned}" if trump else "no suit is trumps when the cards are dealt"
        raise mismatch(f"The log makes {SUIT_NAMES[recorded]} trumps, but {why}.")
    return turned
